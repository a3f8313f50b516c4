//! Who wins, and under which rule.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What happens to a player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// Whoever moves last wins.
    #[default]
    Normal,
    /// Whoever moves last loses.
    Misere,
}

/// Who wins a position with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The previous player wins: whoever is to move loses.
    P,
    /// The next player, the one to move, wins.
    N,
    /// A draw: in a game with cycles, neither player can force a win.
    D,
    /// In a partizan game, Left wins whoever starts: the value is positive.
    L,
    /// In a partizan game, Right wins whoever starts: the value is negative.
    R,
    /// In a loopy game, Left wins if she starts, and otherwise it is a draw.
    NHat,
    /// In a loopy game, Left wins if Right starts, and otherwise it is a draw.
    PHat,
    /// In a loopy game, Right wins if he starts, and otherwise it is a draw.
    NCheck,
    /// In a loopy game, Right wins if Left starts, and otherwise it is a draw.
    PCheck,
}

impl Convention {
    /// The convention as prose names it.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Normal => "normal play",
            Self::Misere => "misère play",
        }
    }

    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Normal => "whoever moves last wins",
            Self::Misere => "whoever moves last loses",
        }
    }

    /// The size of the one Nim heap that is a P-position.
    pub(crate) fn losing_heap(self) -> u64 {
        match self {
            Self::Normal => 0,
            Self::Misere => 1,
        }
    }
}

impl Outcome {
    pub(crate) const IMPARTIAL: [Self; 3] = [Self::P, Self::N, Self::D];
    pub(crate) const PARTIZAN: [Self; 4] = [Self::L, Self::R, Self::N, Self::P];
    /// Those, and then the ones with a draw.
    pub(crate) const LOOPY: [Self; 9] = {
        use Outcome::*;
        [L, R, N, P, D, NHat, PHat, NCheck, PCheck]
    };

    pub(crate) fn p_if(previous_wins: bool) -> Self {
        if previous_wins { Self::P } else { Self::N }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::P => "P",
            Self::N => "N",
            Self::D => "D",
            Self::L => "L",
            Self::R => "R",
            Self::NHat => "NHat",
            Self::PHat => "PHat",
            Self::NCheck => "NCheck",
            Self::PCheck => "PCheck",
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::P => "the player to move loses",
            Self::N => "the player to move wins",
            Self::D => "a draw: best play never ends",
            Self::L => "Left wins, whoever starts",
            Self::R => "Right wins, whoever starts",
            Self::NHat => "Left wins if she starts; if Right does, it is a draw",
            Self::PHat => "Left wins if Right starts; if she does, it is a draw",
            Self::NCheck => "Right wins if he starts; if Left does, it is a draw",
            Self::PCheck => "Right wins if Left starts; if he does, it is a draw",
        }
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Normal => "normal",
            Self::Misere => "misere",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter())
    }
}
