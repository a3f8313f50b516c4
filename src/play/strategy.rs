//! How the computer chooses its move.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{
    Level, Offer, after,
    playouts::{Ranking, rank},
};
use crate::{
    catalog::{Move, Mover, Position, QuickSum},
    engine::{Convention, Outcome},
    support::{Error, Limit, Limits, Result},
};

/// Of the replies to a move, so many are looked at, or as many as there are moves.
const REPLIES: usize = 1000;

/// Tough keeps half of its time for playouts, but no more than this.
const PLAYOUT_TIME: Duration = Duration::from_secs(2);
/// How many moves the playouts of each level may make. Tough's are as a rule cut short by the clock.
const MEDIUM_STEPS: u64 = 10_000;
const TOUGH_STEPS: u64 = 10_000_000;

/// How much it matters that a win comes soon.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Haste {
    /// Only the winner is counted.
    #[cfg(any(feature = "plot", test))]
    Needless,
    Welcome,
    /// Play has gone round in a circle.
    Needed,
}

/// A move, and whether the level is sure of it. It is not if a limit has left it to go by playouts, or by chance.
pub(super) fn choose(
    level: Level,
    position: &Position,
    offer: &Offer,
    mover: Mover,
    haste: Haste,
    rng: &mut ChaCha8Rng,
    limits: &Limits,
) -> Result<(Move, bool)> {
    if offer.moves.is_empty() {
        return Err(Error::invalid("the match is over"));
    }
    // Among equals, the first wins; shuffling makes that a random one.
    let mut moves: Vec<&Move> = offer.moves.iter().collect();
    moves.shuffle(rng);
    match level {
        Level::Easy => Ok((moves[0].clone(), true)),
        Level::Medium => {
            // A few playouts say much about a partizan position, and next to nothing about an impartial one.
            if mover.side.is_some() {
                let options = Vec::from_iter(moves.iter().map(|each| QuickSum::of(after(each))));
                let ranking = rank(&options, offer.is_complete, mover, MEDIUM_STEPS, rng, limits)?;
                moves = ranking.order.into_iter().map(|index| moves[index]).collect();
            }
            let index = in_reach(medium(position, &moves, mover, limits))?;
            Ok((moves[index.unwrap_or(0)].clone(), index.is_some()))
        }
        Level::Tough => {
            let (for_solving, playout_time) = split_time(limits);
            if let Some(best) = in_reach(perfect(position, &moves, mover, haste, &for_solving))? {
                return Ok((best, true));
            }
            // The tables of the search may have filled the memory, and they are kept for the next move.
            let limits = &limits.clone().time(playout_time).counting_growth();
            let options = simplified(position, &moves, mover, &limits.share(2))?;
            let Ranking { order, is_proved } =
                rank(&options, offer.is_complete, mover, TOUGH_STEPS, rng, limits)?;
            Ok((moves[order[0]].clone(), is_proved))
        }
    }
}

/// `None` at a limit, unless the work was cancelled.
fn in_reach<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Limit(limit)) if limit != Limit::Cancelled => Ok(None),
        result => result.map(Some),
    }
}

/// The limits for solving a position, and the time for playouts if that fails.
fn split_time(limits: &Limits) -> (Limits, Duration) {
    let Some(time) = limits.time_left() else { return (limits.clone(), PLAYOUT_TIME) };
    let playout_time = (time / 2).min(PLAYOUT_TIME);
    (limits.clone().time(time - playout_time), playout_time)
}

/// What each move leaves. In normal play, one value stands for all the parts that can be solved.
fn simplified(
    position: &Position,
    moves: &[&Move],
    mover: Mover,
    limits: &Limits,
) -> Result<Vec<QuickSum>> {
    let parts = position.parts().len();
    let mut is_solved = vec![false; parts];
    if parts > 1 && mover.convention == Convention::Normal && !position.may_go_round() {
        for place in position.parts_by_effort() {
            let value = mover.part_value(position.part(place), &limits.share(2 * parts));
            is_solved[place] = in_reach(value)?.is_some();
        }
    }
    let simplify = |played: &&Move| {
        let left = after(played);
        if !is_solved.contains(&true) || position.may_go_round() {
            return Ok(QuickSum::of(left));
        }
        // The pieces of a part are solved if it was.
        let pieces = left.parts().len() + 1 - parts;
        let was_solved = |place: usize| match place.checked_sub(played.part()) {
            None => is_solved[place],
            Some(piece) if piece < pieces => is_solved[played.part()],
            Some(_) => is_solved[place + 1 - pieces],
        };
        let merged =
            limits.check().and_then(|()| QuickSum::with_value_for(left, &was_solved, limits));
        Ok(in_reach(merged)?.unwrap_or_else(|| QuickSum::of(left)))
    };
    moves.iter().map(simplify).collect()
}

/// Wins if it can, as soon as it can where that is cheap to know. Else it holds a draw if it can, and
/// otherwise leaves the fewest winning replies.
fn perfect(
    position: &Position,
    moves: &[&Move],
    mover: Mover,
    haste: Haste,
    limits: &Limits,
) -> Result<Move> {
    limits.check()?;
    // A search for who wins may never meet the cycle that its winning moves lead round.
    let winner = match mover.side.filter(|_| haste == Haste::Needed) {
        Some(side) => position.loopy_winners(side, mover.convention, 1, limits)?.pop(),
        None => mover.winning_move(position, limits)?,
    };
    if let Some(winner) = winner {
        if matches!(haste, Haste::Welcome | Haste::Needed)
            && mover.side.is_none()
            && let Some(Some(quickest)) = in_reach(position.quickest_win(moves, mover, limits))?
        {
            return Ok(quickest.clone());
        }
        return Ok(winner);
    }
    let opponent = mover.opponent();
    if mover.outcome(position, limits)? == Outcome::D {
        let holds = |left: &Position| Ok(opponent.outcome(left, limits)? == Outcome::D);
        return Ok(moves[first_leaving(moves, &holds)?.unwrap_or(0)].clone());
    }
    let mut best = 0;
    let mut fewest_replies = REPLIES.max(moves.len());
    for (index, each) in moves.iter().enumerate() {
        let replies = || opponent.winning_moves(after(each), fewest_replies, limits);
        match limits.check().and_then(|()| replies()) {
            // With no reply at all, the opponent has won a misère game outright.
            Ok(replies) if (1..fewest_replies).contains(&replies.len()) => {
                best = index;
                fewest_replies = replies.len();
            }
            Ok(_) => {}
            // The position is known to be lost, so the best so far is good enough. But in a partizan game, playouts
            // find a better try.
            Err(Error::Limit(_)) if mover.side.is_none() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(moves[best].clone())
}

/// Sees the wins from small positions and into them, for itself and for the opponent.
fn medium(position: &Position, moves: &[&Move], mover: Mover, limits: &Limits) -> Result<usize> {
    let opponent = mover.opponent();
    let is_small = |position: &Position| position.is_small(limits);
    let sees_all = is_small(position)?;
    let wins = |left: &Position| {
        Ok((sees_all || is_small(left)?) && opponent.outcome(left, limits)? == Outcome::P)
    };
    if let Some(index) = first_leaving(moves, &wins)? {
        return Ok(index);
    }
    let is_safe = |left: &Position| {
        let most = REPLIES + 2 * moves.len();
        let mut replies = opponent.moves(left, most, limits)?;
        // Where they are too many to try, the game may have a theory.
        if replies.len() == most {
            replies = opponent.winning_moves(left, most, limits)?;
        }
        replies.retain(|reply| reply.result().is_some());
        let loses =
            |next: &Position| Ok(is_small(next)? && mover.outcome(next, limits)? == Outcome::P);
        Ok(!is_small(left)? && first_leaving(&Vec::from_iter(&replies), &loses)?.is_none())
    };
    Ok(first_leaving(moves, &is_safe)?.unwrap_or(0))
}

/// The first move whose result passes a test.
fn first_leaving(
    moves: &[&Move],
    test: &dyn Fn(&Position) -> Result<bool>,
) -> Result<Option<usize>> {
    for (index, each) in moves.iter().enumerate() {
        if test(after(each))? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
