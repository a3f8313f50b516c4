//! Partizan games, in which Left and Right have different moves.
//!
//! A [`Value`] is the canonical form of a short game. It reads and prints as the books write it:
//!
//! ```
//! use grundy::{Limits, partizan::{Outcome, Value}};
//!
//! let limits = &Limits::new();
//! let switch: Value = "{2|-1/2}".parse()?;
//! assert_eq!(switch.temperature(limits)?.to_string(), "5/4");
//! assert_eq!(switch.plus(&switch, limits)?.to_string(), "3/2");
//! assert_eq!(switch.outcome(limits)?, Outcome::N);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | calculate with values | [`Value`], [`evaluate`] |
//! | calculate with games whose play can return to a position | [`Loopy`] |
//! | find the value of a position or a sum of any games | [`Position::partizan_value`](crate::Position::partizan_value), [`Position::loopy_value`](crate::Position::loopy_value) |
//! | get winning moves, tables and counts | [`analysis`](crate::analysis) |
//! | give a game of your own every verb | [`Ruleset`], [`Game::partizan`](crate::Game::partizan) |
//! | speed up the search for who wins it | [`Ruleset::size`], [`Estimate`] |
//! | search in a game's own types | [`Solver`] |
//! | read the notation, the theory and the limits | [The manual](crate::manual::partizan) |

mod dyadic;
mod estimate;
mod expression;
mod findings;
mod functions;
mod looks;
mod loopy;
mod names;
mod outcomes;
mod print;
mod ruleset;
mod search;
mod side;
mod simple;
mod store;
mod tables;
mod team;
mod theory;
mod thermograph;
mod value;

pub use dyadic::Dyadic;
pub use estimate::Estimate;
pub(crate) use expression::CONSTANTS;
pub use expression::{Answer, evaluate};
pub(crate) use findings::{Finding, Findings, Listener};
pub(crate) use functions::{Function, Gives};
pub use loopy::Loopy;
pub(crate) use loopy::LoopyParts;
pub(crate) use outcomes::Contest;
pub use ruleset::{Parts, Ruleset};
pub(crate) use ruleset::{Shortcut, TreeEdge};
use search::SolvedParts;
pub use search::Solver;
pub(crate) use side::Pair;
pub use side::Side;
pub(crate) use simple::Simple;
pub(crate) use store::{Id, Store};
pub(crate) use tables::Tables;
pub use thermograph::Thermograph;
pub use value::Value;

pub use crate::engine::Outcome;
