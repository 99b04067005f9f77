//! Runs the project's rules in Boa, a JavaScript engine, with the help of `library.js`.

use std::rc::Rc;
use std::slice;

use boa_engine::context::time::FixedClock;
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue, Module, NativeFunction};
use scout_sdk::rule::Diagnostic;
use scout_sdk::{Result, Value};

use crate::exception::explain;
use crate::history;
use crate::loader::Loader;
use crate::looks::{self, ExposedLooks};
use crate::modules::{LIBRARY, Modules};

/// A loop may run this often. That is far more than a rule about one page needs, and few enough
/// that an endless loop ends in a moment.
const MOST_ITERATIONS: u64 = 100_000;

/// A JavaScript engine in which the rules' library is loaded.
pub struct Engine {
    context: Context,
    loader: Rc<Loader>,
    library: Module,
}

/// A rule that a file exports.
pub struct NamedRule {
    pub name: String,
    pub path: String,
    formula: JsValue,
}

impl NamedRule {
    /// Whether both are the very same rule, as when one file exports again what another does.
    fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.formula.strict_equals(&other.formula)
    }
}

/// What came of running the rule files.
pub struct LoadedRules {
    pub rules: Vec<NamedRule>,
    /// What is wrong with each file that did not load.
    pub faults: Vec<Diagnostic>,
}

/// How one rule fared on a path.
pub struct Judgement {
    /// Whether the last step broke the rule.
    pub broken: bool,
    /// Whether the rule's condition was met.
    pub triggered: bool,
    /// The time on the path's clock at which the rule wants another look.
    pub deadline_ms: Option<u64>,
}

impl Judgement {
    /// Reads the JSON text that the library's `judge` returns.
    fn read(answer: &JsValue) -> Self {
        let text = answer
            .as_string()
            .unwrap_or_default()
            .to_std_string_escaped();
        let fields: Value = serde_json::from_str(&text).unwrap_or_default();
        Self {
            broken: fields["broken"] == true,
            triggered: fields["triggered"] == true,
            deadline_ms: fields["deadline"].as_u64(),
        }
    }
}

impl Engine {
    pub fn start(modules: Modules) -> Result<Self> {
        let loader = Rc::new(Loader::new(modules));
        let mut context = Context::builder()
            .clock(Rc::new(FixedClock::from_millis(0)))
            .module_loader(loader.clone())
            .build()?;
        let limits = context.runtime_limits_mut();
        limits.set_loop_iteration_limit(MOST_ITERATIONS);
        let natives: [(_, NativeFunctionPointer); 4] = [
            ("__scoutRead", looks::read),
            ("__scoutText", history::text),
            ("__scoutRequests", history::requests),
            ("__scoutBody", history::body),
        ];
        for (name, native) in natives {
            context.register_global_callable(
                name.into(),
                2,
                NativeFunction::from_fn_ptr(native),
            )?;
        }
        let library = loader.evaluate(LIBRARY, &mut context)?;
        Ok(Self {
            context,
            loader,
            library,
        })
    }

    /// Runs each rule file, and collects the rules that it exports.
    pub fn load_rules(&mut self) -> LoadedRules {
        let loader = self.loader.clone();
        let mut rules: Vec<NamedRule> = Vec::new();
        let mut faults = Vec::new();
        for path in loader.modules.rule_files() {
            scout_sdk::log::working_on(&format!("in {path}"));
            match self.exported_rules(path) {
                Ok(mut exported) => {
                    exported.retain(|rule| !rules.iter().any(|known| known.is_same_as(rule)));
                    rules.extend(exported);
                }
                Err(error) => {
                    let fault = loader.take_fault();
                    faults.push(fault.unwrap_or_else(|| explain(&error, path, &loader.modules)));
                }
            }
        }
        LoadedRules { rules, faults }
    }

    /// Whether the rule waits for something without a deadline, so that no path can break it.
    pub fn can_never_fail(&mut self, rule: &NamedRule) -> bool {
        self.call_library("isUnbounded", slice::from_ref(&rule.formula))
            .is_ok_and(|answer| answer.to_boolean())
    }

    /// Judges the exposed path by one rule. The error says what the rule threw, and where.
    pub fn judge(
        &mut self,
        rule: &NamedRule,
        looks: ExposedLooks,
    ) -> Result<Judgement, Diagnostic> {
        let arguments = [
            rule.formula.clone(),
            looks.count.into(),
            looks.first_of_last_step.into(),
        ];
        match self.call_library("judge", &arguments) {
            Ok(answer) => Ok(Judgement::read(&answer)),
            Err(error) => Err(explain(&error, &rule.path, &self.loader.modules)),
        }
    }

    fn exported_rules(&mut self, path: &str) -> JsResult<Vec<NamedRule>> {
        let module = self.loader.evaluate(path, &mut self.context)?;
        let exports = module.namespace(&mut self.context);
        let mut rules = Vec::new();
        for name in exports.own_property_keys(&mut self.context)? {
            let formula = exports.get(name.clone(), &mut self.context)?;
            let is_rule = self.call_library("isRule", slice::from_ref(&formula))?;
            if is_rule.to_boolean() {
                rules.push(NamedRule {
                    name: name.to_string(),
                    path: path.into(),
                    formula,
                });
            }
        }
        Ok(rules)
    }

    fn call_library(&mut self, name: &str, arguments: &[JsValue]) -> JsResult<JsValue> {
        let exports = self.library.namespace(&mut self.context);
        let export = exports.get(JsString::from(name), &mut self.context)?;
        let function = export.as_callable().ok_or_else(JsNativeError::typ)?;
        function.call(&JsValue::undefined(), arguments, &mut self.context)
    }
}
