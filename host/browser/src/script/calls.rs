//! Every function of the page script that the host calls. `element` is an element's number in its
//! document.

use scout_model::evidence::{Clue, Markup};
use scout_model::form::{Field, Form};
use scout_model::mouse::{Motion, ScrollPosition};
use scout_model::step::AxeViolation;
use serde_json::json;

use super::invoke;
use super::macros::script_calls;
use super::types::{
    AdoptedInput, Advance, Aim, Databases, Delivered, Fetched, FileLabel, LinkTarget, Listeners,
    Point, Prepared, Progress, Readiness, ReceivedFile, Scan, Sight, Trial, WebStorage,
};
use crate::error::{BrowserError, Result};
use crate::frame::{Frame, Handle};

script_calls! {
    values {
        /// Reads the document as it is rendered.
        pub fn scan(sight: Sight) -> Scan as "scan";
        /// Keeps the browser from following a link, if a click on it may do nothing else.
        pub fn hold_link(element: u32, listeners: Listeners) -> bool as "holdLink";
        /// Ends that, and gives what the browser would have loaded.
        pub fn release_link() -> Option<LinkTarget> as "releaseLink";
        /// Runs the document towards a horizon. It stops short whenever the app has done
        /// something, because only the host knows whether that started a request.
        pub fn advance(request: &Advance) -> Progress as "advance";
        /// Finds a point at which a click reaches the element, and scrolls if it has to.
        pub fn aim(element: u32) -> Aim as "aim";
        /// Like `aim`. If the element then moves from under the mouse, the page gets no click, and
        /// the host hears `Message::Missed`.
        pub fn aim_and_guard(element: u32) -> Aim as "aimAndGuard";
        /// Scrolls what the element lies in, or else the page.
        pub fn scroll(element: Option<u32>, motion: Motion) -> ScrollPosition as "scroll";
        pub fn set_online(is_online: bool) -> () as "setOnline";
        /// Has the step wait until the document has been rendered once more.
        pub fn expect_frame() -> () as "expectFrame";
        /// Turns a point in the frame that `element` shows into a point in this document.
        pub fn aim_through(element: u32, point: Point) -> Aim as "aimThrough";
        pub fn focus(element: u32) -> () as "focus";
        /// Ends the editing of a field, which is when many forms validate it.
        pub fn blur() -> () as "blur";
        /// Clicks a checkbox or a radio button, which need not be visible.
        pub fn tick(element: u32) -> () as "tick";
        /// Scrolls the element into the viewport, and gives its x, y, width and height there.
        pub fn reveal(element: u32) -> [f64; 4] as "reveal";
        /// Focuses a field and selects its text, or sets its value where no typing could.
        pub fn prepare_field(element: u32, text: &str) -> Prepared as "prepareField";
        /// Replaces all that a code editor holds. False if the element is not the input of one.
        pub fn replace_code(element: u32, text: &str) -> bool as "replaceCode";
        pub fn read_field(element: u32) -> Field as "readField";
        /// The form that the element is in.
        pub fn read_form(element: u32) -> Form as "readForm";
        /// For each trial, the index of the first value that passes the field's own validation.
        pub fn first_valid(trials: &[Trial]) -> Vec<Option<usize>> as "firstValid";
        /// Waits on the real clock for a visible match.
        pub fn wait_for(selector: &str, ms: u64) -> Readiness as "waitFor";
        /// Ends what `expect_files` began.
        pub fn end_delivery() -> Delivered as "endDelivery";
        /// Gives the expected files to the app's open `showOpenFilePicker`.
        pub fn answer_picker() -> () as "answerPicker";
        /// Drops the expected files on the element, where the browser cannot do that.
        pub fn drop_carried(element: u32) -> () as "dropCarried";
        pub(super) fn receive_base64(index: usize, base64: &str) -> () as "receiveChunk";
        pub fn adopt_input(element: u32) -> AdoptedInput as "adoptInput";
        /// Sends or drops a message that a WebSocket has kept back.
        pub(crate) fn release_message(number: u32, is_allowed: bool) -> () as "releaseMessage";

        pub fn read_storage() -> WebStorage as "readStorage";
        pub fn read_databases() -> Databases as "readDatabases";
        /// The origin must have none of them yet.
        pub fn write_databases(databases: &Databases) -> () as "writeDatabases";
        /// Whether the page is blank, or shows that something is loading.
        pub fn is_waiting() -> bool as "isWaiting";
        /// What shows that, on a page that is not blank.
        pub fn find_waiting() -> Option<Clue> as "findWaiting";
        /// Stops the app, and replaces what it has stored.
        pub fn retire(storage: &WebStorage) -> () as "retire";
        /// Runs the project's copy of axe-core.
        pub fn run_axe(source: &str) -> Vec<AxeViolation> as "runAxe";

        pub fn find_element(clue: &Clue) -> Option<u32> as "findElement";
        pub fn read_markup(element: u32) -> Markup as "readMarkup";
        /// Scrolls the element into view, and draws a frame around it.
        pub fn mark_element(element: u32) -> () as "markElement";
        /// Each text and each field's value that the document shows.
        pub fn list_texts() -> Vec<String> as "listTexts";
        /// Draws over those of the texts that were listed last.
        pub fn cover_texts(indices: &[usize]) -> () as "coverTexts";
        pub fn clear_drawings() -> () as "clearDrawings";
        /// Nothing unless a GET succeeds in time, with no more than that many bytes.
        pub fn fetch_text(url: &str, most_bytes: usize) -> Option<Fetched> as "fetchText";
        /// What a page would say, without running or loading anything of it.
        pub fn text_of_html(html: &str) -> String as "textOfHtml";
    }
    handles {
        pub(super) fn element_of(element: u32) as "elementOf";
        /// Prepares for files, and gives the input that they are to be put in. `input` is nothing
        /// for a drop, a paste or a picker.
        pub fn expect_files(input: Option<u32>, labels: &[Option<FileLabel>]) as "expectFiles";
    }
    on_handles {
        pub(super) fn number("Element") -> u32 as "numberOf";
        /// Puts the files whose bytes `receive_chunk` has sent into this input.
        pub fn give_received("HTMLInputElement", files: &[ReceivedFile]) -> () as "giveReceived";
    }
}

/// A call that has no arguments and no result, and that nobody waits for.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "camelCase")]
pub enum Signal {
    BeginStep,
    ContinueStep,
    ForbidLeaving,
    AllowLeaving,
}

impl Frame {
    /// Later commands queue behind the signal, and `on_error` runs before their replies come.
    pub(crate) fn signal(
        &self,
        signal: Signal,
        on_error: impl FnOnce(BrowserError) + Send + 'static,
    ) {
        invoke::call_unawaited(self, signal.into(), on_error);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use strum::VariantNames;

    use super::*;
    use crate::script::typescript::Declarations;

    #[test]
    fn the_scripts_types_are_up_to_date() {
        let mut file = Declarations::new();
        for signal in Signal::VARIANTS {
            file.add_call::<()>(signal, &[]);
        }
        declare_calls(&mut file);
        let expected = file.render();

        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/src/generated/types.ts");
        if std::env::var_os("WRITE_REFERENCE").is_some() {
            std::fs::write(&path, &expected).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == expected,
            "{} is stale; run this test with WRITE_REFERENCE=1",
            path.display()
        );
    }
}
