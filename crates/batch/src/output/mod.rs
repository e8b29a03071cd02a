//! Getting bytes into files and streams safely.

mod csv_row;
mod paths;
mod reservation;
mod target;

pub(crate) use csv_row::{CsvRow, encode, text_row, write_field};
pub(crate) use paths::{
    has_extension, is_ordinary_file, refuse_inputs, refuse_json_name, with_suffix,
};
pub(crate) use reservation::Reservation;
pub use target::Output;
