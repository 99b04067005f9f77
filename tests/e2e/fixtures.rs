//! Each fixture kind, opened by a reader that shares no code with it.

use crate::harness::*;

#[test]
fn every_kind_is_valid_and_repeatable_at_any_size() {
    let project = Project::page("");
    let kinds: Vec<String> = project
        .scout(&["fixture"])
        .ok()
        .lines()
        .map(|line| line.split(' ').next().unwrap().into())
        .collect();
    assert_eq!(
        kinds.join(" "),
        "pdf png jpeg gif webp svg txt csv json xml zip docx xlsx wav"
    );
    for kind in kinds {
        let refusal = project
            .scout(&["fixture", &kind, "-o", "x", "--size", "1"])
            .could_not_run("at least");
        let least: u64 = refusal.trim().rsplit(' ').next().unwrap().parse().unwrap();
        let mut reader = python_tool("python");
        reader.arg(repository("tests/tools/read_fixture.py"));
        // Around the lengths at which a format starts another block, segment or chunk.
        for size in [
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
        ]
        .map(|more| least + more)
        .into_iter()
        .chain([100 << 20])
        {
            let name = format!("{size}.{kind}");
            project
                .scout(&["fixture", &kind, "-o", &name, "--size", &size.to_string()])
                .ok();
            assert_eq!(project.path(&name).metadata().unwrap().len(), size);
            reader.arg(project.path(&name));
        }
        let [one, two] = ["one", "two"].map(|name| project.path(&format!("{name}.{kind}")));
        [&one, &two].iter().for_each(|path| {
            _ = project
                .scout(&["fixture", &kind, "-o", path.to_str().unwrap()])
                .ok()
        });
        assert_eq!(std::fs::read(&one).unwrap(), std::fs::read(two).unwrap());
        assert_eq!(run(reader.arg(one)).ok(), "valid\n".repeat(12), "{kind}");
        std::fs::remove_file(project.path(&format!("{}.{kind}", 100 << 20))).unwrap();
    }
}
