//! What every layer needs: errors, limits, text, threads and files.

pub(crate) mod calculator;
pub(crate) mod clock;
pub(crate) mod cursor;
pub(crate) mod dialect;
mod error;
pub(crate) mod escape;
mod file;
mod files_in_use;
pub(crate) mod isa;
mod limits;
pub(crate) mod memory;
pub(crate) mod meter;
pub(crate) mod relation;
pub(crate) mod spelling;
pub(crate) mod text;
pub(crate) mod threads;

pub(crate) use error::Hint;
pub use error::{Cause, Error, Limit, Result};
pub(crate) use file::AtomicFile;
pub use limits::{Limits, Progress};
pub(crate) use memory::resident_bytes;
