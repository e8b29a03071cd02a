//! Getting bytes into files and streams safely.

mod kinds;
mod paths;
mod reservation;
mod target;

pub(crate) use self::paths::{DRAFT, MANIFEST, with_suffix};
pub use self::{
    paths::{is_ordinary_file, names_parquet},
    reservation::Reservation,
    target::Output,
};
