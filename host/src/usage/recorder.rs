//! Keeps what the browser says has run in each step.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::SystemTime;

use parking_lot::Mutex;
use scout_browser::{Counting, ScriptRun};
use scout_model::action::Action;
use scout_model::id::ScreenId;
use scout_model::network::ResourceKind;
use scout_model::step::Step;
use scout_plan::journal::EntryKey;
use scout_policy::source_names::is_dependency;

use crate::evidence::{Span, Visitor};

pub struct Recorder {
    /// Only functions that are reported each time can be put down to steps.
    pub counting: Counting,
    /// The steps may have missed what was saved after this.
    pub(super) started: SystemTime,
    record: Mutex<Record>,
}

#[derive(Default)]
pub(super) struct Record {
    pub scripts: Vec<ScriptRecord>,
    script_indices: HashMap<String, usize>,
    /// What the app was asked for as scripts, as requests have it. Nothing else may be asked for again.
    pub served: BTreeSet<String>,
    pub steps: BTreeMap<EntryKey, StepRecord>,
}

pub(super) struct ScriptRecord {
    pub url: String,
    pub visitor: Visitor,
    pub functions: Vec<Span>,
    function_indices: HashMap<Span, u32>,
    /// Indices into `functions`.
    pub ran: HashSet<u32>,
}

/// Of all tries at one action.
#[derive(Default)]
pub(super) struct StepRecord {
    pub to: ScreenId,
    pub new_document: bool,
    /// The functions that ran, by their script. Both are indices.
    pub ran: BTreeMap<usize, HashSet<u32>>,
    pub loaded: BTreeSet<usize>,
    pub sheets: BTreeSet<String>,
    pub page: String,
}

impl Recorder {
    pub fn new(counting: Counting) -> Self {
        Self {
            counting,
            started: SystemTime::now(),
            record: Mutex::default(),
        }
    }

    pub fn note_requests(&self, step: &Step) {
        let requests = step.activity.requests.iter();
        let scripts =
            requests.filter(|request| request.kind == ResourceKind::Script && request.own_origin);
        self.record
            .lock()
            .served
            .extend(scripts.map(|request| request.url.clone()));
    }

    /// Without a step, they count only towards the coverage.
    pub fn note(&self, visitor: &Visitor, scripts: Vec<ScriptRun>, step: Option<&Step>) {
        let record = &mut *self.record.lock();
        let mut unclaimed = StepRecord::default();
        let scripts = scripts
            .into_iter()
            .filter(|script| !is_dependency(&script.url));
        let scripts: Vec<_> = scripts
            .map(|run| (record.script_index(visitor, &run.url), run))
            .collect();
        let of_step = match step {
            Some(step) => step_record(&mut record.steps, step),
            None => &mut unclaimed,
        };
        for (index, run) in scripts {
            let ran = record.scripts[index].absorb(&run);
            of_step.ran.entry(index).or_default().extend(ran);
            if run.was_loaded {
                of_step.loaded.insert(index);
            }
        }
    }

    pub(super) fn take(&self) -> Record {
        std::mem::take(&mut self.record.lock())
    }
}

impl Record {
    fn script_index(&mut self, visitor: &Visitor, url: &str) -> usize {
        *self.script_indices.entry(url.into()).or_insert_with(|| {
            self.scripts.push(ScriptRecord {
                url: url.into(),
                visitor: visitor.clone(),
                functions: Vec::new(),
                function_indices: HashMap::new(),
                ran: HashSet::new(),
            });
            self.scripts.len() - 1
        })
    }
}

impl ScriptRecord {
    /// Gives the indices of the functions that ran this time.
    fn absorb(&mut self, run: &ScriptRun) -> Vec<u32> {
        let mut ran = Vec::new();
        for function in &run.functions {
            let span = Span {
                start: function.start,
                end: function.end,
            };
            let index = *self.function_indices.entry(span).or_insert_with(|| {
                self.functions.push(span);
                self.functions.len() as u32 - 1
            });
            if function.has_run {
                ran.push(index);
            }
        }
        self.ran.extend(&ran);
        ran
    }
}

fn step_record<'a>(
    steps: &'a mut BTreeMap<EntryKey, StepRecord>,
    step: &Step,
) -> &'a mut StepRecord {
    let before = step
        .before
        .as_ref()
        .filter(|_| !matches!(step.action, Action::Load { .. }));
    let key = EntryKey {
        context: step.context.clone(),
        screen: before.map(|page| page.screen.clone()),
        action: step.action.key(),
    };
    let page = step.page();
    // The first try is the plain one, and a probe may end elsewhere.
    let record = steps.entry(key).or_insert_with(|| StepRecord {
        to: page.screen.clone(),
        new_document: before.is_none() || step.has_new_document(),
        page: page.url.clone(),
        ..StepRecord::default()
    });
    record.sheets.extend(page.live.sheets.iter().cloned());
    record
}
