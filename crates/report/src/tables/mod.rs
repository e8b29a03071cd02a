//! Tables: what they hold, and one file for each way of writing them.

pub(crate) mod contents;
mod html;
mod latex;
mod markdown;
mod table;
mod terminal;

pub(crate) use table::Table;
