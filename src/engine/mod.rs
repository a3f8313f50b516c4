//! What a game is, and the searches that find its Grundy values. `docs/search.md` explains them.

mod memo;
mod mex;
mod outcome;
mod proof;
mod pruned;
mod ruleset;
mod values;
mod walk;

pub use outcome::{Convention, Outcome};
pub use ruleset::{Options, Ruleset};
pub(crate) use values::ValueSearch;
pub(crate) use walk::{Line, Search, Step, walk};
