//! Which generated file a control gets.

use scout_accept::Format;
use scout_model::upload::FileInput;
use scout_policy::fixtures::FileChoice::{self, Fitting, Misfit};
use scout_policy::fixtures::choose_format;

fn input(accept: Option<&str>) -> FileInput {
    FileInput {
        name: "file".into(),
        accept: accept.map(str::to_owned),
        multiple: false,
        directory: false,
    }
}

/// The extension that is chosen, of PDF and PNG.
fn chosen(input: &FileInput, choice: FileChoice) -> Option<String> {
    let pdf = Format {
        extensions: &["pdf".into()],
        mime_types: &["application/pdf".into()],
    };
    let png = Format {
        extensions: &["png".into()],
        mime_types: &["image/png".into()],
    };
    Some(choose_format(input, &[pdf, png], choice)?.extension)
}

#[test]
fn a_file_fits_the_accept_or_breaks_it_as_asked() {
    for (accept, choice, expected) in [
        (None, Fitting, Some("pdf")),
        (Some("nonsense"), Fitting, Some("pdf")),
        (Some("image/*"), Fitting, Some("png")),
        (Some(".heic"), Fitting, None),
        (Some(".pdf"), Misfit, Some("png")),
        (Some(".pdf,.png"), Misfit, None),
        (None, Misfit, None),
    ] {
        let extension = chosen(&input(accept), choice);
        assert_eq!(extension.as_deref(), expected, "{accept:?} {choice:?}");
    }
}

#[test]
fn an_input_for_a_folder_gets_no_file() {
    let folder = FileInput {
        directory: true,
        ..input(Some(".pdf"))
    };
    assert_eq!(chosen(&folder, Fitting), None);
    assert_eq!(chosen(&folder, Misfit), None);
}
