//! The `rules` capability.

use wasmtime::component::Resource;

use super::call::{Answer, Host};
use crate::graph::run::Run;
use crate::graph::states::States;
use crate::refuse;
use crate::sandbox::bindings::wit::rule_types::{Diagnostic, Source, Verdict};
use crate::sandbox::bindings::wit::rules;
use crate::sandbox::convert;
use crate::sandbox::judge::{Judge, Rule};

type DraftHandle = Resource<rules::Draft>;

struct Draft {
    rule: Rule,
    states: Option<States>,
}

impl rules::Host for Host {
    fn standings(&mut self) -> Answer<Vec<rules::Standing>> {
        self.serve(|call| {
            let project = &call.current.project;
            let (judge, run) = (
                Judge::prepare(project, &call.current.registry)?,
                Run::last(project)?,
            );
            let standing = |name: &String| {
                let last = run
                    .iter()
                    .flat_map(|run| &run.rules)
                    .find(|rule| rule.name == *name);
                rules::Standing {
                    name: name.clone(),
                    triggered: last.is_some_and(|rule| rule.triggered),
                    broken: last.is_some_and(|rule| rule.broken),
                }
            };
            Ok(judge
                .rules
                .iter()
                .flat_map(|rule| &rule.names)
                .map(standing)
                .collect())
        })
    }

    fn recorded_paths(&mut self) -> Answer<Option<Vec<Vec<String>>>> {
        let steps = |states: &States, index| {
            states
                .path(index)
                .iter()
                .map(|step| step.action.to_string())
                .collect()
        };
        self.serve(|call| {
            Ok(States::load(&call.current.project)?.map(|states| {
                (0..states.count())
                    .map(|index| steps(&states, index))
                    .collect()
            }))
        })
    }
}

impl rules::HostDraft for Host {
    fn compile(&mut self, source: Source) -> Answer<DraftHandle> {
        self.serve(|call| {
            if call.resources.all::<Draft>().count() >= 4 {
                refuse!("the plugin holds 4 drafts"; "drop those that are no longer needed");
            }
            let project = &call.current.project;
            let draft = Draft {
                rule: Judge::draft(project, &call.current.registry, source)?,
                states: States::load(project)?,
            };
            call.resources.keep(draft)
        })
    }

    fn rules(&mut self, draft: DraftHandle) -> wasmtime::Result<Vec<String>> {
        Ok(self.data.resources.get::<Draft>(&draft)?.rule.names.clone())
    }

    fn diagnostics(&mut self, draft: DraftHandle) -> wasmtime::Result<Vec<Diagnostic>> {
        Ok(self
            .data
            .resources
            .get::<Draft>(&draft)?
            .rule
            .diagnostics
            .clone())
    }

    fn judge(&mut self, draft: DraftHandle, path: u32) -> Answer<Verdict> {
        self.serve(|call| {
            let Draft { rule, states } = call.resources.get(&draft)?;
            let path = states
                .as_ref()
                .map(|states| states.path(path as usize))
                .unwrap_or_default();
            if path.is_empty() || path.iter().any(|step| step.looks.is_empty()) {
                refuse!("the last run recorded no such path"; "run the check again");
            }
            rule.judge(&convert::path(&path))
        })
    }

    fn drop(&mut self, draft: DraftHandle) -> wasmtime::Result<()> {
        self.data.resources.release(&draft)
    }
}
