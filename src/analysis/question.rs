//! What is asked of a position, or of each position in a table.

use std::str::FromStr;

use crate::{
    catalog::{Family, Member, Value},
    engine::{Convention, Outcome},
    partizan,
    support::{Error, Limits, Result, text::quoted},
};

/// What [`value`](super::value) and [`table`](super::table) should find. To begin with, that is the
/// value and the outcome in normal play.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub(super) convention: Convention,
    pub(super) is_outcome_only: bool,
    pub(crate) most_moves: Option<usize>,
    pub(crate) wants_genus: bool,
    pub(super) wants_explanation: bool,
    pub(super) selection: Option<Selection>,
}

/// The rows that a table keeps. It reads `P`, `N`, `D` or a value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Those with this outcome, under the convention asked for.
    Outcome(Outcome),
    /// Those with this normal-play value.
    Value(Value),
    /// In a partizan family, those with this outcome.
    PartizanOutcome(partizan::Outcome),
    /// In a partizan family, those with this value.
    PartizanValue(partizan::Value),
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

    /// Also gives the reasoning in words.
    #[must_use]
    pub fn explanation(self) -> Self {
        Self { wants_explanation: true, ..self }
    }

    /// In a table, keeps only the rows with this [`Outcome`] or [`Value`].
    #[must_use]
    pub fn only(self, selection: impl Into<Selection>) -> Self {
        Self { selection: Some(selection.into()), ..self }
    }

    #[inline]
    pub(super) fn selects(&self, member: &Member<'_>, limits: &Limits) -> Result<bool> {
        match &self.selection {
            None => Ok(true),
            Some(Selection::Value(value)) => member.has_value(value, limits),
            Some(Selection::Outcome(outcome)) => {
                Ok(member.outcome(self.convention, limits)? == *outcome)
            }
            Some(_) => Err(Error::invalid("select by an impartial outcome or value here")),
        }
    }

    pub(super) fn check_selects_nothing(&self) -> Result<()> {
        self.selection
            .as_ref()
            .map_or(Ok(()), |_| Err(Error::invalid("only a table has rows to select")))
    }

    pub(super) fn wants_details(&self) -> bool {
        self.most_moves.is_some() || self.wants_genus || self.wants_explanation
    }
}

impl From<Outcome> for Selection {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(outcome)
    }
}

impl From<Value> for Selection {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<partizan::Outcome> for Selection {
    fn from(outcome: partizan::Outcome) -> Self {
        Self::PartizanOutcome(outcome)
    }
}

impl From<partizan::Value> for Selection {
    fn from(value: partizan::Value) -> Self {
        Self::PartizanValue(value)
    }
}

impl Selection {
    /// Reads an outcome or a value of the kind that a family has.
    ///
    /// # Errors
    ///
    /// If the text is neither, or a limit is reached.
    pub fn read(text: &str, family: &Family, limits: &Limits) -> Result<Self> {
        if !family.is_partizan() {
            return text.parse();
        }
        let is_meant = |outcome: &partizan::Outcome| outcome.letter().eq_ignore_ascii_case(text);
        match partizan::Outcome::ALL.into_iter().find(is_meant) {
            Some(outcome) => Ok(outcome.into()),
            None => partizan::Value::read(text, limits).map(Self::from).map_err(|error| {
                error.at(format_args!("{} is neither L, R, N, P nor a value", quoted(text)))
            }),
        }
    }
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut outcomes = [Outcome::P, Outcome::N, Outcome::D].into_iter();
        if let Some(outcome) = outcomes.find(|outcome| outcome.letter().eq_ignore_ascii_case(text))
        {
            return Ok(outcome.into());
        }
        text.parse().map(Self::Value).map_err(|_| {
            Error::invalid(format!("{} is neither P, N, D nor a value such as 3", quoted(text)))
        })
    }
}
