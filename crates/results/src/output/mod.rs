//! Getting bytes into files and streams safely.

mod content;
mod guard;
mod kinds;
mod reservation;
mod stamp;
mod target;

pub use self::{
    content::{Content, names_parquet},
    guard::Guard,
    reservation::Reservation,
    target::Output,
};
