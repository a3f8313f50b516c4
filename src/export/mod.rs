//! Results as the front ends show them: the columns and keys of each verb, and rows in several formats.

pub mod answers;
pub mod census;
pub mod counts;
mod latex;
mod markdown;
mod period;
mod quotient;
mod rows;
mod sheet;

pub(crate) use latex::escaped as latex_text;
pub use period::{PeriodRecord, row_periods};
pub(crate) use quotient::Growth;
pub use quotient::QuotientRecord;
pub use rows::{Cell, Format, Rows};
pub(crate) use rows::{MoveRecord, is_plain};
pub use sheet::{Emit, Sheet};
