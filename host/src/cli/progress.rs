//! Shows how far a check has come, on standard error. It goes on until its future is dropped.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::time::sleep;

use super::output::print_aside;
use crate::walk::Progress;

const BAR: &str = "{bar:24.cyan/dim} {pos}/{len} steps, {msg} screens, {elapsed}";
const TICK: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub async fn show(progress: &Progress) -> ! {
    if std::io::stderr().is_terminal() {
        show_bar(progress).await
    } else {
        show_lines(progress).await
    }
}

async fn show_bar(progress: &Progress) -> ! {
    let style = ProgressStyle::with_template(BAR).expect("the template is valid");
    let bar = ProgressBar::new(0)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    loop {
        sleep(TICK).await;
        let counts = progress.snapshot();
        bar.set_length(counts.planned.into());
        bar.set_position(counts.done.into());
        bar.set_message(counts.screens.to_string());
    }
}

/// Prints a line when the first step is planned, and every few seconds after that.
async fn show_lines(progress: &Progress) -> ! {
    loop {
        sleep(TICK).await;
        let counts = progress.snapshot();
        if counts.planned > 0 {
            _ = print_aside(format!(
                "walking: {} of {} steps planned so far, {} screens",
                counts.done, counts.planned, counts.screens
            ));
            sleep(BETWEEN_LINES).await;
        }
    }
}
