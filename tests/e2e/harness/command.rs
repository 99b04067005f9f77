//! Runs a program to its end.

use std::process::{Command, Output};

use serde_json::Value;

use super::assertions::has;

/// The exit code and output of a program that has ended.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command) -> Ran {
    match command.output() {
        Ok(output) => output.into(),
        Err(error) => panic!("{command:?}: {error}; `make test` sets everything up"),
    }
}

#[track_caller]
pub fn parse(json: &str) -> Value {
    match serde_json::from_str(json) {
        Ok(value) => value,
        Err(error) => panic!("{error} in:\n{json}"),
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().expect("a signal ended the program"),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Ran {
    /// Expects this exit code, and gives the standard output.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0)
    }

    /// Expects a check that ran to its end, with or without findings, and gives its JSON.
    #[track_caller]
    pub fn result(self) -> Value {
        assert!(self.code < 2, "{}{}", self.out, self.err);
        parse(&self.out)
    }

    /// Expects a refusal that holds `part` and has a hint, and gives the standard error.
    #[track_caller]
    pub fn could_not_run(self, part: &str) -> String {
        assert_eq!(self.code, 2, "{}{}", self.out, self.err);
        has(&self.err, part);
        has(&self.err, "hint: ");
        self.err
    }
}
