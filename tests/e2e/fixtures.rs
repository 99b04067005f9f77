//! Each fixture kind, opened by a reader that shares no code with it.

use std::path::PathBuf;

use crate::harness::*;

/// Bytes added to a kind's least size: around where formats start another block, segment or chunk.
const PADDINGS: [u64; 10] = [
    0,
    1,
    2,
    254,
    255,
    256,
    65_533,
    65_534,
    65_537,
    (1 << 20) + 1,
];
const LARGEST: u64 = 100 << 20;

/// The refusal of a size that is too small ends with the least that would do.
fn least_size(project: &Project, kind: &str) -> u64 {
    let ran = project.scout(&["fixture", kind, "-o", "unwritten", "--size", "1"]);
    let refusal = ran.could_not_run("at least");
    refusal.split_whitespace().last().unwrap().parse().unwrap()
}

fn write_sized(project: &Project, kind: &str, size: u64) -> PathBuf {
    let name = format!("{size}.{kind}");
    project
        .scout(&["fixture", kind, "-o", &name, "--size", &size.to_string()])
        .ok();
    let path = project.path(&name);
    assert_eq!(path.metadata().unwrap().len(), size);
    path
}

/// Writes the kind at its default size twice, which must give the same bytes.
fn write_repeatably(project: &Project, kind: &str) -> PathBuf {
    let name = format!("default.{kind}");
    let write = || {
        project.scout(&["fixture", kind, "-o", &name]).ok();
        std::fs::read(project.path(&name)).unwrap()
    };
    let first = write();
    project.remove(&name);
    assert_eq!(write(), first);
    project.path(&name)
}

#[test]
fn every_kind_is_valid_and_repeatable_at_any_size() {
    let listed = Project::blank().scout(&["fixture"]).ok();
    let kinds: Vec<&str> = listed
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        kinds.join(" "),
        "pdf png jpeg gif webp svg txt csv json xml zip docx xlsx wav mp3 mp4 pptx avif"
    );
    for kind in kinds {
        // Each kind has a project of its own, so that only one of the largest files exists at once.
        let project = Project::blank();
        let least = least_size(&project, kind);
        let mut reader = python_tool("python");
        reader.arg(repository("tests/tools/read_fixture.py"));
        for padding in PADDINGS {
            reader.arg(write_sized(&project, kind, least + padding));
        }
        reader.arg(write_sized(&project, kind, LARGEST));
        reader.arg(write_repeatably(&project, kind));
        assert_eq!(
            run(&mut reader).ok(),
            "valid\n".repeat(PADDINGS.len() + 2),
            "{kind}"
        );
    }
}

#[test]
fn pictures_and_videos_have_the_dimensions_that_are_asked_for() {
    let project = Project::blank();
    for (kinds, width, height) in [
        ("png jpeg gif webp avif", "1001", "333"),
        ("avif", "61", "47"),
        ("mp4", "650", "362"),
    ] {
        for kind in kinds.split(' ') {
            let name = format!("picture.{kind}");
            project
                .scout(&[
                    "fixture", kind, "-o", &name, "--width", width, "--height", height,
                ])
                .ok();
            let mut reader = python_tool("python");
            reader
                .arg(repository("tests/tools/read_fixture.py"))
                .arg(project.path(&name));
            assert_eq!(
                run(reader.env("DIMENSIONS", format!("{width}x{height}"))).ok(),
                "valid\n",
                "{kind}"
            );
        }
    }
    for (kind, width, cause) in [
        ("png", "0", "cannot be 0 by 0"),
        ("png", "6000", "pixels in all"),
        ("mp4", "101", "even sides"),
    ] {
        project
            .scout(&["fixture", kind, "-o", "unwritten", "--width", width])
            .could_not_run(cause);
    }
}
