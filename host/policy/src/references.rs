//! Finds the control that a step of the config, of `browser_run` or of a flow means.

use scout_model::control::{Control, Flag, Role};
use scout_model::flow::Reference;
use scout_model::outline::{Group, Piece};
use scout_model::page::Page;
use scout_model::way::Locator;

/// How many pieces of the outline may lie between a caption and its field.
const CAPTION_REACH: usize = 8;

/// What a step does with its control.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Click,
    Fill,
    /// Hovering, dragging or scrolling.
    Any,
    /// Opening a select of any make.
    Select,
    /// Choosing it from a select that is open.
    Option,
    Upload,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Whole,
    Part,
}

impl Use {
    pub fn suits(self, control: &Control) -> bool {
        match self {
            Self::Upload => true,
            _ if control.is(Flag::Hidden) => false,
            Self::Click => !control.is(Flag::Text),
            Self::Option => !control.is(Flag::Text) && control.role != Role::Combobox,
            Self::Fill => control.is(Flag::Field),
            Self::Any | Self::Select => true,
        }
    }
}

/// Of several that fit equally well, the first. With `row`, the page must have its outline.
pub fn find<'a>(
    page: &'a Page,
    reference: &Reference,
    row: Option<&str>,
    usage: Use,
) -> Option<&'a Control> {
    let Some(text) = row else {
        return find_among(page, page.controls.iter(), reference, usage);
    };
    rows_with(page, text).into_iter().find_map(|numbers| {
        let controls = page
            .controls
            .iter()
            .filter(|control| numbers.contains(&control.number));
        find_among(page, controls, reference, usage)
    })
}

/// The option with these words, once a select that is not the browser's own has been opened. What
/// the page showed before is none, unless it says so: a link elsewhere may have the same words.
pub fn find_option<'a>(page: &'a Page, closed: &Page, words: &str) -> Option<&'a Control> {
    let reference = Reference::Words(words.into());
    find_among(page, options(page, closed), &reference, Use::Option)
}

/// `closed` is the page before the select was opened.
pub fn options<'a>(page: &'a Page, closed: &Page) -> impl Iterator<Item = &'a Control> + Clone {
    page.controls.iter().filter(|control| {
        let earlier = closed.control_by_number(control.number);
        let is_new = earlier.is_none_or(|earlier| earlier.is(Flag::Hidden));
        Use::Option.suits(control) && (is_new || control.role == Role::Option)
    })
}

/// Whether a person could read the text on the page, in any case and with any spacing.
pub fn shows(page: &Page, text: &str) -> bool {
    let wanted = comparable(text);
    let passages = page.live.outline.iter().filter_map(text_of);
    let captions = page
        .controls
        .iter()
        .filter(|control| control.role == Role::Button && control.detail.tag == "input");
    comparable(
        &passages
            .chain(captions.map(|button| button.name.as_str()))
            .collect::<String>(),
    )
    .contains(&wanted)
}

/// Spaces are left out, since the layout may or may not put one between two elements.
pub fn comparable(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

fn find_among<'a>(
    page: &Page,
    controls: impl Iterator<Item = &'a Control> + Clone,
    reference: &Reference,
    usage: Use,
) -> Option<&'a Control> {
    match reference {
        Reference::Number(number) => controls.clone().find(|control| control.number == *number),
        Reference::Exact(locator) => locate(page, controls, locator),
        Reference::Words(words) => {
            let words = words.to_lowercase();
            let is_lesser = |control: &Control| match usage {
                Use::Upload => control.role != Role::File,
                Use::Option => control.role != Role::Option,
                Use::Any => !control.is(Flag::Draggable),
                Use::Select => !takes_value(control),
                Use::Click | Use::Fill => !control.is(Flag::Submits),
            };
            let matches = controls
                .clone()
                .filter(|control| usage.suits(control))
                .filter_map(|control| Some((best_match(control, &words)?, control)));
            // What holds less besides the words is nearer to them.
            let excess = |how, control: &Control| {
                (how == Match::Part && control.is(Flag::Plain)).then_some(control.name.len())
            };
            let best = matches.min_by_key(|&(how, control)| {
                (
                    how,
                    control.is(Flag::Behind),
                    excess(how, control),
                    is_lesser(control),
                )
            });
            let wants_field = matches!(usage, Use::Fill | Use::Select);
            // A button may open a menu of options.
            let fits = |control: &Control| takes_value(control) || control.role == Role::Button;
            match best {
                Some((Match::Whole, control)) if !wants_field || fits(control) => Some(control),
                _ => {
                    let mut fields = controls.filter(|control| {
                        wants_field && usage.suits(control) && takes_value(control)
                    });
                    let captioned = field_after(page, &words)
                        .and_then(|number| fields.find(|field| field.number == number));
                    captioned.or(best.map(|(_, control)| control))
                }
            }
        }
    }
}

fn locate<'a>(
    page: &Page,
    controls: impl Iterator<Item = &'a Control> + Clone,
    locator: &Locator,
) -> Option<&'a Control> {
    let mut peers = controls.filter(|control| {
        control.role == locator.role && control.is(Flag::Framed) == locator.is_framed
    });
    if locator.test_id.is_some()
        && let Some(control) = peers
            .clone()
            .find(|control| control.test_id == locator.test_id)
    {
        return Some(control);
    }
    if locator.has_counts {
        let words = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "");
        let same = peers.clone().find(|control| control.name == locator.name);
        return same.or_else(|| peers.find(|control| words(&control.name) == words(&locator.name)));
    }
    let mut namesakes = peers.filter(|control| control.name == locator.name);
    match locator.position {
        None => namesakes.min_by_key(|control| {
            (
                control.is(Flag::Behind),
                control.is(Flag::Plain) != locator.is_plain,
            )
        }),
        Some(position) => namesakes.find(|control| {
            let own = Locator::of(page, control);
            own.is_plain == locator.is_plain && own.position.unwrap_or(0) == position
        }),
    }
}

fn takes_value(control: &Control) -> bool {
    control.is(Flag::Field) || control.role == Role::Combobox
}

/// The field that follows a caption in the outline, though no markup ties the two together. That is
/// so for many editors, and for widgets that stand in for a hidden select.
fn field_after(page: &Page, caption: &str) -> Option<u32> {
    let outline = &page.live.outline;
    let is_caption = |text: &str| text.to_lowercase().trim_end_matches([':', '*', ' ']) == caption;
    let is_field = |number: &u32| page.control_by_number(*number).is_some_and(takes_value);
    let mut captions =
        (0..outline.len()).filter(|&at| text_of(&outline[at]).is_some_and(is_caption));
    captions.find_map(|at| {
        let following = outline[at + 1..].iter().take(CAPTION_REACH);
        let mut before_other_text = following.take_while(|piece| {
            text_of(piece).is_none_or(|text| !text.contains(char::is_alphanumeric))
        });
        before_other_text.find_map(|piece| number_of(piece).filter(is_field))
    })
}

/// `wanted` is in lower case, and may be written `#id`.
fn best_match(control: &Control, wanted: &str) -> Option<Match> {
    let names = [
        Some(&control.name),
        control.detail.placeholder.as_ref(),
        control.test_id.as_ref(),
        control.detail.handle.as_ref(),
    ];
    let match_of = |name: &String| {
        let name = name.to_lowercase();
        if name.trim_end_matches([':', '*', ' ']) == wanted.trim_start_matches('#') {
            Some(Match::Whole)
        } else {
            name.contains(wanted).then_some(Match::Part)
        }
    };
    // A custom select shows its value where a button shows its name.
    let is_custom_select = control.role == Role::Combobox && !control.is(Flag::Field);
    let shown = control.detail.value.as_ref().filter(|_| is_custom_select);
    let by_value = shown.and_then(match_of).map(|_| Match::Part);
    names
        .into_iter()
        .flatten()
        .filter_map(match_of)
        .chain(by_value)
        .min()
}

/// The controls of each row or card that holds the text. Those in which it stands alone come
/// first, and an inner one comes before the one around it.
fn rows_with(page: &Page, text: &str) -> Vec<Vec<u32>> {
    let wanted = comparable(text);
    let outline = &page.live.outline;
    let mut open = Vec::new();
    let mut rows = Vec::new();
    for (index, piece) in outline.iter().enumerate() {
        match piece {
            Piece::Open { group } => open.push((*group, index)),
            Piece::Close => {
                let Some((Group::Row | Group::Item, start)) = open.pop() else {
                    continue;
                };
                let pieces = &outline[start..index];
                let texts: Vec<String> =
                    pieces.iter().filter_map(text_of).map(comparable).collect();
                if texts.concat().contains(&wanted) {
                    let how = if texts.contains(&wanted) {
                        Match::Whole
                    } else {
                        Match::Part
                    };
                    rows.push((how, pieces.iter().filter_map(number_of).collect()));
                }
            }
            Piece::Passage { .. } | Piece::Control { .. } => {}
        }
    }
    rows.sort_by_key(|&(how, _)| how);
    rows.into_iter().map(|(_, numbers)| numbers).collect()
}

fn text_of(piece: &Piece) -> Option<&str> {
    match piece {
        Piece::Passage { text, .. } => Some(text),
        _ => None,
    }
}

fn number_of(piece: &Piece) -> Option<u32> {
    match piece {
        Piece::Control { number } => Some(*number),
        _ => None,
    }
}
