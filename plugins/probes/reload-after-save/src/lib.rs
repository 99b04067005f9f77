//! Where a page says that it has saved, types something new and then loads the page again.

use scout_sdk::Result;
use scout_sdk::probe::{Input, Phase, Probe, Subject, Trial, Variation};
use scout_signals::announced_saving;

struct ReloadAfterSave;

impl Probe for ReloadAfterSave {
    const NAME: &str = "reload-after-save";
    const PHASE: Phase = Phase::Values;

    fn vary(subject: &Subject) -> Result<Vec<Trial>> {
        if subject.step.is_cut_short() || announced_saving(&subject.step).is_none() {
            return Ok(Vec::new());
        }
        let trial = |input: &Input| {
            let text = other_text(input, &subject.usual_text)?;
            Some(Trial::new("reload", input.given(text)).and(Variation::Reload))
        };
        Ok(subject.inputs.iter().filter_map(trial).collect())
    }
}

/// A text that the field takes, does not hold, and that no other field gets. It is one word in
/// lower case, so that no tidying by the app changes it.
fn other_text(field: &Input, usual: &str) -> Option<String> {
    let letters = field.name.chars().filter(char::is_ascii_alphabetic);
    let own: String = letters.take(6).collect::<String>().to_lowercase();
    let domain = match field.kind.as_str() {
        "text" | "textarea" | "editor" => "",
        "email" => "@example.com",
        _ => return None,
    };
    let texts = ["kept", "held"].map(|word| format!("{usual}{word}{own}{domain}"));
    let fits = |text: &String| {
        field
            .max_length
            .is_none_or(|most| text.len() <= most as usize)
    };
    let mut texts = texts.into_iter().filter(fits);
    texts.find(|text| *text != field.value)
}

scout_sdk::export_probe!(ReloadAfterSave);
