//! A scratch project, a site for it, and ways to run Scout on them.

mod client;
pub mod process;
mod site;

use std::path::{Path, PathBuf};
use std::process::Command;

pub use client::Client;
pub use serde_json::{Value, json};
pub use site::{Received, Site, answer};

/// A wait for an event ends in failure after this long, so that a broken test does not hang the run.
const NEVER: std::time::Duration = std::time::Duration::from_secs(120);

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A program from the Python environment that `make test` sets up.
pub fn python_tool(name: &str) -> Command {
    let cache = std::env::var_os("XDG_CACHE_HOME")
        .map_or(std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    Command::new(cache.join("scout/python/bin").join(name))
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command) -> Ran {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; `make test` sets everything up"));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn could_not_run(self, part: &str) -> String {
        assert_eq!(self.code, 2, "{}{}", self.out, self.err);
        has(&self.err, part);
        has(&self.err, "hint: ");
        self.err
    }
}

#[track_caller]
pub fn has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

/// The strings of a list, or those under `key` in its objects.
pub fn strings(list: &Value, key: &str) -> Vec<String> {
    let text = |item: &Value| item.get(key).unwrap_or(item).as_str().unwrap().to_owned();
    list.as_array()
        .unwrap_or_else(|| panic!("not a list: {list}"))
        .iter()
        .map(text)
        .collect()
}

/// `severity oracle: message` for each finding of a result.
pub fn findings(result: &Value) -> Vec<String> {
    let [severities, oracles, messages] =
        ["severity", "oracle", "message"].map(|key| strings(&result["findings"], key));
    (0..messages.len())
        .map(|index| {
            format!(
                "{} {}: {}",
                severities[index], oracles[index], messages[index]
            )
        })
        .collect()
}

pub const NONE: [&str; 0] = [];

pub struct Project {
    folder: tempfile::TempDir,
    pub site: Site,
}

impl Project {
    /// An app of one page.
    pub fn page(body: &str) -> Self {
        Self::pages(&[("/", body)])
    }

    pub fn pages(pages: &[(&str, &str)]) -> Self {
        Self::on(Site::serve(pages, |_| None))
    }

    pub fn on(site: Site) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            site,
        }
        .with(json!({}))
    }

    /// Replaces the config, which keeps the site's URL unless it names another.
    pub fn with(self, config: Value) -> Self {
        self.configure(config);
        self
    }

    pub fn configure(&self, mut config: Value) {
        config
            .as_object_mut()
            .unwrap()
            .entry("url")
            .or_insert(json!(self.site.origin));
        self.write("scout.config.json", format!("{config:#}"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.path(name).to_str().unwrap().to_owned()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scout"));
        command
            .current_dir(self.folder.path())
            .args(arguments)
            .env("TEST_PASSWORD", "planted-hunter2");
        command
    }

    pub fn scout(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn check(&self, flags: &[&str]) -> Value {
        let ran = self.scout(&[&["check", "--format", "json", "--no-screenshots"], flags].concat());
        assert!(ran.code < 2, "{}{}", ran.out, ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    #[track_caller]
    pub fn findings(&self) -> Vec<String> {
        findings(&self.check(&[]))
    }

    /// Through `scout call`.
    #[track_caller]
    pub fn call(&self, tool: &str, input: Value) -> Value {
        serde_json::from_str(&self.scout(&["call", tool, &input.to_string()]).ok()).unwrap()
    }

    pub fn mcp(&self) -> Client {
        Client::start(self.command(&["mcp"]))
    }

    /// A server with a tab on the entry and a task.
    pub fn open(&self) -> Client {
        let mut client = self.mcp();
        client.data("browser_open_tab", json!({ "task": "Testing" }));
        client
    }
}
