//! Combinatorial games: Sprague-Grundy values, canonical forms, outcomes and winning moves.
//!
//! Ask about any game of the catalog, or any sum of them, in the command line's notation:
//!
//! ```
//! use grundy::{Convention, Limits, Position};
//!
//! let limits = Limits::new();
//! let position: Position = "deletions 314159 + kayles 20 + nim 7".parse()?;
//! assert_eq!(position.value(&limits)?.to_u64(), Some(12 ^ 1 ^ 7));
//!
//! let moves = position.winning_moves(Convention::Normal, 20, &limits)?;
//! let after = moves[0].result().unwrap();
//! assert_eq!(after.value(&limits)?.to_u64(), Some(0));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | analyse a position, or a sum of any games | [`Game`], [`Position`] |
//! | give a game of your own every verb | [`Ruleset`], [`Game::new`], [`games`] |
//! | get tables, statistics, periods and censuses | [`analysis`] |
//! | draw them | `plot`, with the feature of that name |
//! | play against the computer | [`play`]; in a browser, `web`, with the feature of that name |
//! | give your game a board | [`diagram`] |
//! | search in a game's own types | [`Solver`] |
//! | work with Digital Deletions | [`Deletions`], [`PrefixTable`] |
//! | compute a heap game's values and prove its period | [`HeapGame`], [`Sequence`] |
//! | study misère play | [`misere`], [`analysis::quotient`] |
//! | calculate with nimbers | [`Nimber`], [`BigNimber`], [`Ordinal`] |
//! | study games in which Left and Right have different moves | [`partizan`], [`analysis::partizan`] |
//! | calculate with infinite and infinitesimal numbers | [`surreal`] |
//! | bound time and memory, cancel, show progress | [`Limits`] |
//! | read the theory, the notation and the formats | the [`manual`], and its [glossary](manual::glossary) |

// The compiler finds dead code in the default build. A smaller one leaves out some of its users.
#![cfg_attr(
    not(all(feature = "pdf", feature = "script", feature = "web")),
    allow(dead_code, unused_imports)
)]

#[cfg(all(feature = "pdf", feature = "script", feature = "web"))]
#[doc(hidden)]
#[path = "bindings/mod.rs"]
pub mod __bindings;
pub mod analysis;
mod automata;
mod catalog;
mod certificate;
#[cfg(feature = "cli")]
mod cli;
pub mod diagram;
mod engine;
#[cfg(any(feature = "cli", feature = "plot"))]
#[doc(hidden)]
mod export;
mod formula;
pub mod games;
mod guess;
mod heap;
mod input;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
pub mod misere;
mod nimber;
pub mod partizan;
pub mod play;
#[cfg(feature = "plot")]
pub mod plot;
mod proof;
#[cfg(feature = "plot")]
pub mod report;
mod rules;
mod solver;
mod support;
pub mod surreal;
#[cfg(feature = "page")]
pub mod web;

pub use analysis::{DigitStats, HeapStats, Share, SparseSpace, ValueCount};
pub use catalog::{Game, Move, Position, Value};
pub use engine::{Convention, Options, Outcome, Remoteness, Ruleset};
pub use games::deletions::{Deletions, PrefixTable, RowPeriod};
pub use heap::{HeapGame, Obstacle, Period, Periodicity, Sequence, Theorem};
pub use misere::{Class, Genus};
pub use nimber::{BigNimber, Nimber, Ordinal};
/// The crate of the big integers in this library's signatures.
pub use num_bigint;
pub use solver::Solver;
pub use support::{Cause, Error, Limit, Limits, Progress, Result};

/// The entry point of the `grundy` binary, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
