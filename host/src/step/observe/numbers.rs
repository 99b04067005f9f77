//! The numbers by which a tab knows its controls.
//!
//! Each document numbers its own elements. The tab's numbers span all of its frames, and none is
//! given twice, so a number from an earlier document is always stale.

use std::collections::HashMap;
use std::sync::Arc;

use scout_browser::Frame;

/// An element, where it can be acted on.
#[derive(Clone)]
pub struct Element {
    pub frame: Frame,
    /// Its number in that frame's document.
    pub number: u32,
}

/// A document, and the number of an element in it.
type LocalNumber = (Arc<str>, u32);

#[derive(Default)]
pub struct Numbers {
    last: u32,
    by_element: HashMap<LocalNumber, u32>,
    elements: HashMap<u32, LocalNumber>,
}

impl Numbers {
    pub fn of(&mut self, document: &Arc<str>, element: u32) -> u32 {
        let entry = self.by_element.entry((document.clone(), element));
        *entry.or_insert_with_key(|local| {
            self.last += 1;
            self.elements.insert(self.last, local.clone());
            self.last
        })
    }

    pub fn is_known(&self, number: u32) -> bool {
        self.elements.contains_key(&number)
    }

    /// Nothing if its document is in none of these frames.
    pub fn locate(&self, number: u32, frames: Vec<Frame>) -> Option<Element> {
        let (document, number) = self.elements.get(&number)?;
        Some(Element {
            frame: frames
                .into_iter()
                .find(|frame| frame.document == **document)?,
            number: *number,
        })
    }

    pub fn keep_only(&mut self, frames: &[Frame]) {
        let is_live = |document: &str| frames.iter().any(|frame| frame.document == document);
        self.by_element.retain(|(document, _), _| is_live(document));
        self.elements.retain(|_, (document, _)| is_live(document));
    }
}
