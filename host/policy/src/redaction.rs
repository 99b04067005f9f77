//! Takes secrets out of pages and addresses, and out of bodies and queries whose fields are named like
//! secrets.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use scout_model::control::Control;
use scout_model::outline::Piece;
use scout_model::page::Page;
use serde_json::Value;

use crate::secrets::{REDACTED, Secrets, is_secret_name, is_web_token};
use crate::writes::Body;

/// A shorter value in a body is blanked there, but not looked for elsewhere.
const SHORTEST_LEARNT: usize = 8;

/// A body without its secrets.
pub struct RedactedBody {
    pub text: String,
    /// The values that were taken out, and that are long enough to be recognised elsewhere.
    pub secrets: Vec<String>,
}

/// Redacts the texts of a page, but for those of its controls.
pub fn redact_page(secrets: &Secrets, page: &mut Page) {
    let texts = (page.live.texts.iter_mut())
        .chain(page.live.long_texts.values_mut())
        .chain(&mut page.messages)
        .chain(&mut page.headings)
        .chain(&mut page.exposed)
        .chain(&mut page.overlay)
        .chain(&mut page.live.dev_error)
        .chain([&mut page.title]);
    for text in texts {
        secrets.redact(text);
    }
    for piece in &mut page.live.outline {
        if let Piece::Passage { text, .. } = piece {
            secrets.redact(text);
        }
    }
    secrets.redact_url(&mut page.url);
    for marked in &mut page.marked {
        secrets.redact(&mut marked.name);
        secrets.redact_name(&mut marked.test_id);
    }
    let layout = &mut page.live.layout;
    let runs = layout
        .overflowing_boxes
        .iter_mut()
        .flat_map(|overflowing| &mut overflowing.texts);
    let files = layout.images.iter_mut().flat_map(|image| &mut image.file);
    let widest = layout
        .wide_document
        .iter_mut()
        .flat_map(|document| &mut document.widest);
    for text in runs.map(|run| &mut run.text).chain(files).chain(widest) {
        secrets.redact(text);
    }
}

/// This has to come before the control is named, so that no secret gets into its ID.
pub fn redact_control(secrets: &Secrets, control: &mut Control) {
    let detail = &mut control.detail;
    let options = detail
        .options
        .iter_mut()
        .flat_map(|(label, value)| [label, value]);
    let texts = options
        .chain(&mut detail.value)
        .chain(&mut detail.stem)
        .chain(&mut detail.section)
        .chain([&mut control.name]);
    for text in texts {
        secrets.redact(text);
    }
    for name in control.test_id.iter_mut().chain(&mut detail.handle) {
        secrets.redact_name(name);
    }
    if let Some(href) = &mut detail.href {
        secrets.redact_url(href);
    }
}

/// Blanks the fields of a JSON, XML or form body that are named like secrets. A body without any
/// stays as it is, byte for byte.
pub fn redact_body(body: &str) -> RedactedBody {
    let mut secrets = Vec::new();
    let text = if let Ok(original) = serde_json::from_str::<Value>(body) {
        let mut redacted = original.clone();
        redact_json(&mut redacted, "", &mut secrets);
        // A replayed app sends back secrets that are blanked already. Its body has to be written
        // out as it was when it was recorded, or its digest would differ.
        if secrets.is_empty() && redacted == original {
            body.to_owned()
        } else {
            redacted.to_string()
        }
    } else if body.contains(|letter: char| letter.is_whitespace() || letter == '<') {
        redact_text(body)
    } else {
        redact_form(body)
    };
    secrets.retain(|secret| secret.len() >= SHORTEST_LEARNT);
    RedactedBody { text, secrets }
}

/// The body of a request or an answer as a report may show it. A multipart body becomes a line for
/// each field.
pub fn shown_body(secrets: &Secrets, body: &str) -> String {
    let text = match body.starts_with("--").then(|| Body::read(body)) {
        Some(Body::Parameters(parts)) => {
            let lines = parts.iter().map(|part| {
                let value = blanked(&part.name, &part.value);
                format!("{}={}", part.name, value.as_ref().unwrap_or(&part.value))
            });
            lines.collect::<Vec<_>>().join("\n")
        }
        _ => redact_body(body).text,
    };
    shown_text(secrets, &text)
}

/// The value of an HTTP header as a tool may show it.
pub fn shown_header(secrets: &Secrets, name: &str, value: &str) -> String {
    let name = name.to_lowercase();
    if is_secret_name(&name) || name.contains("cookie") || name.contains("authorization") {
        return REDACTED.into();
    }
    shown_text(secrets, value)
}

/// Prose or code as a report may show it, without the values that are named like secrets there.
pub fn shown_text(secrets: &Secrets, text: &str) -> String {
    static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
        let quoted = r#"(([\w-]+)\\?["']?\s*(?:=>|[:=])\s*\\?["'])[^"'\\]+"#;
        let bare = r"(\b([A-Z][A-Z_]+|[Aa]uthorization|[Cc]ookie)(?:=|: ?| ')(?:Bearer |Basic )?)[^\s']{8,}";
        Regex::new(&format!("{quoted}|{bare}")).expect("the pattern is valid")
    });
    let redact = |found: &Captures| {
        let (whole, [start, name]) = found.extract();
        if is_secret_name(name) {
            format!("{start}{REDACTED}")
        } else {
            whole.to_owned()
        }
    };
    let text = redact_text(&secrets.redacted(text));
    ASSIGNMENT.replace_all(&text, redact).into_owned()
}

/// Blanks the fields of a query or a form body that are named like secrets.
pub fn redact_form(form: &str) -> String {
    let redact = |pair: &str| match pair.split_once('=') {
        Some((name, _)) if is_secret_name(name) => format!("{name}={REDACTED}"),
        _ => pair.to_owned(),
    };
    let pairs: Vec<String> = form.split('&').map(redact).collect();
    pairs.join("&")
}

/// A text that was meant as one URL, without its password. It need not be a valid one: a `/` or a
/// `#` in the password is a common reason why it is not.
pub fn without_password(address: &str) -> String {
    let start = address.find("://").map_or(0, |at| at + "://".len());
    let (scheme, rest) = address.split_at(start);
    if let Some((credentials, place)) = rest.rsplit_once('@')
        && let Some((user, _password)) = credentials.split_once(':')
    {
        return format!("{scheme}{user}:{REDACTED}@{place}");
    }
    address.to_owned()
}

/// `name` is that of the field that holds the value.
fn redact_json(value: &mut Value, name: &str, secrets: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                redact_json(field, name, secrets);
            }
        }
        Value::Array(items) => {
            for item in items {
                redact_json(item, name, secrets);
            }
        }
        Value::String(text) => match blanked(name, text) {
            Some(blank) => secrets.push(std::mem::replace(text, blank)),
            None => *text = redact_text(text),
        },
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// What stands in for a string that is a secret as a whole.
fn blanked(name: &str, text: &str) -> Option<String> {
    // Apps read the claims of a JSON Web Token, and it is of no use without its signature.
    if let Some((claims, _signature)) = text.rsplit_once('.')
        && is_web_token(text)
    {
        return Some(format!("{claims}.{REDACTED}"));
    }
    // `"token_type": "Bearer"` is named like a secret, and apps depend on it.
    let is_secret = is_secret_name(name) && !["", "Bearer", "bearer"].contains(&text);
    is_secret.then(|| REDACTED.into())
}

/// Blanks the parameters of any URL in the text, and the content of XML elements.
fn redact_text(text: &str) -> String {
    static NAMED_VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let parameter = r#"([?&;#]([\w-]+)=)[^&\s"'<>]+"#;
        let element = r"(<(?:\w+:)?([\w-]+)>)[^<]+";
        Regex::new(&format!("{parameter}|{element}")).expect("the pattern is valid")
    });
    let redact = |found: &Captures| {
        let (whole, [start, name]) = found.extract();
        if is_secret_name(name) {
            format!("{start}{REDACTED}")
        } else {
            whole.to_owned()
        }
    };
    NAMED_VALUE.replace_all(text, redact).into_owned()
}
