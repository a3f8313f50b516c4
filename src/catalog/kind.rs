//! The one place that tells impartial games from partizan ones, for the verbs.

use std::{cmp::Ordering, fmt};

use serde::Serialize;

use super::{
    Family, Game, Member, Position, Value,
    analysts::{Impartial, Partizan, Solver},
};
use crate::{
    engine::{Convention, Outcome},
    partizan::{self, Loopy},
    support::{Error, Limits, Result},
};

/// Which theory values a position. Among partizan positions, an impartial one counts as a nimber.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Impartial,
    Partizan,
}

/// The normal-play value of a position of any game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyValue {
    /// That of an impartial position.
    Grundy(Value),
    /// The canonical form of a partizan position.
    Partizan(partizan::Value),
    /// That of a partizan position which equals no short game.
    Loopy(Loopy),
}

pub(crate) fn no_misere() -> Error {
    Error::invalid(
        "this is not covered for a partizan game in misère play, which has only outcomes and winning moves",
    )
}

impl Game {
    /// Whether Left and Right have different moves. [`partizan`] is about such games.
    pub fn is_partizan(&self) -> bool {
        self.as_partizan().is_some()
    }

    pub(super) fn as_partizan(&self) -> Option<&dyn Partizan> {
        if let Solver::Partizan(solver) = self.analyst().solver() { Some(solver) } else { None }
    }

    pub(super) fn as_impartial(&self) -> Option<&dyn Impartial> {
        if let Solver::Impartial(solver) = self.analyst().solver() { Some(solver) } else { None }
    }

    /// Every impartial question comes through here, so none is answered for a partizan game.
    pub(super) fn impartial(&self) -> Result<&dyn Impartial> {
        self.as_impartial().ok_or_else(|| {
            Error::invalid(
                "this is for impartial games only, but here Left and Right have different moves",
            )
        })
    }
}

impl Position {
    pub(crate) fn kind(&self) -> Kind {
        if self.is_partizan() { Kind::Partizan } else { Kind::Impartial }
    }
}

impl Family {
    /// Those that its positions may have. No built-in partizan game on a board has a draw, unless it is in a sum.
    pub(crate) fn outcomes(&self) -> &'static [Outcome] {
        let game = self.game();
        let may_draw = game.is_users() || game.analyst().has_expressions() || self.may_mix_games;
        if game.is_partizan() && !may_draw { &Outcome::PARTIZAN } else { self.kind().outcomes() }
    }

    pub(crate) fn kind(&self) -> Kind {
        if self.is_partizan() { Kind::Partizan } else { Kind::Impartial }
    }
}

impl Kind {
    pub fn outcomes(self) -> &'static [Outcome] {
        match self {
            Self::Impartial => &Outcome::IMPARTIAL,
            Self::Partizan => &Outcome::LOOPY,
        }
    }

    /// For the verbs that seek a pattern.
    pub fn check_has_theory(self, convention: Convention) -> Result<()> {
        match (self, convention) {
            (Self::Partizan, Convention::Misere) => Err(no_misere()),
            _ => Ok(()),
        }
    }

    pub fn read_value(self, text: &str, limits: &Limits) -> Result<AnyValue> {
        match self {
            Self::Impartial => text.trim().parse().map(AnyValue::Grundy),
            Self::Partizan => Loopy::read(text, limits).map(AnyValue::from),
        }
    }

    #[inline]
    pub fn value(self, member: &Member<'_>, limits: &Limits) -> Result<AnyValue> {
        match self {
            Self::Impartial => member.value(limits).map(AnyValue::Grundy),
            Self::Partizan => member.position(limits)?.loopy_value(limits).map(AnyValue::from),
        }
    }

    pub fn has_value(self, member: &Member<'_>, value: &AnyValue, limits: &Limits) -> Result<bool> {
        match value {
            AnyValue::Grundy(value) => member.has_value(value, limits),
            _ => Ok(self.value(member, limits)? == *value),
        }
    }

    #[inline(always)]
    pub fn outcome(
        self,
        member: &Member<'_>,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Outcome> {
        match self {
            Self::Impartial => member.outcome(convention, limits),
            Self::Partizan => member.partizan_outcome(convention, limits),
        }
    }

    /// The value and the outcome, for the price of one where the value decides.
    pub fn assess(
        self,
        member: &Member<'_>,
        convention: Convention,
        limits: &Limits,
    ) -> Result<(AnyValue, Outcome)> {
        if self == Self::Impartial {
            let (value, outcome) = member.assess(convention, limits)?;
            return Ok((AnyValue::Grundy(value), outcome));
        }
        let value = self.value(member, limits)?;
        let outcome = match convention {
            Convention::Normal => value.outcome(limits)?,
            Convention::Misere => self.outcome(member, convention, limits)?,
        };
        Ok((value, outcome))
    }
}

impl AnyValue {
    /// The Grundy value, unless the position is partizan.
    pub fn as_grundy(&self) -> Option<&Value> {
        if let Self::Grundy(value) = self { Some(value) } else { None }
    }

    /// The canonical form, if the position is partizan and equals a short game.
    pub fn as_partizan(&self) -> Option<&partizan::Value> {
        if let Self::Partizan(value) = self { Some(value) } else { None }
    }

    /// The value of a partizan position, whether it is short or not.
    pub fn to_loopy(&self) -> Option<Loopy> {
        match self {
            Self::Grundy(_) => None,
            Self::Partizan(value) => Some(value.clone().into()),
            Self::Loopy(value) => Some(value.clone()),
        }
    }

    /// A Grundy value as a number, if it fits 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        self.as_grundy()?.to_u64()
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Grundy(_) => Kind::Impartial,
            Self::Partizan(_) | Self::Loopy(_) => Kind::Partizan,
        }
    }

    /// In normal play.
    pub(crate) fn outcome(&self, limits: &Limits) -> Result<Outcome> {
        match self {
            Self::Grundy(value) => Ok(value.outcome()),
            Self::Partizan(value) => value.outcome(limits),
            Self::Loopy(value) => value.outcome(limits),
        }
    }

    /// An order for listing values of one kind.
    pub(crate) fn listing_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Grundy(a), Self::Grundy(b)) => a.listing_order(b),
            (Self::Partizan(a), Self::Partizan(b)) => a.listing_order(b),
            (Self::Loopy(a), Self::Loopy(b)) => a.listing_order(b),
            (Self::Grundy(_), _) | (_, Self::Loopy(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl From<u64> for AnyValue {
    fn from(value: u64) -> Self {
        Self::Grundy(value.into())
    }
}

impl From<Value> for AnyValue {
    fn from(value: Value) -> Self {
        Self::Grundy(value)
    }
}

impl From<partizan::Value> for AnyValue {
    fn from(value: partizan::Value) -> Self {
        Self::Partizan(value)
    }
}

impl From<Loopy> for AnyValue {
    fn from(value: Loopy) -> Self {
        value.as_short().cloned().map_or(Self::Loopy(value), Self::Partizan)
    }
}

impl fmt::Display for AnyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grundy(value) => value.fmt(f),
            Self::Partizan(value) => value.fmt(f),
            Self::Loopy(value) => value.fmt(f),
        }
    }
}
