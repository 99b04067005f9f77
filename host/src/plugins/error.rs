//! Why a plugin cannot load.

use std::fmt::Display;

use miette::Diagnostic;
use scout_model::error::Explanation;
use serde_json::Value;

use super::description::PluginKind;
use super::guest::CallError;
use super::toolchain::NoCompiler;
use super::version::{PACKAGE, Version};

/// Each cause follows the plugin's name, and so calls the plugin "it".
#[derive(Debug, Clone, thiserror::Error, Diagnostic)]
pub enum LoadError {
    #[error("the file does not exist")]
    #[diagnostic(help("its path starts at the project's folder"))]
    Missing,

    #[error(transparent)]
    #[diagnostic(transparent)]
    Unreadable(Explanation),

    #[error("its sha256 is {actual}, and the config pins {pinned}")]
    #[diagnostic(help("if you meant to change the file, pin it again with `scout plugin add`"))]
    WrongHash { actual: String, pinned: String },

    #[error("it is not a WebAssembly component")]
    #[diagnostic(help(
        "use the file that `scout plugin build` prints; if it came through Git LFS, fetch it"
    ))]
    NotWebAssembly,

    #[error("it is a core WebAssembly module, not a component")]
    #[diagnostic(help("build it with `scout plugin build`"))]
    CoreModule,

    #[error("it is not a valid component: {0}")]
    #[diagnostic(help("build it again"))]
    Invalid(String),

    #[error(
        "it was built for {PACKAGE}@{0}, and this Scout has {newest}",
        newest = Version::NEWEST
    )]
    #[diagnostic(help("upgrade Scout, or rebuild the plugin with this one"))]
    UnknownVersion(String),

    #[error("it imports {0}, which Scout does not offer")]
    #[diagnostic(help(
        "plugins have no WASI; build for wasm32-unknown-unknown, or stub the import out"
    ))]
    UnknownImport(String),

    #[error("it exports no tool, fixture, rule or probe")]
    #[diagnostic(help("build it against a world of {PACKAGE}@{}", Version::NEWEST))]
    NoExport,

    #[error("it is a {0}, and imports a capability")]
    #[diagnostic(help("only tools can have grants"))]
    CapabilityOutsideTool(PluginKind),

    /// Its imports or exports have Scout's names, and other types. The words are wasmtime's.
    #[error("{0}")]
    Mismatch(String),

    /// It failed when it was asked what it is.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Call(#[from] CallError),

    #[error("its {what} is named {name:?}")]
    #[diagnostic(help("use 1 to 64 letters, digits, _ and -"))]
    BadName { what: &'static str, name: String },

    #[error("tool {tool} has no description, or its description and schema exceed 16 KiB")]
    #[diagnostic(help("describe it in a sentence or two"))]
    BadDescription { tool: String },

    #[error("the input schema of tool {tool} {problem}")]
    #[diagnostic(help("use a flat object whose properties each have one type"))]
    BadSchema {
        tool: String,
        problem: SchemaProblem,
    },

    #[error("the kind \"{0}\" lacks a valid extension or MIME type")]
    #[diagnostic(help("give at least one of each, such as \"md\" and \"text/markdown\""))]
    BadFixtureKind(String),

    #[error("it asks for the config's {0:?}, which rules cannot read")]
    #[diagnostic(help("take the value from the plugin's `options` instead, or upgrade Scout"))]
    UnknownSetting(String),

    /// `entry` is what the config would need.
    #[error("it imports {grant}, which is not granted")]
    #[diagnostic(help("if you trust it, put {entry} under \"plugins\" in scout.config.json"))]
    NotGranted { grant: Value, entry: Box<Value> },

    #[error("the {what} name \"{name}\" is taken by plugin \"{owner}\" ({origin})")]
    #[diagnostic(help(
        "to replace that one, put {{\"name\": \"{owner}\", \"enabled\": false}} under \
         \"plugins\"; or rename this one"
    ))]
    NameTaken {
        what: String,
        name: String,
        owner: String,
        origin: String,
    },
}

/// What a tool's schema has that some clients refuse.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SchemaProblem {
    #[error("is not JSON: {0}")]
    NotJson(String),
    #[error("is not of type object")]
    NotAnObject,
    #[error("uses {0}")]
    Keyword(&'static str),
    #[error("uses a uint format")]
    UnsignedFormat,
    #[error("has an object without `properties`")]
    NoProperties,
    #[error("has an array without `items`")]
    NoItems,
    #[error("has a value without a single type")]
    NoSingleType,
}

impl LoadError {
    pub fn mismatch(error: wasmtime::Error) -> Self {
        Self::Mismatch(format!("{error:#}"))
    }
}

// `toolchain.rs` cannot derive this, because the build script compiles that file without miette.
impl Diagnostic for NoCompiler {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.hint()))
    }
}
