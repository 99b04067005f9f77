//! Long lists, a page at a time.

use scout_sdk::{Value, json};

/// Clients cope badly with results of over 20 KB.
pub const MOST_BYTES: usize = 16_000;

/// Which part of a list to give.
#[derive(Debug, Default, Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
pub struct Paging {
    pub offset: Option<usize>,
    pub limit: Option<usize>,
}

impl Paging {
    /// The items that fit into `budget` bytes, and a note on those left out. At least one item is always given.
    pub fn take<T>(
        self,
        items: impl ExactSizeIterator<Item = T>,
        budget: usize,
        size: impl Fn(&T) -> usize,
    ) -> (Vec<T>, Option<String>) {
        let (total, offset) = (items.len(), self.offset.unwrap_or(0));
        let mut used = 0;
        let mut shown = Vec::new();
        for item in items.skip(offset).take(self.limit.unwrap_or(usize::MAX)) {
            used += size(&item) + 1;
            if used > budget && !shown.is_empty() {
                break;
            }
            shown.push(item);
        }
        let next = offset.saturating_add(shown.len());
        let more = if next < total {
            format!("; pass offset {next} for more")
        } else {
            String::new()
        };
        let note = (shown.len() < total).then(|| {
            format!(
                "{} of {total} shown, from offset {offset}{more}",
                shown.len()
            )
        });
        (shown, note)
    }

    /// Puts one page of `items` under `key`, and says under `omitted` what was left out.
    pub fn put(
        self,
        result: &mut Value,
        key: &str,
        items: impl ExactSizeIterator<Item = Value>,
        budget: usize,
    ) {
        let (shown, note) = self.take(items, budget, |item| item.to_string().len());
        result[key] = json!(shown);
        if let Some(note) = note {
            result["omitted"][key] = json!(note);
        }
    }

    /// A result that is one list.
    pub fn list(self, key: &str, items: impl ExactSizeIterator<Item = Value>) -> Value {
        let mut result = json!({});
        self.put(&mut result, key, items, MOST_BYTES);
        result
    }
}
