//! What is asked of a position, or of each position in a table.

use crate::{
    catalog::{AnyValue, Family, Kind, Member, Wanted, no_misere},
    engine::{Convention, Outcome},
    support::{
        Error, Limits, Result,
        text::{joined, quoted},
    },
};

pub(super) const ONLY_IMPARTIAL_REMOTENESS: &str =
    "remoteness is for impartial games, and this one is partizan";

/// What [`value`](super::value) and [`table`](super::table) should find. To begin with, that is the
/// value and the outcome in normal play.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub(crate) convention: Convention,
    pub(crate) is_outcome_only: bool,
    pub(crate) most_moves: Option<usize>,
    pub(crate) wants_genus: bool,
    pub(crate) wants_remoteness: bool,
    pub(crate) wants_reduced: bool,
    pub(crate) wants_explanation: bool,
    pub(crate) selection: Option<Selection>,
    /// The name and the formula of each added column.
    pub(crate) columns: Vec<(String, String)>,
    pub(crate) first: Option<u64>,
    pub(crate) best: Option<String>,
}

/// The rows that a table keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Those with this outcome, under the convention asked for.
    Outcome(Outcome),
    /// Those with this value. It is for normal play only.
    Value(AnyValue),
}

impl Question {
    /// The value and the outcome, in normal play.
    pub fn new() -> Self {
        Self::default()
    }

    /// The outcome and the winning moves follow this convention. The value is always that of normal
    /// play.
    #[must_use]
    pub fn convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Skips the value, which can take far more search than the outcome.
    #[must_use]
    pub fn outcome_only(self) -> Self {
        Self { is_outcome_only: true, ..self }
    }

    /// Also lists at most this many winning moves.
    #[must_use]
    pub fn winning_moves(self, most: usize) -> Self {
        Self { most_moves: Some(most), ..self }
    }

    /// Also finds the misère genus.
    #[must_use]
    pub fn genus(self) -> Self {
        Self { wants_genus: true, ..self }
    }

    /// Also finds how long an impartial game lasts, if the winner hurries and the loser delays.
    #[must_use]
    pub fn remoteness(self) -> Self {
        Self { wants_remoteness: true, ..self }
    }

    /// Also finds the [reduced form](crate::partizan::Value::reduced) of a partizan value.
    #[must_use]
    pub fn reduced(self) -> Self {
        Self { wants_reduced: true, ..self }
    }

    /// Also gives the reasoning in words.
    #[must_use]
    pub fn explanation(self) -> Self {
        Self { wants_explanation: true, ..self }
    }

    /// In a table, keeps only the rows with this [`Outcome`] or value.
    #[must_use]
    pub fn only(self, selection: impl Into<Selection>) -> Self {
        Self { selection: Some(selection.into()), ..self }
    }

    /// In a table, adds a column that a [formula](crate::manual::formulas) computes. Later formulas may use
    /// its name. [`Row::added`](super::Row::added) has the results.
    #[must_use]
    pub fn column(mut self, name: &str, formula: &str) -> Self {
        self.columns.push((name.to_owned(), formula.to_owned()));
        self
    }

    /// Stops a table after so many rows.
    #[must_use]
    pub fn first(self, rows: u64) -> Self {
        Self { first: Some(rows), ..self }
    }

    /// In a table, keeps only the rows on which a formula is largest.
    #[must_use]
    pub fn best(self, formula: &str) -> Self {
        Self { best: Some(formula.to_owned()), ..self }
    }

    /// Whether it adds no column, and asks neither for the first rows nor for the best.
    pub(super) fn is_plain(&self) -> bool {
        self.columns.is_empty() && self.first.is_none() && self.best.is_none()
    }

    /// For a verb that takes every row that is selected.
    pub(crate) fn check_takes_all(&self) -> Result<()> {
        if self.first.is_some() || self.best.is_some() {
            return Err(only_for_tables());
        }
        Ok(())
    }

    pub(crate) fn check_suits(&self, kind: Kind) -> Result<()> {
        if self.wants_genus && kind == Kind::Partizan {
            return Err(no_misere());
        }
        if self.wants_remoteness && kind == Kind::Partizan {
            return Err(Error::invalid(ONLY_IMPARTIAL_REMOTENESS));
        }
        if self.wants_reduced && (kind == Kind::Impartial || self.is_outcome_only) {
            return Err(Error::invalid("a reduced form needs the value of a partizan game"));
        }
        for (is_wanted, name) in
            [(self.wants_remoteness, "remoteness"), (self.wants_reduced, "reduced")]
        {
            if is_wanted && self.columns.iter().any(|column| column.0 == name) {
                return Err(Error::invalid(format!(
                    "the table already has a column called {name}"
                )));
            }
        }
        match &self.selection {
            Some(Selection::Value(_)) if self.convention == Convention::Misere => {
                Err(two_values("select by the outcome, or by the value in normal play"))
            }
            Some(Selection::Value(value)) if value.kind() != kind => {
                Err(Error::invalid(format!("{value} is a value of another kind of game")))
            }
            Some(Selection::Outcome(outcome)) if !kind.outcomes().contains(outcome) => {
                Err(Error::invalid(format!("{outcome} is an outcome of another kind of game")))
            }
            _ => Ok(()),
        }
    }

    /// The selection, if it is one that a family may find without trying every member.
    pub(crate) fn wanted(&self) -> Option<Wanted> {
        match self.selection.as_ref()? {
            Selection::Outcome(Outcome::N) => None,
            &Selection::Outcome(outcome) => Some(Wanted::Outcome(outcome, self.convention)),
            Selection::Value(value) => Some(match value.to_u64()? {
                0 => Wanted::Outcome(Outcome::P, Convention::Normal),
                value => Wanted::Value(value),
            }),
        }
    }

    #[inline]
    pub(crate) fn selects(&self, kind: Kind, member: &Member<'_>, limits: &Limits) -> Result<bool> {
        match &self.selection {
            None => Ok(true),
            Some(Selection::Value(value)) => kind.has_value(member, value, limits),
            Some(Selection::Outcome(outcome)) => {
                Ok(kind.outcome(member, self.convention, limits)? == *outcome)
            }
        }
    }

    pub(super) fn wants_details(&self) -> bool {
        self.most_moves.is_some()
            || self.wants_genus
            || self.wants_remoteness
            || self.wants_explanation
    }
}

pub(super) fn only_for_tables() -> Error {
    Error::invalid("only a table or a census can keep its first rows, or its best")
}

/// What tables and records call the normal-play value.
pub(crate) fn value_name(convention: Convention) -> &'static str {
    match convention {
        Convention::Normal => "value",
        Convention::Misere => "normal_value",
    }
}

/// The refusal of a question about "the value" in misère play.
pub(crate) fn two_values(advice: &str) -> Error {
    Error::invalid(format!(
        "in misère play a position has two values, normal_value and misere_value: {advice}"
    ))
}

impl From<Outcome> for Selection {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(outcome)
    }
}

impl<V: Into<AnyValue>> From<V> for Selection {
    fn from(value: V) -> Self {
        Self::Value(value.into())
    }
}

impl Selection {
    /// Reads an outcome or a value of the kind that a family has.
    ///
    /// # Errors
    ///
    /// If the text is neither, or a limit is reached.
    pub fn read(text: &str, family: &Family, limits: &Limits) -> Result<Self> {
        let outcomes = family.outcomes();
        let named = outcomes.iter().find(|each| each.letter().eq_ignore_ascii_case(text));
        if let Some(&outcome) = named {
            return Ok(outcome.into());
        }
        let neither = format!("{} is neither {} nor a value", quoted(text), joined(outcomes, ", "));
        family.kind().read_value(text, limits).map(Self::Value).map_err(|error| error.at(neither))
    }
}
