//! The report as one page that needs no network. The script in `host/report-page` draws it from
//! the data that the page embeds.

mod changes;
mod data;
mod gaps;
mod gather;
mod page;
mod pictures;
mod screens;

pub use page::render;
