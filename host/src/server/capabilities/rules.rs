//! The `rules` capability: the project's rules, and trials of drafts.

use miette::Diagnostic;
use scout_plan::states::States;
use wasmtime::component::Resource;

use crate::plugins::bindings::wit::rule_types::{self, Source, Verdict};
use crate::plugins::bindings::wit::rules;
use crate::plugins::{Judge, Rule};
use crate::server::call::{Answer, Host};
use crate::server::resources::Backed;
use crate::store::{runs, states};

/// Each holds the states of a whole run.
const MOST_DRAFTS: usize = 4;

type DraftHandle = Resource<rules::Draft>;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum DraftError {
    #[error("the plugin holds {MOST_DRAFTS} drafts")]
    #[diagnostic(help("drop those that are no longer needed"))]
    TooMany,

    #[error("the last run recorded no such path")]
    #[diagnostic(help("run the check again"))]
    NoSuchPath,
}

pub struct DraftRule {
    rule: Rule,
    /// Those of the last run, if there is one.
    states: Option<States>,
}

impl Backed for rules::Draft {
    type Value = DraftRule;
}

impl rules::Host for Host {
    fn standings(&mut self) -> Answer<Vec<rules::Standing>> {
        self.serve(|call| {
            let judge = Judge::prepare(call.project(), &call.loaded.registry)?;
            let run = runs::last_run(call.project())?;
            let standing = |name: &str| {
                let last = run
                    .iter()
                    .flat_map(|run| &run.rules)
                    .find(|rule| rule.name == name);
                rules::Standing {
                    name: name.into(),
                    triggered: last.is_some_and(|rule| rule.triggered),
                    broken: last.is_some_and(|rule| rule.broken),
                }
            };
            Ok(judge.rule_names_in_order().map(standing).collect())
        })
    }

    fn recorded_paths(&mut self) -> Answer<Option<Vec<Vec<String>>>> {
        self.serve(|call| {
            let Some(states) = states::load(call.project())? else {
                return Ok(None);
            };
            let steps = |index| states.way(index).iter().map(ToString::to_string).collect();
            Ok(Some((0..states.count()).map(steps).collect()))
        })
    }
}

impl rules::HostDraft for Host {
    fn compile(&mut self, source: Source) -> Answer<DraftHandle> {
        self.serve(|call| {
            if call.resources.all::<DraftRule>().count() >= MOST_DRAFTS {
                return Err(DraftError::TooMany.into());
            }
            let draft = DraftRule {
                rule: Rule::draft(call.project(), &call.loaded.registry, source)?,
                states: states::load(call.project())?,
            };
            call.resources.keep(draft)
        })
    }

    fn rules(&mut self, draft: DraftHandle) -> wasmtime::Result<Vec<String>> {
        Ok(self.data.resources.get_or_trap(&draft)?.rule.names.clone())
    }

    fn diagnostics(&mut self, draft: DraftHandle) -> wasmtime::Result<Vec<rule_types::Diagnostic>> {
        Ok(self
            .data
            .resources
            .get_or_trap(&draft)?
            .rule
            .diagnostics
            .clone())
    }

    fn judge(&mut self, draft: DraftHandle, path: u32) -> Answer<Verdict> {
        self.serve(|call| {
            let draft = call.resources.get(&draft)?;
            let path = draft
                .states
                .as_ref()
                .and_then(|states| states.path(path as usize));
            Ok(draft.rule.try_on(&path.ok_or(DraftError::NoSuchPath)?)?)
        })
    }

    fn has_element(&mut self, draft: DraftHandle, id: String) -> wasmtime::Result<bool> {
        let states = &self.data.resources.get_or_trap(&draft)?.states;
        Ok(states
            .as_ref()
            .is_some_and(|states| states.has_element(&id)))
    }

    fn drop(&mut self, draft: DraftHandle) -> wasmtime::Result<()> {
        self.data.resources.release(draft)
    }
}
