//! A sum as playouts see it: its moves go by their numbers, and nothing is named or printed.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    Game, Part, Position,
    analysts::{NimAnalyst, State},
};
use crate::{
    partizan::Side,
    support::{Limits, Result},
};

/// No more moves of a part than this are looked at.
const MOST_MOVES: usize = 4096;

/// It is played in place. An impartial part ignores the side.
#[derive(Clone)]
pub(crate) struct QuickSum(Vec<Part>);

/// Which part is moved in, and which of its moves is made.
#[derive(Clone, Copy, Default)]
pub(crate) struct QuickMove {
    part: u32,
    index: u32,
}

impl QuickSum {
    pub fn of(position: &Position) -> Self {
        Self(position.parts.clone())
    }

    /// The same game in normal play, in which the parts at the `solved` places have become the one value that they
    /// add up to.
    pub fn with_value_for(
        position: &Position,
        solved: &dyn Fn(usize) -> bool,
        limits: &Limits,
    ) -> Result<Self> {
        let mut open = Vec::new();
        let mut merged = position.clone();
        merged.parts.clear();
        for (place, part) in position.parts.iter().enumerate() {
            if solved(place) { &mut merged.parts } else { &mut open }.push(part.clone());
        }
        open.push(if position.is_partizan() {
            let value = merged.loopy_value(limits)?;
            Part { game: Game::open("partizan", limits)?, state: State::unprinted(value) }
        } else {
            Part { game: Game::nim(), state: NimAnalyst::state(merged.value(limits)?) }
        });
        Ok(Self(open))
    }

    /// The moves of a side, and whether they are all there.
    pub fn moves(&self, side: Side, limits: &Limits) -> Result<(Vec<QuickMove>, bool)> {
        let mut moves = Vec::new();
        let mut is_complete = true;
        for part in 0..self.0.len() {
            let note = &mut |count: usize| {
                moves.extend((0..count as u32).map(|index| QuickMove { part: part as u32, index }));
                is_complete &= count < MOST_MOVES;
                None
            };
            self.follow(part, side, note, limits)?;
        }
        Ok((moves, is_complete))
    }

    pub fn play(&mut self, played: QuickMove, side: Side, limits: &Limits) -> Result<()> {
        self.move_in(played.part as usize, side, &mut |_| Some(played.index as usize), limits)?;
        Ok(())
    }

    /// Draws a part that has a move, and then one of its moves. False if there is none.
    pub fn play_at_random(
        &mut self,
        side: Side,
        rng: &mut ChaCha8Rng,
        limits: &Limits,
    ) -> Result<bool> {
        let parts = self.0.len();
        let first = if parts > 1 { rng.random_range(0..parts) } else { 0 };
        for part in (first..parts).chain(0..first) {
            let draw = &mut |count: usize| (count > 0).then(|| rng.random_range(0..count));
            if self.move_in(part, side, draw, limits)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn move_in(
        &mut self,
        part: usize,
        side: Side,
        pick: &mut dyn FnMut(usize) -> Option<usize>,
        limits: &Limits,
    ) -> Result<bool> {
        let Some(mut leaves) = self.follow(part, side, pick, limits)? else { return Ok(false) };
        let Some(last) = leaves.pop() else {
            self.0.swap_remove(part);
            return Ok(true);
        };
        self.0[part].state = last;
        for state in leaves {
            self.0.push(Part { game: self.0[part].game.clone(), state });
        }
        Ok(true)
    }

    fn follow(
        &self,
        part: usize,
        side: Side,
        pick: &mut dyn FnMut(usize) -> Option<usize>,
        limits: &Limits,
    ) -> Result<Option<Vec<State>>> {
        limits.check()?;
        let Part { game, state } = &self.0[part];
        game.analyst().follow(state, side, MOST_MOVES, pick, limits)
    }
}
