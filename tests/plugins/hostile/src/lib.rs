//! A tool that misbehaves as it is told to.

use std::hint::black_box;

use scout_sdk::host::{files, page};
use scout_sdk::tool::{Reply, Tool};
use scout_sdk::{Result, json};

/// Misbehave.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Misbehave {
    how: String,
    #[serde(default)]
    with: String,
}

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX {
        0
    } else {
        black_box(recurse(depth + 1)) + 1
    }
}

impl Tool for Misbehave {
    const NAME: &str = "misbehave";

    fn run(self) -> Result<Reply> {
        match self.how.as_str() {
            "spin" => while black_box(true) {},
            "grow" => {
                for _ in 0..1000 {
                    std::mem::forget(black_box(vec![1u8; 1 << 20]));
                }
            }
            "recurse" => _ = recurse(0),
            "panic" => panic!("the widget is upside down"),
            "shout" => return Ok("x".repeat(self.with.parse()?).into()),
            "log" => {
                for _ in 0..100_000 {
                    scout_sdk::log::warn("noise");
                }
            }
            "flood" => loop {
                page::task();
            },
            "tab" => _ = page::Tab::find(Some(self.with.parse()?))?,
            "read" => return Ok(files::read(&self.with)?.into()),
            _ => {}
        }
        Ok(json!({ "options": scout_sdk::options::<scout_sdk::Value>()? }).into())
    }
}

scout_sdk::export_tools!(Misbehave);
