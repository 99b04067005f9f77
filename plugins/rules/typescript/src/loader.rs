//! Gives the JavaScript engine the project's modules and the rules' library, and nothing else.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::{Context, JsError, JsNativeError, JsResult, Module, Source};
use scout_sdk::rule::Diagnostic;

use crate::modules::{LIBRARY, Modules, UISCOUT_LIBRARY};

/// Parses each module once, when it is first asked for.
pub struct Loader {
    pub modules: Modules,
    parsed: RefCell<HashMap<String, Module>>,
    /// Why the last file that was asked for could not be used.
    fault: RefCell<Option<Diagnostic>>,
}

impl Loader {
    pub fn new(modules: Modules) -> Self {
        Self {
            modules,
            parsed: RefCell::default(),
            fault: RefCell::default(),
        }
    }

    /// Runs a module, and the modules that it imports.
    pub fn evaluate(&self, path: &str, context: &mut Context) -> JsResult<Module> {
        let module = self.parse(path, context)?;
        let promise = module.load_link_evaluate(context);
        context.run_jobs()?;
        match promise.state() {
            PromiseState::Fulfilled(_) => Ok(module),
            PromiseState::Rejected(error) => Err(JsError::from_opaque(error)),
            PromiseState::Pending => {
                let message = "the file waits for something that never comes";
                Err(JsNativeError::error().with_message(message).into())
            }
        }
    }

    /// The fault in a source that made the last evaluation fail, if that was the cause. It says
    /// more than the engine's own error does.
    pub fn take_fault(&self) -> Option<Diagnostic> {
        self.fault.take()
    }

    fn parse(&self, path: &str, context: &mut Context) -> JsResult<Module> {
        if let Some(module) = self.parsed.borrow().get(path) {
            return Ok(module.clone());
        }
        let source = Source::from_bytes(self.code(path)?).with_path(Path::new(path));
        let module = Module::parse(source, None, context)?;
        self.parsed.borrow_mut().insert(path.into(), module.clone());
        Ok(module)
    }

    fn code(&self, path: &str) -> JsResult<&str> {
        if path == LIBRARY {
            return Ok(include_str!("library.js"));
        }
        if path == UISCOUT_LIBRARY {
            return Ok(include_str!("uiscout.js"));
        }
        match self.modules.by_path.get(path).map(|module| &module.code) {
            Some(Ok(code)) => Ok(code),
            Some(Err(fault)) => Err(self.refuse(Some(fault.clone()))),
            None => Err(self.refuse(None)),
        }
    }

    /// The error for a module that cannot be given. A fault in its source is kept to explain it.
    fn refuse(&self, fault: Option<Diagnostic>) -> JsError {
        self.fault.replace(fault);
        let message = "only static imports can be used";
        JsNativeError::typ().with_message(message).into()
    }

    /// The path that an import means, if one of the importer's static imports has its specifier.
    fn resolve(&self, referrer: &Referrer, request: &ModuleRequest) -> Option<&str> {
        let path = referrer.path()?.to_str()?;
        if path == UISCOUT_LIBRARY {
            return Some(LIBRARY);
        }
        let importer = self.modules.by_path.get(path)?;
        let specifier = request.specifier().to_std_string_escaped();
        importer.imports.get(&specifier).map(String::as_str)
    }
}

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        match self.resolve(&referrer, &request) {
            Some(path) => self.parse(path, &mut context.borrow_mut()),
            None => Err(self.refuse(None)),
        }
    }
}
