//! The two players, and which of them wins.

use std::{
    cmp::Ordering,
    fmt,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

use crate::engine::Outcome;

/// A player of a partizan game. Left likes positive values, and Right negative ones.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Blue, vertical, and the toads.
    #[default]
    Left,
    /// Red, horizontal, and the frogs.
    Right,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// A comparison of two values, turned so that greater is better for this side.
    pub(crate) fn sees(self, order: Ordering) -> Ordering {
        if self == Self::Left { order } else { order.reverse() }
    }

    /// 1 for Left, and -1 for Right.
    pub(crate) fn sign(self) -> i64 {
        self.sees(Ordering::Greater) as i64
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }

    /// As prose names it.
    pub(crate) fn title(self) -> &'static str {
        if self == Self::Left { "Left" } else { "Right" }
    }

    /// Reads `b`, `blue`, `r` or `red`.
    pub(crate) fn of_colour(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        Self::BOTH.into_iter().find(|side| text == side.colour() || text == side.colour()[..1])
    }

    pub(crate) fn colour(self) -> &'static str {
        if self == Self::Left { "blue" } else { "red" }
    }
}

/// The outcomes in which Left and Right fare differently when they start.
const STARTS: [(Outcome, [Outcome; 2]); 6] = {
    use Outcome::*;
    [(L, [N, P]), (R, [P, N]), (NHat, [N, D]), (PHat, [D, P]), (NCheck, [D, N]), (PCheck, [P, D])]
};

impl Outcome {
    /// Of a value that compares like this with 0.
    pub(crate) fn of_sign(sign: Option<Ordering>) -> Self {
        match sign {
            Some(Ordering::Greater) => Self::L,
            Some(Ordering::Less) => Self::R,
            Some(Ordering::Equal) => Self::P,
            None => Self::N,
        }
    }

    /// Whether this side wins if it moves first.
    pub fn is_won_by_starting(self, side: Side) -> bool {
        self.for_starter(side) == Self::N
    }

    /// N if this side wins by moving first, P if it loses, and D if it draws.
    pub(crate) fn for_starter(self, side: Side) -> Self {
        STARTS.iter().find(|row| row.0 == self).map_or(self, |row| row.1[side as usize])
    }

    /// The outcome in which Left and Right fare like this when they start.
    pub(crate) fn of_starts(starts: [Self; 2]) -> Self {
        STARTS.iter().find(|row| row.1 == starts).map_or(starts[0], |row| row.0)
    }
}

/// One thing for Left and one for Right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair<T>(pub [T; 2]);

impl<T> Pair<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self([make(Side::Left), make(Side::Right)])
    }

    pub fn try_from_fn<E>(mut make: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([make(Side::Left)?, make(Side::Right)?]))
    }
}

impl<T> Index<Side> for Pair<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for Pair<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
