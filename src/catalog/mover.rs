//! A position as the player to move sees it, whether the game is impartial or partizan.

use super::{AnyValue, Move, Naming, Part, Position};
use crate::{
    engine::{Convention, Outcome},
    partizan::Side,
    support::{Limits, Result},
};

#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub convention: Convention,
    /// `None` in an impartial game.
    pub side: Option<Side>,
}

impl Mover {
    #[must_use]
    pub fn opponent(self) -> Self {
        Self { side: self.side.map(Side::other), ..self }
    }

    pub fn moves(self, position: &Position, most: usize, limits: &Limits) -> Result<Vec<Move>> {
        match self.side {
            Some(side) => position.moves_of(side, most, limits),
            None => position.moves(most, limits),
        }
    }

    pub fn winning_moves(
        self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        match self.side {
            Some(side) => position.winners_for(side, self.convention, most, limits),
            None => position.winning_moves(self.convention, most, limits),
        }
    }

    /// Any one winning move.
    pub fn winning_move(self, position: &Position, limits: &Limits) -> Result<Option<Move>> {
        match self.side {
            Some(side) => position.some_winner_for(side, self.convention, limits),
            None => Ok(position.winning_moves(self.convention, 1, limits)?.pop()),
        }
    }

    /// N if the mover wins, P if the mover loses, and D for a draw.
    pub fn outcome(self, position: &Position, limits: &Limits) -> Result<Outcome> {
        match self.side {
            Some(side) => position.result_for(side, self.convention, limits),
            None => position.outcome(self.convention, limits),
        }
    }

    pub fn assess(self, position: &Position, limits: &Limits) -> Result<(AnyValue, Outcome)> {
        let Some(side) = self.side else {
            let (value, outcome) = position.assess(self.convention, limits)?;
            return Ok((AnyValue::Grundy(value), outcome));
        };
        let value = position.loopy_value(limits)?;
        let outcome = match self.convention {
            Convention::Normal => value.outcome(limits)?.for_starter(side),
            Convention::Misere => self.outcome(position, limits)?,
        };
        Ok((value.into(), outcome))
    }

    pub fn part_value(self, part: &Part, limits: &Limits) -> Result<AnyValue> {
        match self.side {
            Some(_) => part.loopy_value(limits).map(AnyValue::from),
            None => part.value(limits).map(AnyValue::Grundy),
        }
    }

    pub fn explain(
        self,
        position: &Position,
        winners: &[Move],
        naming: &dyn Naming,
        limits: &Limits,
    ) -> Result<Vec<String>> {
        match self.side {
            Some(_) if self.convention == Convention::Misere => {
                Ok(position.explain_partizan_misere(winners, naming))
            }
            Some(_) => position.explain_partizan(winners, naming, limits),
            None => position.explain(self.convention, winners, naming, limits),
        }
    }
}
