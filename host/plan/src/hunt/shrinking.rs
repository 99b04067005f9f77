//! Shorter ways and simpler texts, with which a defect may still show. The boldest comes first.

use scout_model::action::Action;

use crate::position::Position;

/// With more, a text is long and no medley.
const MOST_WORDS: usize = 12;

/// Ways that load a page of this one directly, and go on from there.
pub fn shortcuts(position: &Position) -> Vec<Vec<Action>> {
    let way = position.way();
    let mut reached = position.clone();
    let mut ways = Vec::new();
    while reached.steps.len() > 1 {
        if let Some(page) = reached.page().filter(|_| reached.has_own_address()) {
            let rest = way[reached.steps.len()..].iter().cloned();
            ways.push([Action::load(&page.url)].into_iter().chain(rest).collect());
        }
        reached.steps.pop();
    }
    ways
}

/// The way without one stretch of its actions after the load.
pub fn omissions(way: &[Action]) -> Vec<Vec<Action>> {
    let mut ways = Vec::new();
    for length in halvings(way.len().saturating_sub(1)) {
        for start in (1..way.len()).step_by(length) {
            let end = way.len().min(start + length);
            let shorter = [&way[..start], &way[end..]].concat();
            if !ways.contains(&shorter) {
                ways.push(shorter);
            }
        }
    }
    ways
}

/// Each of its words, and then the text with ever less cut from one end. None is empty.
pub fn simpler_texts(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let mut texts = Vec::new();
    if words.len() <= MOST_WORDS {
        texts.extend(words.into_iter().map(String::from));
    }
    let letters: Vec<char> = text.chars().collect();
    for cut in halvings(letters.len() / 2) {
        texts.push(letters[..letters.len() - cut].iter().collect());
        texts.push(letters[cut..].iter().collect());
    }
    texts.retain(|simpler| !simpler.is_empty() && simpler != text);
    texts.dedup();
    texts
}

/// 12, 6, 3, 1
fn halvings(number: usize) -> impl Iterator<Item = usize> {
    let halves = std::iter::successors(Some(number), |number| Some(number / 2));
    halves.take_while(|&number| number > 0)
}
