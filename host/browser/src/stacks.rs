//! Reads the stacks of exceptions, console calls and requests.

use scout_model::evidence::StackFrame;

use crate::cdp::remote_object::{ExceptionDetails, RemoteObject, StackTrace};

const MOST_FRAMES: usize = 40;
const LONGEST_URL: usize = 2000;

/// The innermost frame comes first. Scout's own have no URL, and are left out.
pub fn frames_of(trace: &StackTrace) -> Vec<StackFrame> {
    let tasks = std::iter::successors(Some(trace), |task| task.parent.as_deref());
    let calls = tasks.flat_map(|task| &task.call_frames);
    let frames = calls.filter_map(|call| {
        frame(
            &call.function_name,
            &call.url,
            call.line_number + 1,
            call.column_number + 1,
        )
    });
    frames.take(MOST_FRAMES).collect()
}

pub fn frames_of_exception(details: &ExceptionDetails) -> Vec<StackFrame> {
    let frames = frames_of_error(details.exception.as_slice(), &details.stack_trace);
    if !frames.is_empty() {
        return frames;
    }
    // A syntax error has a place and no stack.
    let place = frame(
        "",
        &details.url,
        details.line_number + 1,
        details.column_number + 1,
    );
    place.into_iter().collect()
}

/// Frameworks catch an error, and then log it or throw it again. So the stack of an error among
/// `values` says more than `trace` does, unless it is only the start of that.
pub fn frames_of_error(values: &[RemoteObject], trace: &StackTrace) -> Vec<StackFrame> {
    let traced = frames_of(trace);
    let mut descriptions = values
        .iter()
        .filter_map(|value| value.description.as_deref());
    let own = descriptions.find_map(|text| Some(frames_in(text)).filter(|found| !found.is_empty()));
    let place = |frames: &[StackFrame]| {
        frames
            .first()
            .map(|top| (top.url.clone(), top.line, top.column))
    };
    match own {
        Some(own) if place(&own) != place(&traced) || own.len() >= traced.len() => own,
        _ => traced,
    }
}

/// The frames in an error's `stack`: `at async total (http://app/cart.js:3:17)`.
fn frames_in(stack: &str) -> Vec<StackFrame> {
    let read = |line: &str| {
        let call = line.trim().strip_prefix("at ")?;
        let call = call.strip_prefix("async ").unwrap_or(call);
        let named = call
            .strip_suffix(')')
            .and_then(|call| call.split_once(" ("));
        let (function, place) = named.unwrap_or(("", call));
        let (rest, column) = place.rsplit_once(':')?;
        let (url, line) = rest.rsplit_once(':')?;
        frame(function, url, line.parse().ok()?, column.parse().ok()?)
    };
    stack.lines().filter_map(read).take(MOST_FRAMES).collect()
}

fn frame(function: &str, url: &str, line: i64, column: i64) -> Option<StackFrame> {
    if !url.contains("://") || url.contains(' ') || url.len() > LONGEST_URL {
        return None;
    }
    Some(StackFrame {
        function: function.into(),
        url: url.into(),
        line: line.try_into().ok()?,
        column: column.try_into().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_a_stack_is_read_if_it_names_a_script() {
        let layered = "webpack-internal:///(app)/./a.tsx";
        for (line, expected) in [
            (
                "at total (http://app:80/a.js:3:17)",
                Some(("total", "http://app:80/a.js")),
            ),
            (
                "at async http://app/a.js?t=1:3:17",
                Some(("", "http://app/a.js?t=1")),
            ),
            (
                "at Page (webpack-internal:///(app)/./a.tsx:3:17)",
                Some(("Page", layered)),
            ),
            ("at Array.map (<anonymous>)", None),
            ("at <anonymous>:3:17", None),
            (
                "at eval (eval at f (http://app/a.js:1:2), <anonymous>:3:17)",
                None,
            ),
            ("at http://app/a.js:3:99999999999", None),
            ("Error: see http://app/a.js:3:17", None),
        ] {
            let expected = expected.and_then(|(function, url)| frame(function, url, 3, 17));
            assert_eq!(frames_in(line).pop(), expected, "{line}");
        }
    }
}
