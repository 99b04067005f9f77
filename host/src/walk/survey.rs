//! Builds the graph from what the walkers report, and decides what they do next.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::moves::in_cheapest_order;
use super::share::Share;
use super::{Spot, Taken, moves_for};
use crate::graph::run::{Run, Uncovered};
use crate::graph::states::Recorder;
use crate::graph::{Edge, Graph, KnownControl, Reason, Safety, Screen};
use crate::model::finding::consolidate;
use crate::model::page::{Control, Flags};
use crate::model::step::{Look, Move, Request, Step, Verb};
use crate::project::config::Config;

/// A large screen is shared among workers in jobs of this size, whatever their number.
const MOVES_PER_JOB: usize = 8;
/// How many actions deep the controls of one screen can lie: a tab, an accordion in it, a menu in that.
const DEEPEST_REVEAL: usize = 3;

pub struct Job {
    pub spot: Spot,
    pub moves: Vec<Move>,
    pub photograph: bool,
    /// The spot's step among the recorded states.
    state: Option<usize>,
}

type Key = (String, String);

/// A walk that has ended, before the rules have reviewed it.
pub struct Walked {
    pub run: Run,
    pub states: Recorder,
    /// The names of rules.
    pub(super) triggered: HashSet<String>,
    pub(super) broken: HashSet<String>,
}

pub struct Survey<'a> {
    config: &'a Config,
    share: Option<&'a Share>,
    /// By ID and context.
    screens: BTreeMap<Key, Screen>,
    /// Where each control of the navigation, header and footer was first seen, by context and family.
    shell: HashMap<Key, Key>,
    /// The controls that something covered, by screen and context.
    covered: BTreeMap<Key, BTreeSet<String>>,
    /// Spots at which controls of the same screen went away, as a banner's do when it is dismissed.
    uncovering: BTreeMap<Key, (Spot, usize)>,
    next: Vec<Job>,
    planned: u32,
    triggered: HashSet<String>,
    broken: HashSet<String>,
    states: Recorder,
    run: Run,
}

impl<'a> Survey<'a> {
    /// `starts` are the entry and the seeds.
    pub fn new(config: &'a Config, starts: &[String], share: Option<&'a Share>) -> Self {
        let loads = config
            .personas()
            .into_iter()
            .map(Arc::new)
            .flat_map(|persona| {
                let job = move |target| Job {
                    spot: Spot::start(persona.clone()),
                    moves: vec![Move::new(Verb::Load, target)],
                    photograph: false,
                    state: None,
                };
                starts.iter().map(job)
            });
        let (screens, shell, covered, uncovering, triggered, broken, states) = Default::default();
        let run = Run {
            graph: Graph {
                depth: config.depth,
                ..Graph::default()
            },
            ..Run::default()
        };
        Self {
            config,
            share,
            screens,
            shell,
            covered,
            uncovering,
            next: loads.collect(),
            planned: 0,
            triggered,
            broken,
            states,
            run,
        }
    }

    pub fn planned(&self) -> u32 {
        self.planned
    }

    pub fn screen_count(&self) -> u32 {
        self.screens.len() as u32
    }

    pub fn next_round(&mut self) -> Vec<Job> {
        for (key, (spot, state)) in std::mem::take(&mut self.uncovering) {
            let Some(covered) = self.covered.remove(&key) else {
                continue;
            };
            self.screens
                .entry(key)
                .or_default()
                .controls
                .retain(|control| {
                    !covered.contains(&control.id)
                        || spot.page().control_by_id(&control.id).is_none()
                });
            self.shell.retain(|_, (_, id)| !covered.contains(id));
            self.discover(&spot, state);
        }
        std::mem::take(&mut self.next)
    }

    /// `result_of` is asked for each of the job's moves in turn, and has nothing for one that was never tried.
    pub fn absorb(&mut self, job: &Job, mut result_of: impl FnMut(&Move) -> Option<Taken>) {
        for action in &job.moves {
            let Some(taken) = result_of(action) else {
                self.skip(&job.spot, action, Reason::Budget);
                continue;
            };
            self.run
                .findings
                .extend(taken.findings(self.config, &job.spot, action));
            self.broken.extend(
                taken
                    .defects
                    .iter()
                    .filter_map(|(defect, _)| defect.rule.clone()),
            );
            self.triggered.extend(taken.triggered);
            let place = self
                .config
                .place(&job.spot.persona.name, action.to_string());
            self.run
                .flaky
                .extend(taken.flaky.map(|what| format!("{place} ({what})")));
            match (taken.step, taken.failure) {
                (Some(step), _) => self.absorb_step(job, step),
                (None, Some(failure)) if !job.spot.is_placed() => self.run.notes.push(format!(
                    "{place} failed: {}",
                    failure.lines().next().unwrap_or_default()
                )),
                (None, _) if taken.ends_sign_in => {
                    self.skip(&job.spot, action, Reason::Destructive)
                }
                (None, failure) => {
                    tracing::info!("{place} was not walked: {}", failure.unwrap_or_default());
                    self.skip(&job.spot, action, Reason::NotFound);
                }
            }
        }
    }

    /// Goes through every round with no browser.
    pub fn answer_all(&mut self, mut result_of: impl FnMut(&Spot, &Move) -> Option<Taken>) {
        while let jobs @ [_, ..] = &self.next_round()[..] {
            jobs.iter()
                .for_each(|job| self.absorb(job, |action| result_of(&job.spot, action)));
        }
    }

    fn absorb_step(&mut self, job: &Job, step: Arc<Step>) {
        let (spot, state) = (
            job.spot.after(step.clone()),
            self.states.add(job.state, &step),
        );
        if !job.spot.is_placed() {
            if self.run.graph.entry.is_empty() {
                self.run.graph.entry.clone_from(&step.page().screen);
            }
            return if step.setup_failure.is_none() {
                self.discover(&spot, state)
            };
        }
        self.run.steps += 1;
        let (from, to) = (job.spot.page(), step.page());
        let key = (from.screen.clone(), step.context.clone());
        if step.has_effect("covered") {
            self.covered
                .entry(key)
                .or_default()
                .insert(step.action.target.clone());
            return self.skip(&job.spot, &step.action, Reason::NotFound);
        }
        if !step.settled {
            self.run.notes.push(format!(
                "{} → {}: the page was still busy after 4 s, and was judged as it was",
                from.screen, step.action
            ));
        }
        self.run.graph.edges.push(edge(&from.screen, &step));
        if to.screen == from.screen && to.control_by_id(&step.action.target).is_none() {
            self.uncovering.entry(key).or_insert((spot.clone(), state));
        }
        self.discover(&spot, state);
        // Suggestions show while typing and are gone after Enter, so they lie behind the typing alone.
        if let (Some(page), Verb::Fill | Verb::Submit) = (&step.midway, step.action.verb) {
            let verb = if step.action.verb == Verb::Fill {
                Verb::Type
            } else {
                Verb::Complete
            };
            let looks = vec![Look {
                after_ms: crate::step::FIRST_LOOK_MS,
                page: page.clone(),
            }];
            let typed = Step {
                action: Move {
                    verb,
                    ..step.action.clone()
                },
                looks,
                context: step.context.clone(),
                control: step.control.clone(),
                ..Step::default()
            };
            if !self
                .screens
                .contains_key(&(page.screen.clone(), step.context.clone()))
            {
                self.run.graph.edges.push(edge(&from.screen, &typed));
            }
            self.discover(&job.spot.after(Arc::new(typed)), state);
        }
    }

    fn skip(&mut self, spot: &Spot, action: &Move, reason: Reason) {
        let screen = spot
            .is_placed()
            .then(|| {
                self.screens
                    .get_mut(&(spot.page().screen.clone(), spot.persona.name.clone()))
            })
            .flatten();
        screen
            .into_iter()
            .flat_map(|screen| &mut screen.controls)
            .filter(|control| control.id == action.target)
            .for_each(|control| control.skipped = Some(reason));
    }

    /// Notes the controls at a spot that its screen does not have yet, and plans to walk them.
    fn discover(&mut self, spot: &Spot, state: usize) {
        let (config, share, page) = (self.config, self.share, spot.page());
        let key = (page.screen.clone(), spot.persona.name.clone());
        let is_new = !self.screens.contains_key(&key);
        let screen = self.screens.entry(key.clone()).or_insert_with(|| Screen {
            id: key.0.clone(),
            context: key.1.clone(),
            title: page.title.clone(),
            way: spot.way.clone(),
            controls: Vec::new(),
        });
        let stay = spot
            .path
            .iter()
            .rev()
            .take_while(|step| step.page().screen == page.screen)
            .count();
        let (arrival, reveals) = (spot.way.len() - stay, stay - 1);
        let is_in_reach = arrival <= config.depth as usize && reveals <= DEEPEST_REVEAL;
        if !is_new && !is_in_reach && reveals == 0 {
            return;
        }
        let behind = spot
            .way
            .strip_prefix(&screen.way[..])
            .filter(|rest| rest.len() == reveals)
            .unwrap_or(&spot.way);
        // A form is submitted only as it loaded, plus Scout's values.
        let touched = spot.path[arrival + 1..]
            .iter()
            .filter(|step| step.action.verb != Verb::Complete)
            .filter_map(|step| step.control.as_ref());
        let has_changed_form = touched
            .into_iter()
            .any(|control| control.is(Flags::FIELD) && control.detail.form.is_some());

        let mut families: HashMap<String, usize> = screen
            .controls
            .iter()
            .enumerate()
            .map(|(index, known)| (known.family.clone(), index))
            .collect();
        let mut moves = Vec::new();
        for control in page
            .controls
            .iter()
            .filter(|control| !control.is(Flags::BEHIND))
        {
            let known = families.get(&control.family).copied();
            let stands_in = |skipped| {
                !matches!(skipped, Some(Reason::Disabled | Reason::NewTab))
                    && (skipped != Some(Reason::Destructive) || control.detail.leads_to.is_none())
            };
            let plan = match known.map(|index| &screen.controls[index]) {
                Some(known)
                    if stands_in(known.skipped)
                        || control.is(Flags::DISABLED | Flags::NEW_TAB | Flags::DESTRUCTIVE) =>
                {
                    self.run
                        .repeats
                        .extend((is_new && known.id != control.id).then(|| Uncovered {
                            reason: Reason::Repeat,
                            screen: key.0.clone(),
                            element: control.id.clone(),
                        }));
                    continue;
                }
                _ => moves_for(control, page, config, &spot.persona),
            };
            let shell_key = control
                .is(Flags::SHELL)
                .then(|| (key.1.clone(), control.family.clone()));
            let plan = match plan {
                Ok(_)
                    if shell_key
                        .as_ref()
                        .is_some_and(|shell_key| self.shell.contains_key(shell_key)) =>
                {
                    Err(Reason::Repeat)
                }
                Ok(plan)
                    if has_changed_form
                        && plan[0].verb == Verb::Submit
                        && is_record(control, spot) =>
                {
                    Err(Reason::Input)
                }
                Ok(_) if !is_in_reach => Err(Reason::Budget),
                Ok(plan) if self.planned + plan.len() as u32 > config.max_steps => {
                    self.run.out_of_steps = true;
                    Err(Reason::Budget)
                }
                plan => plan,
            };
            if plan.is_ok() {
                self.shell.extend(
                    shell_key.map(|shell_key| (shell_key, (key.0.clone(), control.id.clone()))),
                );
            }
            let is_ours =
                |plan: &Vec<Move>| share.is_none_or(|share| share.walks(&key.0, &key.1, plan));
            let plan = plan.and_then(|plan| Some(plan).filter(is_ours).ok_or(Reason::Budget));
            let Control {
                id,
                role,
                name,
                family,
                ..
            } = control.clone();
            let (bounds, row, skipped) = (
                control.detail.bounds,
                control.is(Flags::ROW),
                plan.as_ref().err().copied(),
            );
            let record = KnownControl {
                id,
                role,
                name,
                family,
                bounds,
                row,
                behind: behind.to_vec(),
                skipped,
                leads_to: None,
            };
            match known {
                Some(index) => screen.controls[index] = record,
                None => {
                    families.insert(control.family.clone(), screen.controls.len());
                    screen.controls.push(record);
                }
            }
            if let Ok(plan) = plan {
                self.planned += plan.len() as u32;
                moves.extend(plan);
            }
        }
        let photograph =
            is_new && config.screenshots && share.is_none_or(|share| share.covers(&key.0, &key.1));
        let batches = moves
            .chunks(MOVES_PER_JOB)
            .chain((photograph && moves.is_empty()).then_some(&[][..]));
        let job = |(index, moves): (usize, &[Move])| Job {
            spot: spot.clone(),
            moves: in_cheapest_order(moves, page),
            photograph: photograph && index == 0,
            state: Some(state),
        };
        self.next.extend(batches.enumerate().map(job));
    }

    pub fn finish(mut self, partial: Option<String>) -> Walked {
        for job in std::mem::take(&mut self.next) {
            self.absorb(&job, |_| None);
        }
        let Self {
            screens,
            shell,
            mut run,
            states,
            triggered,
            broken,
            ..
        } = self;
        run.graph.screens = screens.into_values().collect();
        run.graph.sort();
        link_shared_controls(&mut run.graph, &shell);
        run.findings = consolidate(run.findings);
        run.repeats.sort();
        run.repeats.dedup();
        run.partial = partial;
        Walked {
            run,
            states,
            triggered,
            broken,
        }
    }
}

/// Whether the control's form came with text in it, and so may hold an existing record.
fn is_record(control: &Control, spot: &Spot) -> bool {
    let mut fields = spot
        .page()
        .controls
        .iter()
        .filter(|field| field.detail.form == control.detail.form && field.is(Flags::TEXT));
    fields.clone().next().is_none()
        || fields.any(|field| {
            field
                .detail
                .value
                .as_deref()
                .is_some_and(|value| !value.is_empty())
        })
}

fn edge(from: &str, step: &Step) -> Edge {
    let calls = step
        .caused_requests()
        .filter(|request| request.is_api() || request.write);
    let api: BTreeSet<String> = calls
        .map(|request| format!("{} {}", request.method, request.route))
        .collect();
    let deletes = step.caused_requests().any(Request::deletes);
    let safety = match step
        .control
        .as_ref()
        .is_some_and(|control| control.is(Flags::DESTRUCTIVE))
        || deletes
    {
        true => Safety::Destructive,
        false if step.wrote() => Safety::Mutating,
        false => Safety::Safe,
    };
    let (to, delayed) = (
        step.page().screen.clone(),
        step.looks[0].page.screen != step.page().screen,
    );
    Edge {
        from: from.into(),
        context: step.context.clone(),
        action: step.action.clone(),
        to,
        api: api.into_iter().collect(),
        delayed,
        safety,
    }
}

/// A link of the shared navigation leads from every screen to where it led from the first.
fn link_shared_controls(graph: &mut Graph, shell: &HashMap<Key, Key>) {
    let led_to = |(key, (screen, id)): (&Key, &Key)| {
        let edge = graph.edge(screen, &key.0, &Move::new(Verb::Click, id))?;
        let is_link = key.1.starts_with("link→") || (edge.to != *screen && !edge.to.contains(" ["));
        is_link.then(|| (key.clone(), edge.to.clone()))
    };
    let targets: HashMap<Key, String> = shell.iter().filter_map(led_to).collect();
    for Screen {
        context, controls, ..
    } in &mut graph.screens
    {
        for control in controls
            .iter_mut()
            .filter(|control| control.skipped == Some(Reason::Repeat))
        {
            control.leads_to = targets
                .get(&(context.clone(), control.family.clone()))
                .cloned();
        }
    }
}
