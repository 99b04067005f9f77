//! The report as one page that needs no network. The script in `host/report-page` draws it from
//! the data that the page embeds.

mod data;
mod gather;
mod page;
mod pictures;

pub use page::render;
