//! A page's outline as lines: its text among its controls, and its tables by row.
//!
//! Each thing is said once. Text that only repeats a control's name is left out, and a table's cell
//! gives a control by its number, whose own line follows the row's.

mod search;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use scout_sdk::host::page::{Group, Passage, Piece, TextStyle};
use scout_sdk::json;
use scout_sdk::observation::{Control, Page};

pub use self::search::matching;
use self::tree::{Node, number_of, tree_of};
use crate::snapshot::{state_line, usable_controls};
use crate::text::{LONGEST_QUOTE, shorten};

/// In characters. A longer passage goes on in the next line.
const LONGEST_LINE: usize = 2000;
/// A table with a longer cell is a layout, and is read as any other text.
const LONGEST_CELL: usize = 600;
/// A larger list item or card is a whole region, and too much to show for one match.
const MOST_LINES_IN_ITEM: usize = 15;
const LONGEST_CAPTION: usize = 30;

pub struct Line {
    pub text: String,
    /// What `find` searches: the page's own words.
    words: String,
    is_heading: bool,
    /// For a row, its line with the names of its controls in place of their numbers.
    caption: Option<String>,
    /// The lines of its row or its card.
    unit: Option<Range<usize>>,
    /// The line of its table's first row.
    first_row: Option<usize>,
}

struct Writer<'a> {
    page: &'a Page,
    controls: HashMap<u32, &'a Control>,
    lines: Vec<Line>,
    awaits_first_row: bool,
}

/// `messages` are those that the snapshot has given already.
pub fn lines_of(page: &Page, pieces: &[Piece], messages: &[String]) -> Vec<Line> {
    let controls: HashMap<u32, &Control> = usable_controls(page)
        .map(|control| (control.number, control))
        .collect();
    let mut nodes = tree_of(pieces, &controls, messages);
    let placed: HashSet<u32> = pieces.iter().filter_map(number_of).collect();
    let unplaced = usable_controls(page).filter(|control| !placed.contains(&control.number));
    nodes.extend(unplaced.map(Node::Control));
    let mut writer = Writer {
        page,
        controls,
        lines: Vec::new(),
        awaits_first_row: false,
    };
    writer.write(&nodes);
    writer.lines
}

/// Whether a control's line has these words.
fn says(control: &Control, text: &str) -> bool {
    let mut shown = [&control.name].into_iter().chain(&control.value);
    shown.any(|words| shorten(words, LONGEST_QUOTE).contains(text))
}

impl<'a> Writer<'a> {
    fn write(&mut self, nodes: &[Node<'a>]) {
        for node in nodes {
            let start = self.lines.len();
            match node {
                Node::Passage(passage) => self.write_passage(passage),
                Node::Control(control) => self.write_control(control),
                Node::Group(Group::Row, inner) if is_row_of_data(inner) => {
                    self.write_row(inner);
                    self.make_unit(start);
                }
                Node::Group(Group::Table, inner) => {
                    self.awaits_first_row = true;
                    self.write(inner);
                    let first =
                        (start..self.lines.len()).find(|&at| self.lines[at].text.starts_with('|'));
                    for line in &mut self.lines[start..] {
                        line.first_row = line.first_row.or(first);
                    }
                }
                Node::Group(Group::Cell, inner) => self.write(inner),
                Node::Group(Group::Row | Group::Item, inner) => {
                    self.write(inner);
                    if self.lines.len() - start <= MOST_LINES_IN_ITEM {
                        self.make_unit(start);
                    }
                }
            }
        }
    }

    /// A line that is alone in an inner unit belongs to the outer one.
    fn make_unit(&mut self, start: usize) {
        let unit = start..self.lines.len();
        for line in &mut self.lines[start..] {
            if line.unit.as_ref().is_none_or(|own| own.len() == 1) {
                line.unit = Some(unit.clone());
            }
        }
    }

    fn write_passage(&mut self, passage: &Passage) {
        let owner = passage.within.and_then(|number| self.controls.get(&number));
        if owner.is_some_and(|control| says(control, &passage.text)) {
            return;
        }
        let is_heading = passage.style == TextStyle::Heading;
        let letters: Vec<char> = passage.text.chars().collect();
        for part in letters.chunks(LONGEST_LINE) {
            let words: String = part.iter().collect();
            let mark = if is_heading { "# " } else { "" };
            self.push(format!("{mark}{}", json!(words)), words)
                .is_heading = is_heading;
        }
    }

    fn write_control(&mut self, control: &Control) {
        let words = format!(
            "{} {}",
            control.name,
            control.value.as_deref().unwrap_or_default()
        );
        self.push(state_line(self.page, control), words);
    }

    fn write_row(&mut self, nodes: &[Node<'a>]) {
        let is_first = std::mem::take(&mut self.awaits_first_row);
        let mut controls = Vec::new();
        let mut cells = Vec::new();
        for node in nodes {
            let mut parts = Vec::new();
            gather(node, &mut parts);
            controls.extend(parts.iter().filter_map(Part::control));
            if !matches!(node, Node::Control(_)) {
                cells.push(parts);
            }
        }
        let words = row_of(&cells, |_| String::new());
        // A row of nothing but links, as in a menu, is said by their own lines.
        let has_text = cells.iter().flatten().any(|part| part.control().is_none());
        if has_text || is_first {
            let line = self.push(
                row_of(&cells, |control| format!("#{}", control.number)),
                words,
            );
            line.caption = Some(row_of(&cells, |control| {
                shorten(&control.name, LONGEST_CAPTION)
            }));
        }
        for control in controls {
            self.write_control(control);
        }
    }

    fn push(&mut self, text: String, words: String) -> &mut Line {
        self.lines.push_mut(Line {
            text,
            words,
            is_heading: false,
            caption: None,
            unit: None,
            first_row: None,
        })
    }
}

/// Something in a cell.
enum Part<'a> {
    Text(&'a str),
    Control(&'a Control),
}

impl<'a> Part<'a> {
    fn control(&self) -> Option<&'a Control> {
        match self {
            Self::Control(control) => Some(control),
            Self::Text(_) => None,
        }
    }
}

/// Adds what a node says to the parts of its cell.
fn gather<'a>(node: &Node<'a>, parts: &mut Vec<Part<'a>>) {
    match node {
        Node::Control(control) => parts.push(Part::Control(control)),
        Node::Passage(passage) => {
            let mut own = parts.iter().filter_map(Part::control);
            if !own.any(|control| {
                Some(control.number) == passage.within && says(control, &passage.text)
            }) {
                parts.push(Part::Text(&passage.text));
            }
        }
        Node::Group(_, inner) => {
            for node in inner {
                gather(node, parts);
            }
        }
    }
}

/// `| one | two |`
fn row_of(cells: &[Vec<Part>], mention: impl Fn(&Control) -> String) -> String {
    let word = |part: &Part| match part {
        Part::Text(text) => (*text).to_owned(),
        Part::Control(control) => mention(control),
    };
    let mut line = String::from("|");
    for cell in cells {
        let text = cell.iter().map(word).collect::<Vec<_>>().join(" ");
        line += &format!(" {} |", text.replace('|', "\\|").replace('\n', " "));
    }
    line
}

fn is_row_of_data(nodes: &[Node]) -> bool {
    let has_cells = nodes
        .iter()
        .any(|node| matches!(node, Node::Group(Group::Cell, _)));
    has_cells && nodes.iter().all(|node| length_of(node) <= LONGEST_CELL)
}

/// A table inside a cell makes it too long.
fn length_of(node: &Node) -> usize {
    match node {
        Node::Passage(passage) => passage.text.len(),
        Node::Control(_) => 0,
        Node::Group(Group::Table, _) => LONGEST_CELL + 1,
        Node::Group(_, inner) => inner.iter().map(length_of).sum(),
    }
}
