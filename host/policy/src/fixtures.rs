//! Which kind of generated file Scout gives to a control that takes files.

use scout_accept::{Accept, Fit, Format};
use scout_model::upload::FileInput;

/// What the file is to be, measured by the control's `accept`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileChoice {
    Fitting,
    Misfit,
}

/// One of `formats`, or nothing if the control is best left empty.
pub fn choose_format(input: &FileInput, formats: &[Format], choice: FileChoice) -> Option<Fit> {
    if input.directory {
        return None;
    }
    let accept = Accept::parse(input.accept.as_deref());
    match choice {
        FileChoice::Misfit => accept.first_misfit(formats),
        FileChoice::Fitting if accept == Accept::default() => accept.fit_or_first(formats),
        // Where no kind fits, any file would be a wrong one.
        FileChoice::Fitting => accept.first_fit(formats),
    }
}
