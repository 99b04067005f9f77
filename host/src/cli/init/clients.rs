//! The entries with which MCP clients start Scout.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use scout_platform::with_slashes;
use serde_json::{Value, json};

use crate::project::Project;

/// What an editor replaces with the folder that it has open.
const WORKSPACE: &str = "${workspaceFolder}";
/// Codex starts a server with hardly any variables but those that its entry names.
const OWN_VARIABLES: [&str; 2] = ["SCOUT_BROWSER", "XDG_CACHE_HOME"];

/// How this Scout is started from outside the shell that it runs in now.
pub enum Launch {
    OnPath,
    /// It is a dependency of the project.
    Npx,
    /// It is in a virtual environment of Python's, which a client does not activate.
    At(PathBuf),
}

impl Launch {
    pub fn of(project: &Project) -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let environment = program.ancestors().nth(2);
        let in_repository = program.strip_prefix(project.repository());
        if in_repository.is_ok_and(|path| path.iter().any(|part| part == "node_modules")) {
            Self::Npx
        } else if environment.is_some_and(|folder| folder.join("pyvenv.cfg").is_file()) {
            Self::At(program)
        } else {
            Self::OnPath
        }
    }

    /// A command as it is typed in the shell that ran this one.
    pub fn in_shell(&self, command: &str) -> String {
        match self {
            Self::Npx => format!("npx scout {command}"),
            Self::OnPath | Self::At(_) => format!("scout {command}"),
        }
    }

    /// Claude Code starts a server at the repository's root, and the others may start it anywhere.
    pub fn entries(&self, project: &Project) -> String {
        let root = project.files.root();
        let package = root.strip_prefix(project.repository()).ok();
        let package = package
            .and_then(with_slashes)
            .filter(|path| !path.is_empty());
        let in_workspace = match &package {
            Some(package) => format!("{WORKSPACE}/{package}"),
            None => WORKSPACE.into(),
        };

        let claude = json!({ "mcpServers": { "scout": self.server(package.as_deref()) } });
        let mut editor = self.server(Some(&in_workspace));
        let cursor = json!({ "mcpServers": { "scout": editor } });
        editor["type"] = json!("stdio");
        let code = json!({ "servers": { "scout": editor } });
        format!(
            "Claude Code, in .mcp.json:\n  {claude}\n\
             Cursor, in .cursor/mcp.json:\n  {cursor}\n\
             VS Code, in .vscode/mcp.json:\n  {code}\n\
             Codex, in .codex/config.toml:\n{}",
            self.codex_table(project, root)
        )
    }

    /// JSON's strings and lists are TOML's too.
    fn codex_table(&self, project: &Project, root: &Path) -> String {
        let server = self.server(Some(&root.to_string_lossy()));
        let (command, arguments) = (&server["command"], &server["args"]);
        let mut variables = BTreeSet::from(OWN_VARIABLES);
        variables.extend(project.variables.iter().map(|one| one.name.as_str()));
        format!(
            "  [mcp_servers.scout]\n  command = {command}\n  args = {arguments}\n  env_vars = {}\n",
            json!(variables)
        )
    }

    /// `folder` is the project's, unless the client starts there.
    fn server(&self, folder: Option<&str>) -> Value {
        let mut arguments = Vec::new();
        let command = match self {
            Self::OnPath => "scout".into(),
            Self::At(program) => program.to_string_lossy(),
            Self::Npx => {
                // Without `--no`, npx would fetch whatever package has that name.
                arguments.push("--no");
                arguments.extend(folder.iter().flat_map(|folder| ["--prefix", folder]));
                arguments.extend(["--", "scout"]);
                "npx".into()
            }
        };
        arguments.push("mcp");
        arguments.extend(folder.iter().flat_map(|folder| ["--dir", folder]));
        json!({ "command": command, "args": arguments })
    }
}
