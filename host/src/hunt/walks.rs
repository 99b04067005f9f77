//! The walks phase: takes the actions that a roamer chooses, one after another in one tab.

use std::sync::Arc;

use scout_model::action::Action;
use scout_model::error::Result;
use scout_plan::hunt::Roam;
use scout_plan::position::Position;
use scout_plan::summary::StepSummary;

use super::catches::Catches;
use super::shrink::Case;
use crate::walk::{Errand, StepPath, Walker};

/// Gives the position at which the walk ended. It ends at its first new defect.
pub async fn roam(
    walker: &mut Walker,
    mut roam: Roam<'_>,
    catches: &Catches<'_>,
) -> Result<Position> {
    walker.begin_roaming();
    let mut position = Position::start(roam.context.clone());
    let mut path = StepPath::default();
    let mut next = Some(Action::load(&roam.url));
    while let Some(action) = next {
        let judged = match walker.step_on(&path, &action, None).await {
            Ok(judged) if !judged.defects().any(|defect| catches.is_new(defect)) => judged,
            // A control may be gone by the time of its click, or the history at its end.
            Err(error) if error.is_only_about_action() => break,
            Ok(_) | Err(_) => {
                let outcome = walker.take_for(Errand::Sequence, &path, &action).await?;
                let case = Case {
                    context: roam.context.clone(),
                    path,
                    action,
                    probe: None,
                };
                catches.take_in(walker, &case, &outcome).await;
                break;
            }
        };
        position.steps.push(Arc::new(StepSummary::of(&judged.step)));
        path.steps.push(judged.step);
        if walker.asks_to_sign_in(path.page()) {
            // Arriving signs in again if that is needed.
            walker.arrive(&[Action::load(&roam.url)]).await?;
            break;
        }
        next = roam.roamer.next(&position);
    }
    let glimpsed = walker.glimpsed_besides(&[]).await?;
    catches.note_glimpses(&Action::load(&roam.url), &glimpsed);
    Ok(position)
}
