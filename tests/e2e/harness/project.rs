//! A temporary folder with a config, and the site that the config points at.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use axum::response::Response;
use serde_json::{Value, json};

use super::assertions::{findings, list};
use super::client::Client;
use super::command::{Ran, parse, run};
use super::paths::{app_file, cases, copy_folder, node_tool, repository, scout_binary};
use super::site::{Received, Site};

/// The help page of one command.
pub struct Help {
    /// Such as `scout plugin new`.
    pub command: String,
    pub text: String,
}

pub struct Project {
    folder: tempfile::TempDir,
    pub site: Site,
}

impl Project {
    /// A project whose app is one empty page.
    pub fn blank() -> Self {
        Self::app("blank")
    }

    /// A project for a folder of `tests/apps`, or for a page there, which is then the entry.
    #[track_caller]
    pub fn app(name: &str) -> Self {
        Self::with_backend(name, |_| None)
    }

    /// Like [`Self::app`]. `backend` may block, and answers first where it wants to.
    #[track_caller]
    pub fn with_backend(
        name: &str,
        backend: impl Fn(&Received) -> Option<Response> + Send + Sync + 'static,
    ) -> Self {
        let project = Self {
            folder: tempfile::tempdir().unwrap(),
            site: Site::serve(name, backend),
        };
        project.with(json!({}))
    }

    /// Calls [`Self::configure`].
    pub fn with(self, config: Value) -> Self {
        self.configure(config);
        self
    }

    /// Copies a folder of `tests/apps` into the project.
    #[track_caller]
    pub fn with_files(self, folder: &str) -> Self {
        copy_folder(&app_file(folder), self.folder.path());
        self
    }

    /// Replaces the config, which keeps the site's URL unless it names another.
    pub fn configure(&self, mut config: Value) {
        if config.get("url").is_none() {
            config["url"] = json!(self.site.origin);
        }
        self.write("scout.config.json", format!("{config:#}"));
    }

    /// Builds `src/main.js` with webpack, and has the site serve the result.
    pub fn bundle(&self, mode: &str, devtool: &str) {
        let mut build = Command::new("node");
        build.arg(repository("tests/tools/bundle.mjs"));
        run(build.args([mode, devtool]).current_dir(self.path(""))).ok();
        self.site.switch_to(self.path("dist"));
    }

    /// Has each run start Vite's development server on the project's folder.
    pub fn serve_with_vite(&self) {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let vite = repository("tests/tools/node_modules/.bin/vite");
        self.configure(json!({
            "url": format!("http://127.0.0.1:{port}"),
            "webServer": { "command": format!("{} --host 127.0.0.1 --port {port}", vite.display()) },
        }));
    }

    /// Gives the project the npm packages that the tests have.
    pub fn link_node_tools(&self) {
        let packages = repository("tests/tools/node_modules");
        std::os::unix::fs::symlink(packages, self.path("node_modules")).unwrap();
    }

    /// Puts axe-core where a project that depends on it has it.
    pub fn install_axe(&self) {
        let axe = "node_modules/axe-core/axe.min.js";
        self.copy_in(&format!("tests/tools/{axe}"), axe);
    }

    /// Copies a file of the repository into the project.
    pub fn copy_in(&self, source: &str, name: &str) {
        self.write(name, std::fs::read(repository(source)).unwrap());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Gives the file's absolute path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn remove(&self, name: &str) {
        std::fs::remove_file(self.path(name)).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(scout_binary());
        command
            // Usage lines name the program, whatever the file under test is called.
            .arg0("scout")
            .current_dir(self.folder.path())
            .args(arguments)
            .env("TEST_PASSWORD", "planted-hunter2")
            // A backtrace is no part of any message under test.
            .env_remove("RUST_BACKTRACE");
        command
    }

    /// The real Playwright, set to run the project's `tests` folder on the site with this config.
    pub fn playwright(&self, mut config: Value) -> Command {
        let link = self.path("tests/node_modules");
        if !link.exists() {
            std::os::unix::fs::symlink(repository("tests/tools/node_modules"), link).unwrap();
        }
        let browser = scout_browser::find_browser(scout_browser::Window::Headless).unwrap();
        config["timeout"] = json!(120_000);
        config["use"]["baseURL"] = json!(self.site.origin);
        config["use"]["launchOptions"] = json!({ "executablePath": browser });
        self.write(
            "tests/playwright.config.mjs",
            format!("export default {config}"),
        );
        let mut playwright = node_tool("playwright");
        playwright.arg("test").current_dir(self.path("tests"));
        playwright
    }

    pub fn scout(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(arguments))
    }

    /// What `flag` prints for Scout and for each subcommand, in the order of their listing.
    pub fn help_of_every_command(&self, flag: &str) -> Vec<Help> {
        self.help_from(&[], flag)
    }

    fn help_from(&self, words: &[&str], flag: &str) -> Vec<Help> {
        let text = self.scout(&[words, &[flag]].concat()).ok();
        let command = [&["scout"], words].concat().join(" ");
        let mut pages = vec![Help {
            command,
            text: text.clone(),
        }];
        let listing = text.lines().skip_while(|line| *line != "Commands:").skip(1);
        for name in listing.map_while(|line| line.split_whitespace().next()) {
            if name != "help" {
                pages.extend(self.help_from(&[words, &[name]].concat(), flag));
            }
        }
        pages
    }

    /// Starts Scout and leaves it running.
    pub fn spawn(&self, arguments: &[&str]) -> Child {
        let mut command = self.command(arguments);
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    #[track_caller]
    pub fn check(&self, flags: &[&str]) -> Value {
        let arguments = [&["check", "--format", "json", "--no-screenshots"], flags].concat();
        self.scout(&arguments).result()
    }

    /// Checks every page of the app's folder in one run, each as a screen named after its file.
    #[track_caller]
    pub fn check_cases(&self) -> Value {
        let names = cases(self.site.folder());
        let paths: Vec<String> = names.iter().map(|name| format!("/{name}")).collect();
        let result = self.check(&["--seeds", &paths.join(",")]);
        for path in paths {
            let is_reached = list(&result["screens"]).contains(&json!(path));
            assert!(is_reached, "{path} was not reached: {result}");
        }
        result
    }

    #[track_caller]
    pub fn findings(&self) -> Vec<String> {
        findings(&self.check(&[]))
    }

    /// Runs `check --shard`, moves what that wrote to `folder`, and gives its result.
    #[track_caller]
    pub fn shard(&self, folder: &str, share: &str, flags: &[&str]) -> Value {
        let arguments = [&["check", "--format", "json", "--shard", share], flags].concat();
        let result = self.scout(&arguments).result();
        if self.path(folder).exists() {
            std::fs::remove_dir_all(self.path(folder)).unwrap();
        }
        std::fs::rename(self.path(".scout"), self.path(folder)).unwrap();
        result
    }

    /// Calls a tool through `scout call`.
    #[track_caller]
    pub fn call(&self, tool: &str, input: Value) -> Value {
        parse(&self.scout(&["call", tool, &input.to_string()]).ok())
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
