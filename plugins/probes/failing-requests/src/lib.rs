//! Has each of a step's calls fail, come back empty, and come late.

use scout_sdk::observation::{Request, Step};
use scout_sdk::probe::{Answer, Phase, Probe, Subject, Trial};
use scout_sdk::{Result, Value};
use scout_signals::{FAULT, FAULT_ON_BUSY_PAGE, collects_metrics};

/// Long enough for an app's own short timers to come first.
const LATE_MS: u32 = 800;
/// Beside an empty list, these are zero.
const COUNTS: [&str; 5] = ["count", "total", "totalCount", "total_count", "totalItems"];

struct FailingRequests;

impl Probe for FailingRequests {
    const NAME: &str = "failing-requests";
    const PHASE: Phase = Phase::Faults;

    fn vary(Subject { step, .. }: &Subject) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        if has_thrown(step) {
            return Ok(trials);
        }
        let is_busy = step.waiting_text().or(step.waiting_selector()).is_some();
        let name = if is_busy { FAULT_ON_BUSY_PAGE } else { FAULT };
        for call in step.caused_requests().filter(|one| is_needed_call(one)) {
            for (answer, rank) in answers_for(call).into_iter().zip(0..) {
                trials.push(Trial::new(name, call.answered(answer)).ranked(rank));
            }
        }
        Ok(trials)
    }
}

/// What a step throws anyway would be put down to the fault.
fn has_thrown(step: &Step) -> bool {
    let mut entries = step.console.iter();
    !step.is_cut_short() && entries.any(|entry| matches!(&*entry.kind, "exception" | "rejection"))
}

/// A write that was held can be failed too, since a made-up answer sends nothing.
fn is_needed_call(request: &Request) -> bool {
    let has_worked = request.status.is_some() && !request.failed();
    let was_held = request.blocked.as_deref() == Some("write");
    matches!(request.kind.as_str(), "fetch" | "xhr")
        && request.own_origin
        && (has_worked || was_held)
        && !collects_metrics(&request.route)
}

fn answers_for(call: &Request) -> Vec<Answer> {
    let mut answers = vec![
        Answer::made_up(500, r#"{"error":"Internal Server Error"}"#),
        Answer::Broken,
    ];
    // A page may rightly take any 200 for the success of a write.
    if !call.write && call.blocked.is_none() {
        if let Some(usual) = call.answer()
            && let Some(empty) = without_rows(&usual)
        {
            answers.insert(1, Answer::made_up(200, empty.to_string()));
        }
        answers.push(Answer::made_up(200, ""));
    }
    if call.blocked.is_none() {
        answers.push(Answer::Late(LATE_MS));
    }
    answers
}

/// A list's answer as it would be with no rows. A record, or a bundle of several lists, has none.
fn without_rows(answer: &Value) -> Option<Value> {
    if let Some(rows) = answer.as_array() {
        return (!rows.is_empty()).then(|| Value::Array(Vec::new()));
    }
    let fields = answer
        .as_object()
        .filter(|fields| !fields.contains_key("id"))?;
    let mut lists = fields
        .iter()
        .filter_map(|(name, value)| Some((name, without_rows(value)?)));
    let (Some((name, empty)), None) = (lists.next(), lists.next()) else {
        return None;
    };
    let mut emptied = answer.clone();
    emptied[name] = empty;
    for count in COUNTS.into_iter().filter(|name| answer[name].is_number()) {
        emptied[count] = 0.into();
    }
    Some(emptied)
}

scout_sdk::export_probe!(FailingRequests);
