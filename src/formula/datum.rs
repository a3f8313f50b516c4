//! What a term comes to, and how such things compare.

use std::{borrow::Cow, cmp::Ordering, sync::Arc};

use super::{integer::Integer, invalid, real::Real};
use crate::{
    partizan::{Answer, Dyadic, Function, Gives, Loopy, Side, Value},
    support::{Limits, Result, relation::Relation},
};

/// A datum may be of a narrower kind than its term's type: an integer serves as a real or a game.
#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Truth(bool),
    Integer(Integer),
    /// A Grundy value that exceeds every integer, as it prints.
    Infinite(Arc<str>),
    Real(Arc<Real>),
    Game(Arc<Loopy>),
    /// Of games, or of such lists.
    List(Arc<[Answer]>),
    /// By its letter. Also the status of a period, by its word.
    Outcome(&'static str),
    Text(Arc<str>),
    /// Something that a row lacks, and why. What depends on it is neither true nor false.
    Missing(Arc<str>),
}

impl Datum {
    pub fn integer(integer: impl Into<Integer>) -> Self {
        Self::Integer(integer.into())
    }

    pub fn number(number: &Dyadic) -> Self {
        Real::from(number).into()
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing(_))
    }

    pub(super) fn to_integer(&self) -> Result<&Integer> {
        match self {
            Self::Integer(integer) => Ok(integer),
            Self::Infinite(value) => {
                invalid(format!("the value {value} is infinite, so it can only be compared"))
            }
            _ => invalid("this is no integer"),
        }
    }

    pub(super) fn to_real(&self) -> Result<Cow<'_, Real>> {
        match self {
            Self::Real(real) => Ok(Cow::Borrowed(real)),
            Self::Game(game) => match game.as_short().and_then(Value::to_number) {
                Some(number) => Ok(Cow::Owned(number.into())),
                None => invalid(format!("{game} is no number; is_number tells which games are")),
            },
            _ => Ok(Cow::Owned(self.to_integer()?.clone().into())),
        }
    }

    pub(super) fn to_game(&self) -> Result<Cow<'_, Loopy>> {
        if let Self::Game(game) = self {
            return Ok(Cow::Borrowed(game));
        }
        let Some(number) = self.to_real()?.to_dyadic() else {
            return invalid(
                "a number that is added to a game needs a power of 2 for its denominator",
            );
        };
        Ok(Cow::Owned(Value::from(number).into()))
    }

    /// What a function of the partizan calculator makes of these.
    pub(super) fn of_function(
        function: Function,
        arguments: &[Self],
        limits: &Limits,
    ) -> Result<Self> {
        let games = arguments.iter().map(|argument| argument.to_game().map(Cow::into_owned));
        Ok(match function.of(&games.collect::<Result<Vec<_>>>()?, limits)? {
            Answer::Truth(holds) => Self::Truth(holds),
            Answer::Outcome(outcome) => Self::Outcome(outcome.letter()),
            Answer::List(items) => Self::List(items.into()),
            Answer::Loopy(game) => game.into(),
            Answer::Value(game) => match (function.gives(), game.to_number()) {
                (Gives::Integer, Some(integer)) => Self::integer(integer.numerator().clone()),
                (Gives::Number, Some(number)) => Self::number(number),
                _ => Loopy::from(game).into(),
            },
        })
    }

    pub(super) fn to_text(&self) -> Result<&str> {
        if let Self::Text(text) = self { Ok(text) } else { invalid("this is no text") }
    }

    /// Whether it stands in this relation to a datum of the same type.
    #[inline]
    pub fn is(&self, relation: Relation, other: &Self, limits: &Limits) -> Result<bool> {
        let order = match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(b)),
            (Self::Infinite(a), Self::Infinite(b))
                if a != b && !matches!(relation, Relation::Equal | Relation::Unequal) =>
            {
                return invalid(format!("compare the infinite values {a} and {b} with == or !="));
            }
            _ => self.order(other, limits)?,
        };
        Ok(relation.holds(order))
    }

    /// `None` for games that are confused with each other.
    fn order(&self, other: &Self, limits: &Limits) -> Result<Option<Ordering>> {
        Ok(Some(match (self, other) {
            (Self::Truth(a), Self::Truth(b)) => a.cmp(b),
            (Self::Outcome(a), Self::Outcome(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) | (Self::Infinite(a), Self::Infinite(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => return Ok((a == b).then_some(Ordering::Equal)),
            (Self::Infinite(_), _) => Ordering::Greater,
            (_, Self::Infinite(_)) => Ordering::Less,
            (Self::Game(a), Self::Game(b)) => return a.compare(b, limits),
            (Self::Game(game), number) => return order_of_game(game, &*number.to_real()?, limits),
            (_, Self::Game(_)) => return Ok(other.order(self, limits)?.map(Ordering::reverse)),
            _ => self.to_real()?.compare(&*other.to_real()?)?,
        }))
    }
}

fn order_of_game(game: &Loopy, number: &Real, limits: &Limits) -> Result<Option<Ordering>> {
    if let Some(dyadic) = number.to_dyadic() {
        return game.compare(&Value::from(dyadic).into(), limits);
    }
    let Some(game) = game.as_short() else {
        return invalid(
            "a number that is compared with a loopy game needs a power of 2 for its denominator",
        );
    };
    // Stops are dyadic, so neither is this number. A game is confused with those between its stops.
    let order_of_stop = |side| Real::from(&game.stop(side, limits)?).compare(number);
    let (left, right) = (order_of_stop(Side::Left)?, order_of_stop(Side::Right)?);
    Ok((left == right).then_some(left))
}

impl From<Real> for Datum {
    fn from(real: Real) -> Self {
        Self::Real(real.into())
    }
}

impl From<Loopy> for Datum {
    fn from(game: Loopy) -> Self {
        Self::Game(game.into())
    }
}
