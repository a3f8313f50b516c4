//! The partizan games.

mod amazons;
mod clobber;
mod colouring;
mod domineering;
mod red_blue;
mod strips;
mod tints;
mod toads;
mod toppling;
mod two_sides;
mod written;

use super::{Shape, Terrain};
use crate::{
    diagram::{Diagram, Piece},
    partizan::{Ruleset, Side},
    support::{Limits, Result},
};

pub(crate) use {
    amazons::Amazons,
    clobber::Clobber,
    domineering::Domineering,
    red_blue::RedBlueHackenbush,
    tints::Colouring,
    toads::ToadsAndFrogs,
    toppling::TopplingDominoes,
    written::{WrittenValues, stored_names},
};

pub(crate) type Searched<G> = <<G as PartizanGame>::Rules as Ruleset>::Position;

/// A partizan game as people type and play it. The methods are those of
/// [`Playable`](super::Playable), but moves are listed for a side.
pub(crate) trait PartizanGame: Send + Sync + 'static {
    type Position: Send + Sync;
    type Move;
    /// What is searched. Its positions are often smaller, and leave out what only a player needs.
    type Rules: Ruleset<Position: Send + Sync> + Sync;

    /// Whether its positions are what the partizan calculator reads, and so may have spaces in them.
    const HAS_EXPRESSIONS: bool = false;

    fn rules(&self) -> String;

    fn parse(&self, text: &str, limits: &Limits) -> Result<Self::Position>;

    fn print(&self, position: &Self::Position, limits: &Limits) -> Result<String>;

    /// The first `most` moves of a side, always in the same order.
    fn moves(
        &self,
        position: &Self::Position,
        side: Side,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Self::Move>>;

    fn apply(&self, position: &Self::Position, played: &Self::Move) -> Vec<Self::Position>;

    fn describe(&self, position: &Self::Position, played: &Self::Move) -> String;

    fn ruleset(&self) -> &Self::Rules;

    fn searched(&self, position: &Self::Position) -> Searched<Self>;

    /// A component as a checkpoint has it. `None` leaves it out.
    fn store(&self, part: &Searched<Self>, limits: &Limits) -> Option<String>;

    fn restore(&self, text: &str, limits: &Limits) -> Result<Searched<Self>> {
        self.parse(text, limits).map(|position| self.searched(&position))
    }

    fn shorthand(&self, _text: &str) -> Option<String> {
        None
    }

    fn as_one(&self, _words: &[&str]) -> Option<String> {
        None
    }

    fn diagram(&self, _start: &Self::Position, _position: &Self::Position) -> Option<Diagram> {
        None
    }

    fn picks(&self, _start: &Self::Position, _: &Self::Position, _: &Self::Move) -> Vec<String> {
        Vec::new()
    }

    fn shape(&self) -> Shape {
        Shape::Free
    }

    fn numbered(&self, number: u64, limits: &Limits) -> Result<Self::Position> {
        self.parse(&number.to_string(), limits)
    }

    fn tokens(&self, _position: &Self::Position) -> Option<u64> {
        None
    }

    fn terrain(&self) -> Terrain {
        Terrain::Other
    }

    /// The numbers of vertices and of edges, in a game on graphs.
    fn graph_size(&self, _position: &Self::Position) -> Option<[u32; 2]> {
        None
    }
}

/// A set of two squares.
#[inline]
fn both([first, second]: [u32; 2]) -> u128 {
    (1 << first) | (1 << second)
}

/// What shows on a board that something belongs to a side, or to neither.
fn piece_of(owner: Option<Side>) -> Piece {
    match owner {
        Some(Side::Left) => Piece::Blue,
        Some(Side::Right) => Piece::Red,
        None => Piece::Empty,
    }
}
