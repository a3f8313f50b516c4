//! What a game is, and the searches that find its Grundy values.
//! `docs/internals/search.md` explains them.

pub(crate) mod costs;
mod endless;
mod entry;
mod expansion;
mod facts;
mod grids;
mod memo;
mod mex;
mod model;
mod outcome;
mod proof;
mod pruned;
mod remoteness;
mod ruleset;
mod sieve;
mod strategy;
mod table;
mod team;
mod values;
mod verdicts;
mod walk;
mod worker;

pub(crate) use entry::{Known, Worth};
pub(crate) use facts::{Fact, Key};
pub(crate) use grids::{Axes, Coordinates};
pub(crate) use model::{Code, Model, Remodelled, Specialist};

pub use outcome::{Convention, Outcome};
pub use remoteness::Remoteness;
pub(crate) use remoteness::RemotenessTable;
pub use ruleset::{Options, Ruleset};
pub(crate) use sieve::Sieve;
pub(crate) use strategy::Strategy;
pub(crate) use team::{Claims, with_helpers};
pub(crate) use values::ValueSearch;
pub(crate) use verdicts::{Verdicts, VerdictsInUse};
pub(crate) use walk::{Line, Search, Stack, Step, walk, walk_on};
