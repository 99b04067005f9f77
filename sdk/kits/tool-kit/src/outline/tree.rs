//! The pieces of an outline as a tree, without the text that a control or a message has said.

use std::collections::HashMap;

use scout_sdk::host::page::{Group, Passage, Piece, TextStyle};
use scout_sdk::observation::{Control, ControlFlags};

use crate::text::LONGEST_QUOTE;

/// How many pieces may lie between a label and its field.
const LABEL_REACH: usize = 3;
/// Alone between two controls, these say nothing.
const SEPARATORS: [&str; 8] = ["/", "|", "·", "•", "›", "»", ">", ","];

pub enum Node<'a> {
    Passage(&'a Passage),
    Control(&'a Control),
    Group(Group, Vec<Self>),
}

pub fn tree_of<'a>(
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

pub fn number_of(piece: &Piece) -> Option<u32> {
    match piece {
        Piece::Control(number) => Some(*number),
        _ => None,
    }
}
