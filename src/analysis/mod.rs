//! The verbs of the command, as functions with typed results.
//!
//! | Verb | Function |
//! |---|---|
//! | `games` | [`games`] |
//! | `value` | [`value`] |
//! | `table` | [`table`], [`stream_table`], [`prefix_table`], [`GridTable`] |
//! | `stats` | [`stats`], [`stats_by_length`], [`count_outcomes`] |
//! | `period` | [`period`], [`period_along`]; with a [`Checkpoint`] for a long run; [`misere_period`] |
//! | `verify` | [`verify`], of a [`PeriodReport::certificate`] |
//! | `compare` | [`compare`] |
//! | `check` | `check`, with the feature `script` |
//! | `census` | [`census`], [`hunt`], [`join_shards`], [`misere_census`] |
//! | `genus` | [`Position::genus`](crate::Position::genus), [`genus_table`] |
//! | `quotient` | [`quotient`], [`quotient_of`] |
//! | `nimber` | [`evaluate`] |
//! | `value`, `table`, `stats` and `check` of a partizan game | [`partizan`] |
//!
//! ```
//! use grundy::{Limits, Outcome, analysis::{self, Family, Question}};
//!
//! let limits = Limits::new();
//! let pairs = Family::open("wythoff", "0..9,{a}..9", &[], &limits)?;
//! let rows = analysis::table(&pairs, &Question::new().only(Outcome::P), &limits)?;
//! let lost: Vec<&str> = rows.iter().map(|row| row.position()).collect();
//! assert_eq!(lost, ["0,0", "1,2", "3,5", "4,7"]);
//! # Ok::<(), grundy::Error>(())
//! ```

mod census;
#[cfg(feature = "script")]
mod check;
mod checkpoint;
mod compare;
mod grid;
mod hunt;
mod misere_period;
pub mod partizan;
mod period;
mod question;
mod quotient;
mod stats;
mod table;
mod value;
mod verify;

pub use census::{CensusRow, MisereCensusRow, QuotientSummary, Shard, census, hunt, misere_census};
#[cfg(feature = "script")]
pub use check::{Trial, check};
pub use checkpoint::{Checkpoint, join_shards};
pub use compare::{Comparison, Difference, Side, compare};
pub use grid::{GridCell, GridTable};
pub use misere_period::{misere_period, misere_period_along};
pub use period::{Cycle, PeriodReport, period, period_along};
pub use question::{Question, Selection};
pub use quotient::{Element, Quotient, quotient, quotient_of};
pub use stats::{
    DigitStats, Frequency, HeapStats, OutcomeCounts, Share, SparseSpace, ValueCount,
    count_outcomes, stats, stats_by_length,
};
pub(crate) use stats::{Tally, moments};
pub use table::{Row, genus_table, prefix_table, stream_table, table};
pub use value::{Verdict, value};
pub(crate) use verify::check_certifiable;
pub use verify::verify;

pub use crate::catalog::{Class, Cousin, Entry, Family, GameFamily};
pub use crate::certificate::{Certificate, Verification};
pub use crate::nimber::{Answer, evaluate};

/// The games that a name finds.
pub fn games() -> &'static [Entry] {
    crate::catalog::ENTRIES
}
