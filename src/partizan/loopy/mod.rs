//! Games in which play can return to a position. `docs/internals/loopy.md` explains the method.

mod arithmetic;
mod canonical;
mod components;
mod forms;
mod graph;
mod pseudonumber;
mod search;
mod store;
mod survival;
mod value;

pub(crate) use search::LoopyParts;
pub(super) use store::{Link, LoopyStore, Node, Sides};
pub use value::Loopy;
