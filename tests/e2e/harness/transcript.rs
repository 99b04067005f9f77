//! Snapshots of what Scout says, kept in `tests/e2e/snapshots`.
//!
//! A test that differs from its snapshot fails and leaves a `.snap.new` file beside it. If the
//! change is meant, run the test again with `INSTA_UPDATE=always` and review the diff.

use std::process::Command;

use regex_lite::{NoExpand, Regex};
use serde_json::Value;

use super::client::Client;
use super::command::run;
use super::project::Project;

/// An input is cut to this many characters where it heads an entry.
const LONGEST_HEADING: usize = 160;

/// Compares `text` with the snapshot of that name.
pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Commands and tool calls with their answers, to be compared with one snapshot.
pub struct Transcript<'a> {
    project: &'a Project,
    text: String,
}

impl<'a> Transcript<'a> {
    pub fn of(project: &'a Project) -> Self {
        Self {
            project,
            text: String::new(),
        }
    }

    /// Says in what situation the entries that follow were made.
    pub fn note(&mut self, situation: &str) {
        self.add(&format!("# {situation}"), "");
    }

    pub fn add(&mut self, heading: &str, body: &str) {
        // The heading is cut only after the paths in it have lost their varying lengths.
        let heading = self.without_addresses(heading);
        self.text.extend(heading.chars().take(LONGEST_HEADING));
        self.text.push('\n');
        if !body.is_empty() {
            self.text += &self.without_addresses(body.trim_end());
            self.text += "\n\n";
        }
    }

    /// Runs Scout with the words of `line`, which must exit with `code`.
    #[track_caller]
    pub fn scout(&mut self, line: &str, code: i32) {
        let arguments: Vec<&str> = line.split_whitespace().collect();
        self.command(&mut self.project.command(&arguments), code);
    }

    /// Runs a command of Scout's, which must exit with `code`.
    #[track_caller]
    pub fn command(&mut self, command: &mut Command, code: i32) {
        let arguments: Vec<_> = command
            .get_args()
            .map(|word| word.to_string_lossy())
            .collect();
        let heading = format!("$ scout {}", arguments.join(" "));
        let ran = run(command);
        assert_eq!(ran.code, code, "{heading}\n{}{}", ran.out, ran.err);
        let mut body = ran.out;
        for line in ran.err.lines() {
            body += &format!("stderr| {line}\n");
        }
        self.add(&heading, &format!("{body}exit {code}"));
    }

    /// Calls a tool, which must succeed. A result in JSON is indented, for the sake of diffs.
    #[track_caller]
    pub fn call(&mut self, client: &mut Client, tool: &str, input: Value) {
        let heading = format!("> {tool} {input}");
        let text = client.text(tool, input);
        match serde_json::from_str::<Value>(&text) {
            Ok(json) => self.add(&heading, &format!("{json:#}")),
            Err(_) => self.add(&heading, &text),
        }
    }

    /// Calls a tool, which must refuse.
    #[track_caller]
    pub fn refusal(&mut self, client: &mut Client, tool: &str, input: Value) {
        let heading = format!("> {tool} {input}");
        self.add(&heading, &client.refusal(tool, input));
    }

    /// Replaces something that differs between runs or machines in the entries so far.
    pub fn mask(&mut self, pattern: &str, placeholder: &str) {
        let pattern = Regex::new(pattern).unwrap();
        self.text = pattern
            .replace_all(&self.text, NoExpand(placeholder))
            .into_owned();
    }

    pub fn matches_snapshot(mut self, name: &str) {
        self.mask(r"127\.0\.0\.1:\d+", "127.0.0.1:PORT");
        // These two lines of `scout doctor` describe the machine.
        self.mask("ok   browser  .*", "ok   browser  BROWSER");
        self.mask("ok   cache    .*", "ok   cache    CACHE");
        // How many lines of progress there are depends on the machine's speed.
        self.mask(r"stderr\| walking: .*\n", "");
        snapshot(name, &self.text);
    }

    fn without_addresses(&self, text: &str) -> String {
        let folder = self.project.path("").canonicalize().unwrap();
        text.replace(folder.to_str().unwrap(), "PROJECT")
            .replace(&self.project.site.origin, "http://APP")
            .replace(self.project.site.other_origin(), "http://OTHER")
    }
}
