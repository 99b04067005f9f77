//! Writes the page script's types from the host's.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::types::{Message, Reply, ScriptSettings};

const HEADER: &str = "\
// Generated from the Rust types in host/browser/src/script and host/model. Do not edit.
// To update it, run `WRITE_REFERENCE=1 cargo test -p scout-browser`.
";

/// The object through which the host reaches the calls.
const RUNNER: &str = include_str!("runner.d.ts");

/// The script's calls, with every type that they mention.
pub struct Declarations {
    config: Config,
    calls: String,
    handle_calls: String,
    /// By the type's name.
    types: BTreeMap<String, String>,
}

impl Declarations {
    /// Starts with the types that no call mentions.
    pub fn new() -> Self {
        let mut file = Self {
            // Every integer travels as JSON, so none arrives as a `bigint`.
            config: Config::new().with_large_int("number"),
            calls: String::new(),
            handle_calls: String::new(),
            types: BTreeMap::new(),
        };
        file.visit::<ScriptSettings>();
        file.visit::<Message>();
        file.visit::<Reply<()>>();
        file
    }

    pub fn parameter<T: TS + 'static>(&mut self, name: &str) -> String {
        format!("{name}: {}", self.mention::<T>())
    }

    pub fn add_call<R: TS + 'static>(&mut self, name: &str, parameters: &[String]) {
        let result = if std::any::TypeId::of::<R>() == std::any::TypeId::of::<()>() {
            "void".to_owned()
        } else {
            self.mention::<R>()
        };
        let parameters = parameters.join(", ");
        self.calls += &format!("  {name}({parameters}): {result} | Promise<{result}>;\n");
    }

    pub fn add_handle_call(&mut self, name: &str, parameters: &[String]) {
        self.handle_calls += &format!("  {name}({}): Element;\n", parameters.join(", "));
    }

    pub fn render(self) -> String {
        let mut parts = vec![
            HEADER.to_owned(),
            RUNNER.to_owned(),
            format!("export interface Api {{\n{}}}\n", self.calls),
            format!("export interface HandleApi {{\n{}}}\n", self.handle_calls),
        ];
        parts.extend(self.types.into_values());
        let text = parts.join("\n");
        let lines = text.lines().map(|line| format!("{}\n", line.trim_end()));
        lines.collect()
    }

    /// Declares a type, and gives its name.
    fn mention<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Primitives and containers have no file of their own, and need no declaration.
        if T::output_path().is_none() {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n", T::decl(&self.config));
        if self
            .types
            .insert(T::ident(&self.config), declaration)
            .is_none()
        {
            T::visit_dependencies(self);
        }
    }
}
