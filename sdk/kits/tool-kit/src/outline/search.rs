//! Which of an outline's lines `find` shows.

use std::ops::Range;

use super::Line;

/// The lines that hold the text, each with its row, its card or its neighbours. A heading comes
/// with its section. Also gives how many more lines hold it only as part of a longer number.
pub fn matching(lines: Vec<Line>, wanted: &str) -> (Vec<Line>, usize) {
    let wanted = wanted
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase();
    let holds = |index: &usize| lines[*index].words.to_lowercase().contains(&wanted);
    let all: Vec<usize> = (0..lines.len()).filter(holds).collect();
    let mut matches = all.clone();
    matches.retain(|&index| holds_whole(&lines[index].words.to_lowercase(), &wanted));
    if matches.is_empty() {
        matches.clone_from(&all);
    }
    let mut kept = vec![false; lines.len()];
    for &index in &matches {
        kept[surroundings(&lines, index)].fill(true);
        let heading = lines[..index].iter().rposition(|line| line.is_heading);
        let above = heading
            .filter(|_| !lines[index].is_heading)
            .into_iter()
            .chain(lines[index].first_row);
        for index in above {
            kept[index] = true;
        }
    }
    let passed_over = all.iter().filter(|&&index| !kept[index]).count();
    let mut shown = Vec::new();
    for (index, mut line) in lines
        .into_iter()
        .enumerate()
        .filter(|(index, _)| kept[*index])
    {
        // A table's first row comes without the lines of its controls.
        if line
            .unit
            .clone()
            .is_some_and(|unit| kept[unit].contains(&false))
            && line.first_row == Some(index)
        {
            line.text = line.caption.take().unwrap_or(line.text);
        }
        shown.push(line);
    }
    (shown, passed_over)
}

fn holds_whole(text: &str, wanted: &str) -> bool {
    text.match_indices(wanted).any(|(start, _)| {
        let before = text[..start].chars().next_back();
        let after = text[start + wanted.len()..].chars().next();
        let joins = |edge: Option<char>, next: Option<char>| {
            [edge, next]
                .iter()
                .all(|letter| letter.is_some_and(char::is_numeric))
        };
        !joins(wanted.chars().next(), before) && !joins(wanted.chars().next_back(), after)
    })
}

fn surroundings(lines: &[Line], index: usize) -> Range<usize> {
    let line = &lines[index];
    if let Some(unit) = &line.unit {
        return unit.clone();
    }
    if line.is_heading {
        let length = lines[index + 1..]
            .iter()
            .take_while(|line| !line.is_heading)
            .count();
        return index..index + 1 + length;
    }
    // A value stands after its caption, and a message beside its field.
    let is_loose = |at: usize| {
        lines
            .get(at)
            .is_some_and(|line| line.unit.is_none() && !line.is_heading)
    };
    let start = index
        .checked_sub(1)
        .filter(|&at| is_loose(at))
        .unwrap_or(index);
    start..index + 1 + usize::from(is_loose(index + 1))
}
