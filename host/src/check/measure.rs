//! Records what a check's steps use and how long they take, for its report and for later checks.

use scout_browser::Counting;
use scout_plan::run::Run;

use super::map::Mapping;
use super::run::Purpose;
use crate::store::measurements;
use crate::usage::{FunctionTally, Recorder, resolve};
use crate::walk::Walk;

/// Putting each function down to its step takes time, and serves only `--affected`. So it is done
/// only in a project that has files to be placed, and only if the result will be kept.
pub async fn begin(walk: &Walk, purpose: &Purpose) {
    if !walk.config().script_coverage {
        return;
    }
    let is_kept = !purpose.is_shard() && walk.config().hunt.is_none();
    let files = if is_kept {
        walk.tracer.files().await
    } else {
        None
    };
    let counting = match files {
        Some(files) if files.has_front_end() => Counting::EachTime,
        _ => Counting::Once,
    };
    walk.recorder.get_or_init(|| Recorder::new(counting));
}

/// Gives the run its script coverage, if there is time to read the scripts.
pub async fn finish(mapping: &Mapping<'_>, run: &mut Run) -> Option<FunctionTally> {
    let walk = mapping.walk;
    if run.partial.is_some() {
        return None;
    }
    run.times = walk.times.lock().clone();
    let recorder = walk.recorder.get()?;
    let resolving = resolve(&walk.app, &walk.tracer, recorder);
    let (mut usage, tally) = mapping.limits.run(resolving).await.ok()?;
    run.script = Some(tally.coverage());
    // Steps that were left out must still count as stale next time.
    let is_cut_short = run.is_narrowed() && (run.out_of_time || run.out_of_steps);
    if recorder.counting == Counting::EachTime && !is_cut_short {
        if run.affected.is_some()
            && let Some(mut earlier) = measurements::usage(&walk.app.project)
        {
            if run.is_narrowed() {
                earlier.update(usage);
                usage = earlier;
            } else {
                // Or else the next recheck of the same edit would leave out what this one found.
                usage.side_effects = earlier.side_effects;
            }
        }
        // The run's own files will fail in the same way, and are reported.
        if let Err(error) = measurements::save_usage(&walk.app.project, &usage) {
            tracing::info!("{error}");
        }
    }
    Some(tally)
}
