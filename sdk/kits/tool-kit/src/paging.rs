//! Gives an agent a long list one portion at a time.

use scout_sdk::{Value, json};

/// The size that a result aims at. Clients cope badly with results of over 20 KB.
pub const MOST_BYTES: usize = 16_000;

/// Which part of a list to give.
#[derive(Debug, Default, Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
pub struct Paging {
    pub offset: Option<usize>,
    pub limit: Option<usize>,
}

/// The part of a list that one result holds.
pub struct Portion<T> {
    pub items: Vec<T>,
    /// If items were left out, a note that says how many and how to get the next ones.
    pub omitted: Option<String>,
}

impl Paging {
    /// Takes the items that fit into `budget` bytes. The first one is taken however large it is.
    pub fn take<T>(
        self,
        items: impl ExactSizeIterator<Item = T>,
        budget: usize,
        size_of: impl Fn(&T) -> usize,
    ) -> Portion<T> {
        let total = items.len();
        let offset = self.offset.unwrap_or(0);
        let limit = self.limit.unwrap_or(usize::MAX);
        let mut used = 0;
        let mut shown = Vec::new();
        for item in items.skip(offset).take(limit) {
            // The extra byte is for the separator.
            used += size_of(&item) + 1;
            if used > budget && !shown.is_empty() {
                break;
            }
            shown.push(item);
        }
        Portion {
            omitted: omission_note(shown.len(), offset, total),
            items: shown,
        }
    }

    /// Puts one portion of `items` under `key`, and says under `omitted` what was left out.
    pub fn put(
        self,
        result: &mut Value,
        key: &str,
        items: impl ExactSizeIterator<Item = Value>,
        budget: usize,
    ) {
        let portion = self.take(items, budget, |item| item.to_string().len());
        result[key] = Value::Array(portion.items);
        if let Some(omitted) = portion.omitted {
            result["omitted"][key] = json!(omitted);
        }
    }

    /// Makes a result that holds nothing but one list.
    pub fn list(self, key: &str, items: impl ExactSizeIterator<Item = Value>) -> Value {
        let mut result = json!({});
        self.put(&mut result, key, items, MOST_BYTES);
        result
    }
}

fn omission_note(shown: usize, offset: usize, total: usize) -> Option<String> {
    if shown == total {
        return None;
    }
    let mut note = format!("{shown} of {total} shown, from offset {offset}");
    let next = offset.saturating_add(shown);
    if next < total {
        note += &format!("; pass offset {next} for more");
    }
    Some(note)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_portion_keeps_to_the_offset_limit_and_budget() {
        let one_shown = "1 of 3 shown, from offset 0; pass offset 1 for more";
        let two_shown = "2 of 3 shown, from offset 0; pass offset 2 for more";
        for (offset, limit, budget, items, omitted) in [
            (None, None, 6, "abc", None),
            (None, None, 5, "ab", Some(two_shown)),
            (None, None, 0, "a", Some(one_shown)),
            (None, Some(1), 6, "a", Some(one_shown)),
            (Some(1), None, 6, "bc", Some("2 of 3 shown, from offset 1")),
            (Some(9), None, 6, "", Some("0 of 3 shown, from offset 9")),
        ] {
            let paging = Paging { offset, limit };
            let portion = paging.take(["a", "b", "c"].into_iter(), budget, |item| item.len());
            assert_eq!(portion.items.concat(), items);
            assert_eq!(portion.omitted.as_deref(), omitted);
        }
    }
}
