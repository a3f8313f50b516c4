//! What every layer needs: errors, limits, text, threads and files.

pub(crate) mod cursor;
pub(crate) mod dialect;
mod error;
mod file;
mod limits;
pub(crate) mod relation;
pub(crate) mod text;
pub(crate) mod threads;

pub use error::{Error, Limit, Result};
pub(crate) use file::{AtomicFile, is_same_file};
pub(crate) use limits::resident_bytes;
pub use limits::{Limits, Progress};
