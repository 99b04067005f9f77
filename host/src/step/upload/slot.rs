//! Somewhere on a page that files can be handed to.

use scout_browser::{Chooser, Tab};
use scout_model::control::{Control, Flag};
use scout_model::upload::{Delivery, FileInput};

use crate::step::error::Result;
use crate::step::observe::Element;

#[derive(Clone)]
pub struct Slot {
    pub input: FileInput,
    pub(in crate::step) via: Delivery,
    /// The input, drop zone or editor. A picker has only a frame.
    pub(super) element: Element,
    /// The control that stands for it, unless it is just one of a form's fields.
    pub(in crate::step) control: Option<Control>,
}

impl Slot {
    /// A file input, or a control to drop files on or to paste them into.
    pub(in crate::step) fn of_control(element: Element, control: &Control, via: Delivery) -> Self {
        let input = FileInput {
            name: control.name.clone(),
            accept: control.detail.accept.clone(),
            multiple: control.is(Flag::Multiple) || via != Delivery::Input,
            directory: control.is(Flag::Directory),
        };
        Self {
            input,
            via,
            element,
            control: Some(control.clone()),
        }
    }

    pub(in crate::step) async fn of_form_field(element: Element) -> Result<Self> {
        Ok(Self {
            input: element.frame.adopt_input(element.number).await?.input,
            via: Delivery::Input,
            element,
            control: None,
        })
    }

    /// The chooser or picker that a click on a control has opened, if it opened one.
    pub(in crate::step) async fn of_open_chooser(
        tab: &Tab,
        opener: &Control,
    ) -> Result<Option<Self>> {
        let (via, element, mut input) = match tab.take_chooser() {
            None => return Ok(None),
            Some(Chooser::Input { frame, node }) => {
                let adopted = frame.adopt_node(node).await?;
                let number = adopted.element;
                (Delivery::Chooser, Element { frame, number }, adopted.input)
            }
            Some(Chooser::Picker { frame, input }) => {
                (Delivery::Picker, Element { frame, number: 0 }, input)
            }
        };
        if input.name.is_empty() {
            input.name.clone_from(&opener.name);
        }
        Ok(Some(Self {
            input,
            via,
            element,
            control: Some(opener.clone()),
        }))
    }

    /// The number of the file input that takes the files, if one does.
    pub(super) fn file_input(&self) -> Option<u32> {
        matches!(self.via, Delivery::Input | Delivery::Chooser).then_some(self.element.number)
    }
}
