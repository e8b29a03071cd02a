//! What a piece of text is, whatever the layout around it.

pub(super) mod asides;
pub(crate) mod cells;
pub(super) mod characters;
pub(crate) mod column_names;
pub(super) mod likeness;
pub(super) mod line_ends;
