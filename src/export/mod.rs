//! Results as rows, in several formats.

mod latex;
mod markdown;
mod rows;

pub(crate) use latex::escaped as latex_text;
pub(crate) use rows::{Cell, Format, MoveRecord, Rows, is_plain};
