use scout_sdk::observation::ControlFlags;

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
