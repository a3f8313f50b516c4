//! The verbs `value`, `table`, `stats` and `check` for [partizan games](crate::partizan), and for
//! their sums with impartial ones.
//!
//! ```
//! use grundy::{Limits, analysis::{Family, Question, partizan}};
//!
//! let limits = Limits::new();
//! let strips = Family::open("domineering", "2x2..5", &[], &limits)?;
//! let rows = partizan::table(&strips, &Question::new(), &limits)?;
//! let values = rows.iter().flat_map(|row| &row.verdict.value).map(ToString::to_string);
//! assert_eq!(Vec::from_iter(values), ["+-1", "{2|-1/2}", "Miny(2)", "1/2"]);
//! # Ok::<(), grundy::Error>(())
//! ```

#[cfg(feature = "script")]
mod check;
mod stats;

use super::{Family, Question, Selection};
use crate::{
    catalog::{Move, Position, no_misere},
    engine::Convention,
    partizan::{Dyadic, Outcome, Pair, Side, Value},
    support::{Error, Limits, Result},
};

#[cfg(feature = "script")]
pub use check::{Trial, check};
pub use stats::{Frequency, OutcomeCounts, count_outcomes, stats};

/// The answer to a [`Question`] about one position. What was not asked for is `None` or empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The canonical form.
    pub value: Option<Value>,
    /// Who wins.
    pub outcome: Outcome,
    /// The value's temperature.
    pub temperature: Option<Dyadic>,
    /// The value's mean.
    pub mean: Option<Dyadic>,
    /// The first moves with which Left wins by starting, and then those of Right.
    pub winning_moves: Vec<Move>,
    /// The reasoning, in lines.
    pub explanation: Option<Vec<String>>,
    is_truncated: Pair<bool>,
}

/// A position of a family, with the answer for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The position, as its game reads it.
    pub position: String,
    /// The values of the family's [variables](Family::variables).
    pub coordinates: Vec<i64>,
    /// The answer.
    pub verdict: Verdict,
}

impl Verdict {
    /// Whether a side has more winning moves than were asked for.
    pub fn are_moves_truncated(&self, side: Side) -> bool {
        self.is_truncated[side]
    }

    pub(crate) fn are_any_moves_truncated(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.are_moves_truncated(side))
    }

    fn of(position: &Position, question: &Question, limits: &Limits) -> Result<Self> {
        let value =
            (!question.is_outcome_only).then(|| position.partizan_value(limits)).transpose()?;
        let (outcome, measures) = match &value {
            Some(value) => (value.outcome(limits)?, Some(value.temperature_and_mean(limits)?)),
            None => (position.partizan_outcome(limits)?, None),
        };
        let (temperature, mean) = measures.unzip();
        let mut winning_moves = Vec::new();
        let mut is_truncated = Pair::default();
        for side in Side::BOTH.into_iter().filter(|&side| outcome.is_won_by_starting(side)) {
            let Some(most) = question.most_moves else { break };
            let winners = position.winners_for(side, most.saturating_add(1), limits)?;
            is_truncated[side] = winners.len() > most;
            winning_moves.extend(winners.into_iter().take(most));
        }
        let explain = || position.explain_partizan(&winning_moves, position, limits);
        let explanation = question.wants_explanation.then(explain).transpose()?;
        Ok(Self { value, outcome, temperature, mean, winning_moves, explanation, is_truncated })
    }
}

/// Answers a question about a position or a sum. The most winning moves is for each side.
///
/// # Errors
///
/// If the question is about misère play or selects rows, a part has a cycle, a limit is reached, or
/// the rules fail.
pub fn value(position: &Position, question: &Question, limits: &Limits) -> Result<Verdict> {
    question.check_suits_partizan()?;
    question.check_selects_nothing()?;
    Verdict::of(position, question, limits)
}

/// Answers a question for each position of a family.
///
/// # Errors
///
/// As for [`stream_table`].
pub fn table(family: &Family, question: &Question, limits: &Limits) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    stream_table(family, question, limits, |row| {
        rows.push(row);
        Ok(())
    })?;
    Ok(rows)
}

/// The same as [`table`], but each row goes to `visit` as soon as it is known.
///
/// # Errors
///
/// If the question is about misère play or selects by an impartial outcome or value; if a part has a
/// cycle, a limit is reached, the rules fail, or `visit` does.
pub fn stream_table(
    family: &Family,
    question: &Question,
    limits: &Limits,
    mut visit: impl FnMut(Row) -> Result<()>,
) -> Result<()> {
    stream_rows(family, question, limits, |mut row| {
        row.coordinates.truncate(family.variables().len());
        visit(row)
    })
}

/// The same with all coordinates, even those that have no column.
pub(crate) fn stream_rows(
    family: &Family,
    question: &Question,
    limits: &Limits,
    mut visit: impl FnMut(Row) -> Result<()>,
) -> Result<()> {
    question.check_suits_partizan()?;
    family.visit(limits, |member| {
        let position = member.position(limits)?;
        let is_selected = match &question.selection {
            None => true,
            Some(Selection::PartizanOutcome(outcome)) => {
                position.partizan_outcome(limits)? == *outcome
            }
            Some(Selection::PartizanValue(value)) => position.partizan_value(limits)? == *value,
            Some(_) => return Err(Error::invalid("select by a partizan outcome or value here")),
        };
        if !is_selected {
            return Ok(());
        }
        visit(Row {
            position: member.text.to_owned(),
            coordinates: member.coordinates.to_vec(),
            verdict: Verdict::of(&position, question, limits)?,
        })
    })
}

impl Question {
    pub(crate) fn check_suits_partizan(&self) -> Result<()> {
        if self.convention == Convention::Misere || self.wants_genus {
            Err(no_misere())
        } else {
            Ok(())
        }
    }
}
