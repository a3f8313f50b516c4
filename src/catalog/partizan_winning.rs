//! Outcomes and winning moves of a sum with a partizan part, under either convention.

use super::{
    Move, Mover, Part, Position,
    analysts::{Aim, result_too_long},
    race::Race,
};
use crate::{
    engine::{Convention, Outcome},
    partizan::{Estimate, Side},
    support::{Limits, Result},
};

/// So many moves are not sorted by their estimates.
const MOST_SORTED: usize = 4096;

impl Position {
    /// Who wins, which is often in reach where the value is not.
    pub(crate) fn partizan_outcome(
        &self,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Outcome> {
        if !self.is_partizan() {
            return self.outcome(convention, limits);
        }
        let short = || match self.outcome_from_tables(convention, limits)? {
            Some(outcome) => Ok(outcome),
            None => Race::new(self, convention, limits)?.with_head_start()?.outcome(),
        };
        if let Some(outcome) = self.unless_loopy(short)? {
            return Ok(outcome);
        }
        let result = |side| self.loopy_result(Mover { convention, side: Some(side) }, limits);
        Ok(Outcome::of_starts([result(Side::Left)?, result(Side::Right)?]))
    }

    /// N if a side wins by starting, P if it loses, and D if it draws.
    pub(super) fn result_for(
        &self,
        starter: Side,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Outcome> {
        match self.unless_loopy(|| self.is_won_by(starter, convention, limits))? {
            Some(wins) => Ok(Outcome::p_if(!wins)),
            None => self.loopy_result(Mover { convention, side: Some(starter) }, limits),
        }
    }

    fn is_won_by(&self, starter: Side, convention: Convention, limits: &Limits) -> Result<bool> {
        match self.outcome_from_tables(convention, limits)? {
            Some(outcome) => Ok(outcome.is_won_by_starting(starter)),
            None => Race::new(self, convention, limits)?.with_head_start()?.is_won_by(starter),
        }
    }

    /// For a position of a rule file that is in no sum, an outcome that needs no value.
    pub(crate) fn outcome_from_tables(
        &self,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Option<Outcome>> {
        let [Part { game, state }] = &self.parts[..] else { return Ok(None) };
        game.heap_tables().map_or(Ok(None), |tables| tables.outcome(state, convention, limits))
    }

    /// The first `most` moves with which a side wins if it starts, part by part.
    pub(super) fn winners_for(
        &self,
        side: Side,
        convention: Convention,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        match self.unless_loopy(|| self.short_winners(side, convention, most, limits))? {
            Some(winners) => Ok(winners),
            None => self.loopy_winners(side, convention, most, limits),
        }
    }

    fn short_winners(
        &self,
        side: Side,
        convention: Convention,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        if let Some(winners) = self.winners_from_tables(side, convention, most, limits)? {
            return Ok(winners);
        }
        let mut race = Race::new(self, convention, limits)?.with_head_start()?;
        if !race.is_won_by(side)? {
            return Ok(Vec::new());
        }
        if let Some(mut sum) = race.sum()? {
            return self
                .part_by_part(most, &mut |index, most| sum.winners_in(self, index, side, most));
        }
        let wins = &mut |after: &Self| after.is_safe_for(side, convention, limits);
        self.part_by_part(most, &mut |index, most| self.try_moves(index, side, most, wins, limits))
    }

    /// One winning move, which is always the same. In a large position it is the first in the order of the search, since
    /// to refute those that are listed before it may take far longer.
    pub(super) fn some_winner_for(
        &self,
        side: Side,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Option<Move>> {
        match self.unless_loopy(|| self.some_short_winner(side, convention, limits))? {
            Some(winner) => Ok(winner),
            None => Ok(self.loopy_winners(side, convention, 1, limits)?.pop()),
        }
    }

    fn some_short_winner(
        &self,
        side: Side,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Option<Move>> {
        let moves = if self.parts.iter().any(Part::is_large_partizan) {
            self.moves_of(side, MOST_SORTED, limits)?
        } else {
            Vec::new()
        };
        if !(1..MOST_SORTED).contains(&moves.len()) {
            return Ok(self.short_winners(side, convention, 1, limits)?.pop());
        }
        if !self.is_won_by(side, convention, limits)? {
            return Ok(None);
        }
        let mut ranked = Vec::new();
        for each in &moves {
            let after = each.result().ok_or_else(result_too_long)?;
            ranked.push((after.appeal_to(side, convention), after, each));
        }
        ranked.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
        for (_, after, each) in ranked {
            if after.is_safe_for(side, convention, limits)? {
                return Ok(Some(each.clone()));
            }
        }
        Ok(None)
    }

    /// How soon a side should try a move to this position.
    fn appeal_to(&self, side: Side, convention: Convention) -> f64 {
        let estimate = |part: &Part| part.game.as_partizan()?.estimate(&part.state);
        let for_left =
            self.parts.iter().filter_map(estimate).fold(Estimate::ZERO, |sum, each| sum + each);
        let for_side = if side == Side::Left { for_left } else { -for_left };
        for_side.under(convention).appeal()
    }

    /// Whether a side wins by moving to this position. The values had their head start before the move.
    fn is_safe_for(&self, side: Side, convention: Convention, limits: &Limits) -> Result<bool> {
        Ok(!Race::new(self, convention, limits)?.is_won_by(side.other())?)
    }

    fn winners_from_tables(
        &self,
        side: Side,
        convention: Convention,
        most: usize,
        limits: &Limits,
    ) -> Result<Option<Vec<Move>>> {
        let [Part { game, state }] = &self.parts[..] else { return Ok(None) };
        let Some(tables) = game.heap_tables().filter(|_| game.is_partizan()) else {
            return Ok(None);
        };
        if let Some(winners) = tables.good_moves(state, side, Aim::Win(convention), most, limits)? {
            let winners = self.in_sum(0, winners, limits)?;
            return Ok(Some(winners.into_iter().map(|each| each.by(side)).collect()));
        }
        if tables.outcome(state, convention, limits)?.is_none() {
            return Ok(None);
        }
        let wins = &mut |after: &Self| Ok(!after.is_won_by(side.other(), convention, limits)?);
        self.try_moves(0, side, most, wins, limits).map(Some)
    }

    /// The first `most` moves of a side in one part whose results it `wins`. It lists ever more moves, since a
    /// heap may have too many to list them all.
    pub(super) fn try_moves(
        &self,
        index: usize,
        side: Side,
        most: usize,
        wins: &mut dyn FnMut(&Self) -> Result<bool>,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        let mut winners = Vec::new();
        let mut tried = 0;
        loop {
            let room = 4 * tried + 256;
            for candidate in self.moves_in_for(index, side, room, limits)?.drain(tried..) {
                tried += 1;
                if wins(candidate.result().ok_or_else(result_too_long)?)? {
                    winners.push(candidate);
                }
                if winners.len() == most {
                    return Ok(winners);
                }
            }
            if tried < room {
                return Ok(winners);
            }
        }
    }
}
