//! Boa, with the rules' library and the states of one path.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::context::time::FixedClock;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::{
    Context, JsError, JsNativeError, JsResult, JsString, JsValue, Module, NativeFunction, Source,
    js_string,
};
use scout_sdk::observation::{ControlFlags, Look, Severity, Step};
use scout_sdk::rule::Diagnostic;
use scout_sdk::{Result, Value, json};

use crate::modules::{LIBRARY, Modules};

/// Far more than a rule about one page needs, and few enough that an endless loop ends in a moment.
const MOST_ITERATIONS: u64 = 100_000;

thread_local! {
    /// The looks of the path, each with its context. They stay in Rust, where a large page costs nothing to hold.
    static LOOKS: RefCell<Vec<(String, Look)>> = const { RefCell::new(Vec::new()) };
}

pub struct Engine {
    context: Context,
    loader: Rc<Loader>,
    library: Module,
    /// The number of looks, and the first of the last step.
    looks: (usize, usize),
}

pub struct NamedRule {
    pub name: String,
    pub path: String,
    formula: JsValue,
}

struct Loader {
    modules: Modules,
    parsed: RefCell<HashMap<String, Module>>,
    /// Why the last file that was asked for could not be used.
    fault: RefCell<Option<Diagnostic>>,
}

impl Loader {
    fn get(&self, path: &str, context: &mut Context) -> JsResult<Module> {
        if let Some(module) = self.parsed.borrow().get(path) {
            return Ok(module.clone());
        }
        let code = match self.modules.by_path.get(path).map(|module| &module.code) {
            _ if path == LIBRARY => include_str!("library.js"),
            Some(Ok(code)) => code,
            other => {
                self.fault
                    .replace(other.and_then(|code| code.clone().err()));
                return Err(JsNativeError::typ()
                    .with_message("only static imports can be used")
                    .into());
            }
        };
        let module = Module::parse(
            Source::from_bytes(code).with_path(Path::new(path)),
            None,
            context,
        )?;
        self.parsed.borrow_mut().insert(path.into(), module.clone());
        Ok(module)
    }
}

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let importer = referrer
            .path()
            .and_then(|path| self.modules.by_path.get(path.to_str()?));
        let path = importer.and_then(|importer| {
            importer
                .imports
                .get(&request.specifier().to_std_string_escaped())
        });
        self.get(path.map_or("", String::as_str), &mut context.borrow_mut())
    }
}

impl Engine {
    pub fn start(modules: Modules) -> Result<Self> {
        let loader = Rc::new(Loader {
            modules,
            parsed: RefCell::default(),
            fault: RefCell::default(),
        });
        let mut context = Context::builder()
            .clock(Rc::new(FixedClock::from_millis(0)))
            .module_loader(loader.clone())
            .build()?;
        context
            .runtime_limits_mut()
            .set_loop_iteration_limit(MOST_ITERATIONS);
        context.register_global_callable(
            js_string!("__scoutRead"),
            2,
            NativeFunction::from_fn_ptr(read),
        )?;
        let library = evaluate(&loader, LIBRARY, &mut context)?;
        Ok(Self {
            context,
            loader,
            library,
            looks: (0, 0),
        })
    }

    /// The exports of the rule files that are rules, and what is wrong with the files that do not load.
    pub fn load_rules(&mut self) -> (Vec<NamedRule>, Vec<Diagnostic>) {
        let (mut rules, mut faults, loader) = (Vec::new(), Vec::new(), self.loader.clone());
        for path in loader.modules.by_path.keys().filter(|path| {
            path.rsplit('.').nth(1) == Some("rules") && path.matches('.').count() > 1
        }) {
            scout_sdk::log::working_on(&format!("in {path}"));
            match self.exports(path) {
                Ok(exported) => rules.extend(exported),
                Err(error) => faults.push(
                    loader
                        .fault
                        .take()
                        .unwrap_or_else(|| self.explain(&error, path)),
                ),
            }
        }
        // One file may export again what another does.
        let mut unique: Vec<NamedRule> = Vec::new();
        for rule in rules {
            if !unique
                .iter()
                .any(|known| known.name == rule.name && known.formula.strict_equals(&rule.formula))
            {
                unique.push(rule);
            }
        }
        (unique, faults)
    }

    fn exports(&mut self, path: &str) -> JsResult<Vec<NamedRule>> {
        let namespace =
            evaluate(&self.loader, path, &mut self.context)?.namespace(&mut self.context);
        let mut rules = Vec::new();
        for key in namespace.own_property_keys(&mut self.context)? {
            let formula = namespace.get(key.clone(), &mut self.context)?;
            if self
                .call("isRule", std::slice::from_ref(&formula))?
                .to_boolean()
            {
                rules.push(NamedRule {
                    name: key.to_string(),
                    path: path.into(),
                    formula,
                });
            }
        }
        Ok(rules)
    }

    pub fn can_never_fail(&mut self, rule: &NamedRule) -> bool {
        self.call("isUnbounded", std::slice::from_ref(&rule.formula))
            .is_ok_and(|answer| answer.to_boolean())
    }

    pub fn show(&mut self, path: &[Step]) {
        let looks: Vec<_> = path
            .iter()
            .flat_map(|step| {
                step.looks
                    .iter()
                    .map(|look| (step.context.clone(), look.clone()))
            })
            .collect();
        self.looks = (
            looks.len(),
            looks.len() - path.last().map_or(0, |step| step.looks.len()),
        );
        LOOKS.set(looks);
    }

    /// `{broken, triggered, deadline}`, or where the rule threw.
    pub fn judge(&mut self, rule: &NamedRule) -> Result<Value, Diagnostic> {
        let outcome = self.call(
            "judge",
            &[
                rule.formula.clone(),
                self.looks.0.into(),
                self.looks.1.into(),
            ],
        );
        let outcome = outcome.map_err(|error| self.explain(&error, &rule.path))?;
        Ok(outcome
            .as_string()
            .and_then(|text| serde_json::from_str(&text.to_std_string_escaped()).ok())
            .unwrap_or_default())
    }

    fn call(&mut self, name: &str, arguments: &[JsValue]) -> JsResult<JsValue> {
        let function = self
            .library
            .namespace(&mut self.context)
            .get(JsString::from(name), &mut self.context)?;
        function.as_callable().ok_or_else(JsNativeError::typ)?.call(
            &JsValue::undefined(),
            arguments,
            &mut self.context,
        )
    }

    /// The error's message, at the innermost place in the project's own files.
    fn explain(&mut self, error: &JsError, path: &str) -> Diagnostic {
        let trace = error.to_string();
        let place = trace.lines().find_map(|line| {
            let mut parts = line.trim_end_matches(')').rsplitn(3, ':');
            let (column, line, file) = (
                parts.next()?.parse().ok()?,
                parts.next()?.parse().ok()?,
                parts.next()?,
            );
            let file = self
                .loader
                .modules
                .by_path
                .keys()
                .filter(|known| file.ends_with(*known))
                .max_by_key(|known| known.len())?;
            Some((file.clone(), line, column))
        });
        let (path, line, column) = place.unwrap_or((path.into(), 0, 0));
        let first_line = trace.lines().next().unwrap_or_default();
        let message = match error.as_engine() {
            Some(_) => format!("it does not end ({first_line})"),
            None => first_line
                .strip_suffix(')')
                .and_then(|text| text.rsplit_once(" ("))
                .filter(|(_, at)| at.contains(':') || *at == "native")
                .map_or(first_line, |(text, _)| text)
                .to_owned(),
        };
        Diagnostic {
            severity: Severity::Error,
            path,
            line,
            column,
            message,
        }
    }
}

fn evaluate(loader: &Loader, path: &str, context: &mut Context) -> JsResult<Module> {
    let module = loader.get(path, context)?;
    let promise = module.load_link_evaluate(context);
    context.run_jobs()?;
    match promise.state() {
        PromiseState::Fulfilled(_) => Ok(module),
        PromiseState::Rejected(error) => Err(JsError::from_opaque(error)),
        PromiseState::Pending => Err(JsNativeError::error()
            .with_message("the file waits for something that never comes")
            .into()),
    }
}

/// `__scoutRead(index)` gives a look as JSON, and `__scoutRead(index, id)` an element of it.
fn read(_: &JsValue, arguments: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let index = arguments
        .first()
        .and_then(JsValue::as_number)
        .filter(|index| *index >= 0.0);
    let id = arguments
        .get(1)
        .and_then(JsValue::as_string)
        .map(|id| id.to_std_string_escaped());
    LOOKS.with_borrow(|looks| {
        let outside = || JsNativeError::error().with_message("state can only be read inside a rule's function, as in always(() => ...)");
        let (context, Look { time_ms, page }) = index.and_then(|index| looks.get(index as usize)).ok_or_else(outside)?;
        let Some(id) = id else {
            let look = json!({ "context": context, "time": time_ms, "screen": page.screen, "url": page.url, "exposed": page.exposed });
            return Ok(JsString::from(look.to_string()).into());
        };
        let marked = page.marked.iter().filter(|marked| marked.test_id == id).max_by_key(|marked| marked.visible);
        let control = page.controls.iter().find(|control| control.id == id);
        let found = marked.map(|marked| (marked.visible, marked.disabled, &marked.name));
        let found = found.or(control.map(|control| (!control.is(ControlFlags::HIDDEN), control.is(ControlFlags::DISABLED), &control.name)));
        let (visible, disabled, name) = found.map_or((false, false, ""), |(visible, disabled, name)| (visible, disabled, name.as_str()));
        Ok(JsString::from(json!({ "exists": found.is_some(), "visible": visible, "disabled": disabled, "name": name }).to_string()).into())
    })
}
