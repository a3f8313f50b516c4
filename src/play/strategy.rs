//! How the computer chooses its move.

use rand::{Rng, seq::SliceRandom};

use super::{Level, after};
use crate::{
    catalog::{Move, Mover, Position},
    engine::Outcome,
    support::{Error, Limit, Limits, Result},
};

/// One of the `moves`, and whether it is the level's own choice. It is a random one if a limit was reached.
pub(super) fn choose<'a>(
    level: Level,
    position: &Position,
    moves: &'a [Move],
    mover: Mover,
    rng: &mut impl Rng,
    limits: &Limits,
) -> Result<(&'a Move, bool)> {
    if moves.is_empty() {
        return Err(Error::invalid("the match is over"));
    }
    // Among equals, the first wins; shuffling makes that a random one.
    let mut moves: Vec<&Move> = moves.iter().collect();
    moves.shuffle(rng);
    let thinker = Thinker { mover, limits };
    let choice = match level {
        Level::Easy => Ok(0),
        Level::Medium => thinker.medium(position, &moves),
        Level::Tough => thinker.tough(position, &moves),
    };
    match choice {
        Ok(index) => Ok((moves[index], true)),
        Err(Error::Limit(limit)) if limit != Limit::Cancelled => Ok((moves[0], false)),
        Err(error) => Err(error),
    }
}

struct Thinker<'a> {
    mover: Mover,
    limits: &'a Limits,
}

impl Thinker<'_> {
    /// Wins if it can, holds a draw if it can, and otherwise leaves the fewest winning replies.
    fn tough(&self, position: &Position, moves: &[&Move]) -> Result<usize> {
        self.limits.check()?;
        if let Some(winner) = self.mover.winning_moves(position, 1, self.limits)?.first() {
            return Ok(first(moves.iter().copied(), |each| Ok(each == winner))?.unwrap_or(0));
        }
        if self.mover.outcome(position, self.limits)? == Outcome::D {
            let holds = |each: &Move| Ok(self.outcome_after(each)? == Outcome::D);
            return Ok(first(moves.iter().copied(), holds)?.unwrap_or(0));
        }
        let mut best = 0;
        let mut fewest_replies = usize::MAX;
        for (index, each) in moves.iter().enumerate() {
            let replies = match self.winning_replies(each, fewest_replies) {
                // With no reply at all, the opponent has won a misère game outright.
                Ok(replies) if replies.is_empty() => continue,
                Ok(replies) => replies.len(),
                // The position is known to be lost, so the best so far is good enough.
                Err(Error::Limit(_)) => break,
                Err(error) => return Err(error),
            };
            if replies < fewest_replies {
                best = index;
                fewest_replies = replies;
            }
        }
        Ok(best)
    }

    /// Sees the wins from small positions and into them, for itself and for the opponent.
    fn medium(&self, position: &Position, moves: &[&Move]) -> Result<usize> {
        let sees_all = self.is_small(position)?;
        let wins = |each: &Move| {
            Ok((sees_all || self.is_small(after(each))?) && self.outcome_after(each)? == Outcome::P)
        };
        if let Some(index) = first(moves.iter().copied(), wins)? {
            return Ok(index);
        }
        let is_safe = |each: &Move| {
            let replies = self.winning_replies(each, usize::MAX)?;
            Ok(!self.is_small(after(each))?
                && first(&replies, |reply| self.is_small(after(reply)))?.is_none())
        };
        Ok(first(moves.iter().copied(), is_safe)?.unwrap_or(0))
    }

    fn is_small(&self, position: &Position) -> Result<bool> {
        position.is_small(self.limits)
    }

    fn outcome_after(&self, played: &Move) -> Result<Outcome> {
        self.mover.opponent().outcome(after(played), self.limits)
    }

    fn winning_replies(&self, played: &Move, most: usize) -> Result<Vec<Move>> {
        self.limits.check()?;
        self.mover.opponent().winning_moves(after(played), most, self.limits)
    }
}

fn first<'a>(
    moves: impl IntoIterator<Item = &'a Move>,
    test: impl Fn(&Move) -> Result<bool>,
) -> Result<Option<usize>> {
    for (index, each) in moves.into_iter().enumerate() {
        if test(each)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
