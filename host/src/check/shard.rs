//! Walks one shard of a check, and stores its journal.

use miette::Diagnostic;
use scout_model::error::Result;
use scout_plan::journal::Journal;
use scout_plan::map::MapResult;
use scout_plan::shard::{Shard, ShardScope};
use scout_policy::NetworkMode;

use super::flows::FlowResults;
use super::map::Mapping;
use super::measure;
use super::shard_file::{Header, NoBaseline, Origin, Settings, ShardFile};
use crate::store::measurements;
use crate::walk::Records;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("a shard cannot record, since it would leave out what the others see")]
#[diagnostic(help("record without --shard"))]
struct ShardCannotRecord;

pub async fn map_shard(
    mapping: &Mapping<'_>,
    shard: Shard,
    flows: &FlowResults,
) -> Result<MapResult> {
    let walk = mapping.walk;
    let config = walk.config();
    if config.network == NetworkMode::Record {
        return Err(ShardCannotRecord.into());
    }
    let baseline = walk.baseline.as_deref().ok_or(NoBaseline)?;
    let scope = ShardScope::new(
        &baseline.graph,
        shard,
        &measurements::times(&walk.app.project)?,
    );

    let mut journal = Journal::default();
    let mut map = mapping
        .run(Some(&scope), Records::in_journal(&mut journal))
        .await?;
    if map.run.partial.is_none() && !scope.was_reached(&map.run.graph) {
        journal = Journal::default();
        walk.forget_showings();
        map = mapping.run(None, Records::in_journal(&mut journal)).await?;
        let note = "The baseline's way to one of this shard's screens has changed, so it walked \
                    everything";
        map.run.notes.push(note.into());
    }
    map.run.shard = Some(shard);
    let functions = measure::finish(mapping, &mut map.run).await;

    let header = Header {
        shard,
        partial: map.run.partial.clone(),
        settings: Settings::of(config, walk.app.setup.addresses.stored_starts()),
        origin: Origin::of(&walk.app.project, &walk.judge, baseline)?,
        writes: map.run.writes.clone(),
        flows: flows.clone(),
        unsent_forms: walk.forms.unsent(),
        functions,
    };
    ShardFile { header, journal }.save(&walk.app.project)?;
    Ok(map)
}
