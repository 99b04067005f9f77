//! Tells an agent that Scout's own page script failed, so that a quiet result is not taken for a
//! clean one.

use scout_sdk::observation::Step;
use scout_sdk::{Value, json};

use crate::text::{quoted_listing, shorten};

const MOST_FAILURES: usize = 5;
const LONGEST_FAILURE: usize = 300;

/// The distinct errors that Scout's page script met in some steps.
#[derive(Debug, Default)]
pub struct ScriptFailures(Vec<String>);

impl ScriptFailures {
    /// Collects the failures of these steps.
    pub fn of<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Self {
        let mut failures = Self::default();
        for step in steps {
            failures.collect_from(step);
        }
        failures
    }

    /// Adds the failures of one more step.
    pub fn collect_from(&mut self, step: &Step) {
        for extra in &step.extras {
            if extra.name == "script-failure" && !self.0.contains(&extra.value) {
                self.0.push(extra.value.clone());
            }
        }
    }

    /// The line for a result in text, if there are any failures.
    pub fn line(&self) -> Option<String> {
        let title = "Scout's page script failed, so it may have missed something";
        quoted_listing(title, &self.0, MOST_FAILURES)
    }

    /// Gives a JSON result the key `scriptFailures`, if there are any failures.
    pub fn add_to(&self, result: &mut Value) {
        if self.0.is_empty() {
            return;
        }
        let shown = self.0.iter().take(MOST_FAILURES);
        result["scriptFailures"] = shown
            .map(|failure| json!(shorten(failure, LONGEST_FAILURE)))
            .collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{self, extra};

    #[test]
    fn the_key_is_there_only_with_failures_and_names_each_once() {
        let failure = |text| extra("script-failure", text);
        for (extras, expected) in [
            (vec![], json!({})),
            (vec![extra("setup-failure", "a")], json!({})),
            (
                vec![failure("a"), failure("b"), failure("a")],
                json!({ "scriptFailures": ["a", "b"] }),
            ),
        ] {
            let step = Step {
                extras,
                ..samples::quiet_click()
            };
            let mut result = json!({});
            ScriptFailures::of([&step, &step]).add_to(&mut result);
            assert_eq!(result, expected);
        }
    }
}
