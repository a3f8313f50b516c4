//! What theory says of the moves on offer, and of those that were made.

use super::{MAX_MOVES, Match, after};
use crate::{
    catalog::{AnyValue, Move},
    engine::Outcome,
    support::{Error, Limit, Limits, Result},
};

/// A legal move, with the value that it leaves and the outcome for the opponent. It wins if that is P.
pub(crate) struct Appraisal {
    pub candidate: Move,
    pub value: AnyValue,
    pub outcome: Outcome,
    /// Whether it keeps the win but another move comes nearer to the end. Among cycles, such moves
    /// alone may never finish.
    pub is_slow_win: bool,
}

/// A turn on which a won position was given away.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blunder {
    /// Its place among the [turns](Match::turns), from 0.
    pub turn: usize,
    /// A move that would have won.
    pub better: Move,
}

/// The blunders of a match, as far back from its end as the limits allowed.
pub(crate) struct Review {
    pub blunders: Vec<Blunder>,
    /// The turns on which a draw was given away, each with a move that would have held it.
    pub lost_draws: Vec<Blunder>,
    /// How many turns at the start were not reviewed, and why.
    pub cut_short: Option<(usize, Limit)>,
}

impl Match {
    /// Every move on [offer](Self::offer), in its order.
    pub(crate) fn appraise_moves(&self, limits: &Limits) -> Result<Vec<Appraisal>> {
        let mut judged = Vec::new();
        for candidate in self.offer(limits)?.moves {
            limits.check()?;
            let (value, outcome) = self.mover().opponent().assess(after(&candidate), limits)?;
            judged.push(Appraisal { candidate, value, outcome, is_slow_win: false });
        }
        let mut winners = Vec::new();
        let may_go_round = self.position().may_go_round();
        for winner in judged.iter_mut().filter(|each| may_go_round && each.outcome == Outcome::P) {
            winners.push((after(&winner.candidate).rank(self.mover().opponent(), limits)?, winner));
        }
        let least_rank = winners.iter().map(|(rank, _)| *rank).min();
        for (rank, winner) in winners {
            winner.is_slow_win = Some(rank) > least_rank;
        }
        Ok(judged)
    }

    /// The blunders of both players, in order.
    ///
    /// # Errors
    ///
    /// If the rules fail, or a limit is reached before every move is judged.
    pub fn blunders(&self, limits: &Limits) -> Result<Vec<Blunder>> {
        let Review { blunders, cut_short, .. } = self.review(limits)?;
        cut_short.map_or(Ok(blunders), |(_, limit)| Err(Error::Limit(limit)))
    }

    /// It starts from the end, where the positions are easiest.
    pub(crate) fn review(&self, limits: &Limits) -> Result<Review> {
        let mut review = Review { blunders: Vec::new(), lost_draws: Vec::new(), cut_short: None };
        for turn in (0..self.turns.len()).rev() {
            match self.review_turn(turn, &mut review, limits) {
                Ok(()) => {}
                Err(Error::Limit(limit)) => {
                    review.cut_short = Some((turn + 1, limit));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        review.blunders.reverse();
        review.lost_draws.reverse();
        Ok(review)
    }

    fn review_turn(&self, turn: usize, review: &mut Review, limits: &Limits) -> Result<()> {
        let (mover, before) = (self.setup.mover(self.turns[turn].by), self.position_before(turn));
        let outcome = mover.opponent().outcome(self.turns[turn].after(), limits)?;
        if outcome == Outcome::P {
            return Ok(());
        }
        if let Some(better) = mover.winning_moves(before, 1, limits)?.pop() {
            review.blunders.push(Blunder { turn, better });
        } else if outcome == Outcome::N && mover.outcome(before, limits)? == Outcome::D {
            for better in mover.moves(before, MAX_MOVES, limits)? {
                if mover.opponent().outcome(after(&better), limits)? == Outcome::D {
                    review.lost_draws.push(Blunder { turn, better });
                    break;
                }
            }
        }
        Ok(())
    }
}
