//! A page's outline as lines: its text among its controls, and its tables by row.
//!
//! Each thing is said once. Text that only repeats a control's name is left out, and a table's cell
//! gives a control by its number, whose own line follows the row's.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use scout_sdk::host::page::{Group, Passage, Piece, TextStyle};
use scout_sdk::json;
use scout_sdk::observation::{Control, ControlFlags, Page};

use crate::snapshot::{state_line, usable_controls};
use crate::text::{LONGEST_QUOTE, shorten};

/// In characters. A longer passage goes on in the next line.
const LONGEST_LINE: usize = 2000;
/// A table with a longer cell is a layout, and is read as any other text.
const LONGEST_CELL: usize = 600;
/// A larger list item or card is a whole region, and too much to show for one match.
const MOST_LINES_IN_ITEM: usize = 15;
/// How many pieces may lie between a label and its field.
const LABEL_REACH: usize = 3;
const LONGEST_CAPTION: usize = 30;
/// Alone between two controls, these say nothing.
const SEPARATORS: [&str; 8] = ["/", "|", "·", "•", "›", "»", ">", ","];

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

enum Node<'a> {
    Passage(&'a Passage),
    Control(&'a Control),
    Group(Group, Vec<Self>),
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

fn tree_of<'a>(
    pieces: &'a [Piece],
    controls: &HashMap<u32, &'a Control>,
    messages: &[String],
) -> Vec<Node<'a>> {
    let mut open: Vec<(Group, Vec<Node>)> = Vec::new();
    let mut nodes = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Passage(passage) => {
                let is_in_cell = open.iter().any(|(group, _)| *group == Group::Cell);
                let is_said = match passage.style {
                    TextStyle::Message => messages
                        .iter()
                        .any(|message| message.contains(&passage.text)),
                    TextStyle::Plain => {
                        SEPARATORS.contains(&passage.text.as_str())
                            || is_label(passage, neighbours(pieces, index, controls))
                    }
                    TextStyle::Heading => false,
                };
                if is_in_cell || !is_said {
                    nodes.push(Node::Passage(passage));
                }
            }
            Piece::Control(number) => {
                nodes.extend(controls.get(number).copied().map(Node::Control))
            }
            Piece::Open(group) => open.push((*group, std::mem::take(&mut nodes))),
            Piece::Close => {
                if let Some((group, outer)) = open.pop() {
                    let inner = std::mem::replace(&mut nodes, outer);
                    nodes.push(Node::Group(group, inner));
                }
            }
        }
    }
    nodes
}

fn neighbours<'a>(
    pieces: &[Piece],
    index: usize,
    controls: &HashMap<u32, &'a Control>,
) -> impl Iterator<Item = &'a Control> {
    let near = index.saturating_sub(LABEL_REACH)..pieces.len().min(index + LABEL_REACH + 1);
    pieces[near]
        .iter()
        .filter_map(|piece| controls.get(&number_of(piece)?).copied())
}

fn is_label<'a>(passage: &Passage, mut near: impl Iterator<Item = &'a Control>) -> bool {
    let bare = |text: &'_ str| text.trim_end_matches([':', '*', ' ']).to_owned();
    passage.text.len() <= LONGEST_QUOTE
        && passage.within.is_none()
        && near.any(|control| {
            (control.is(ControlFlags::FIELD) || control.role == "combobox")
                && bare(&control.name) == bare(&passage.text)
        })
}

fn number_of(piece: &Piece) -> Option<u32> {
    match piece {
        Piece::Control(number) => Some(*number),
        _ => None,
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{button, page};

    fn text(words: &str, within: Option<u32>) -> Piece {
        Piece::Passage(Passage {
            text: words.into(),
            style: TextStyle::Plain,
            within,
        })
    }

    fn heading(words: &str) -> Piece {
        Piece::Passage(Passage {
            text: words.into(),
            style: TextStyle::Heading,
            within: None,
        })
    }

    fn group(kind: Group, inner: impl IntoIterator<Item = Vec<Piece>>) -> Vec<Piece> {
        let inner = inner.into_iter().flatten();
        [Piece::Open(kind)]
            .into_iter()
            .chain(inner)
            .chain([Piece::Close])
            .collect()
    }

    fn row(name: &str, last: Vec<Piece>) -> Vec<Piece> {
        group(
            Group::Row,
            [
                group(Group::Cell, [vec![text(name, None)]]),
                group(Group::Cell, [last]),
            ],
        )
    }

    fn stock() -> Vec<Line> {
        let field = Control {
            role: "textbox".into(),
            flags: ControlFlags::FIELD,
            ..button(1, "Search:")
        };
        let edit = |number| vec![Piece::Control(number), text("Edit", Some(number))];
        let rows = [
            row("Item", vec![text("a|b", None)]),
            row("Bolt 1", edit(2)),
            row("Bolt 12", edit(3)),
        ];
        let pieces = [
            vec![heading("Stock"), text("Search", None), Piece::Control(1)],
            group(Group::Table, rows),
            vec![
                heading("Totals"),
                text("Sum", None),
                text("7", None),
                text("Thanks", None),
            ],
        ];
        let controls = vec![field, button(2, "Edit"), button(3, "Edit")];
        lines_of(&page(controls), &pieces.concat(), &[])
    }

    fn texts(lines: Vec<Line>) -> Vec<String> {
        lines.into_iter().map(|line| line.text).collect()
    }

    #[test]
    fn each_thing_is_said_once() {
        let expected = [
            r#"# "Stock""#,
            r#"[1] textbox "Search:""#,
            r"| Item | a\|b |",
            "| Bolt 1 | #2 |",
            r#"[2] button "Edit""#,
            "| Bolt 12 | #3 |",
            r#"[3] button "Edit""#,
            r#"# "Totals""#,
            r#""Sum""#,
            r#""7""#,
            r#""Thanks""#,
        ];
        assert_eq!(texts(stock()), expected);
    }

    #[test]
    fn a_match_comes_with_its_row_its_neighbours_or_its_section() {
        let all = texts(stock());
        for (wanted, shown, passed_over) in [
            ("bolt  1", vec![0, 2, 3, 4], 1),
            ("olt 12", vec![0, 2, 5, 6], 0),
            ("olt 1", vec![0, 2, 3, 4], 1),
            ("Sum", vec![7, 8, 9], 0),
            ("Totals", vec![7, 8, 9, 10], 0),
            ("Nut", vec![], 0),
        ] {
            let (lines, more) = matching(stock(), wanted);
            let expected: Vec<String> = shown.into_iter().map(|at| all[at].clone()).collect();
            assert_eq!((texts(lines), more), (expected, passed_over), "{wanted}");
        }
    }
}
