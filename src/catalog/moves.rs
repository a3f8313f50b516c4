//! The moves of a sum.

use std::{borrow::Cow, fmt};

use num_bigint::BigUint;
use serde::Serialize;

use super::{
    Position, Value,
    analysts::{MAX_RESULT_LENGTH, PartMove},
    position::Part,
};
use crate::{
    games::partizan::stored_names,
    partizan::Side,
    support::{Limits, Result, text::excerpt},
};

/// A move in a [`Position`]. It prints as its description.
///
/// A move is known by its part and its name, not by its result: two moves may have one result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    part: usize,
    name: String,
    player: Option<Side>,
    /// Whether the position has other parts, so that the description must say which is meant.
    is_in_sum: bool,
    action: Action,
    result: Option<Position>,
    /// What the part becomes if that is one position, even one with nothing left in it.
    lone_remainder: Option<Part>,
}

/// What a move does to the board, so that a front end can show it without knowing any rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Action {
    /// The digit at `index`, from 0, goes from `old` to `new`.
    Lower { index: usize, old: char, new: char },
    /// The 0 at `index` goes, with all that follows.
    Erase { index: usize },
    /// A heap loses `taken` tokens, and the rest form the heaps `left`.
    Take { taken: u64, left: Vec<u64> },
    /// A move that is known only by its description.
    Other,
}

impl Position {
    /// The first `most` legal moves, part by part.
    ///
    /// A board game lists every move, even two with one result. A heap game lists one move for each
    /// result. In a [partizan](Self::is_partizan) sum, all of Left's moves come before Right's.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the rules fail.
    pub fn moves(&self, most: usize, limits: &Limits) -> Result<Vec<Move>> {
        if !self.is_partizan() {
            let list = &mut |index, most| self.moves_in(index, None, most, limits);
            return self.part_by_part(most, list);
        }
        let mut moves = self.moves_of(Side::Left, most, limits)?;
        moves.extend(self.moves_of(Side::Right, most - moves.len(), limits)?);
        Ok(moves)
    }

    /// The first `most` moves of one side, part by part. Those of an impartial part are open to both.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the rules fail.
    pub fn moves_of(&self, side: Side, most: usize, limits: &Limits) -> Result<Vec<Move>> {
        self.part_by_part(most, &mut |index, most| self.moves_in_for(index, side, most, limits))
    }

    /// The first `most` moves that `list` gives, which is told a part and how many are still wanted.
    pub(super) fn part_by_part(
        &self,
        most: usize,
        list: &mut dyn FnMut(usize, usize) -> Result<Vec<Move>>,
    ) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for index in 0..self.parts.len() {
            if moves.len() < most {
                moves.extend(list(index, most - moves.len())?);
            }
        }
        Ok(moves)
    }

    pub(super) fn moves_in_for(
        &self,
        index: usize,
        side: Side,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        let Part { game, state } = &self.parts[index];
        let moves = match game.as_partizan() {
            Some(sides) => self.in_sum(index, sides.moves(state, side, most, limits)?, limits),
            None => self.moves_in(index, None, most, limits),
        };
        Ok(moves?.into_iter().map(|each| each.by(side)).collect())
    }

    /// The first `most` moves in one part; with a `target`, only those that bring it to that value.
    pub(super) fn moves_in(
        &self,
        index: usize,
        target: Option<&Value>,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        let Part { game, state } = &self.parts[index];
        self.in_sum(index, game.impartial()?.moves(state, target, most, limits)?, limits)
    }

    /// The moves in one part that have this name, among its first `most`. Nearly always there is
    /// one, or none.
    pub(crate) fn moves_named(
        &self,
        index: usize,
        name: &str,
        side: Option<Side>,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        let Some(part @ Part { game, state }) = self.parts.get(index) else {
            return Ok(Vec::new());
        };
        if let Some(paper) = part.paper() {
            let line = paper.read_line(name).ok().filter(|line| paper.name_of(line) == name);
            let drawn = line.map(|line| Ok(self.drawing(index, paper, &line, limits)?.by(side)));
            return drawn.into_iter().collect();
        }
        let mut moves = match (part.vast_moves(side, most, limits)?, game.as_partizan().zip(side)) {
            (Some(vast), _) => Vec::from_iter(part.move_spelt(vast, name, limits)?),
            (_, Some((sides, side))) => sides.moves(state, side, most, limits)?,
            _ => game.impartial()?.moves_named(state, name, most, limits)?,
        };
        let has_stored_name = |each: &PartMove| match each.leaves.as_deref() {
            Some([option]) if game.analyst().has_expressions() => {
                stored_names(option.get()).iter().any(|stored| stored == name)
            }
            _ => false,
        };
        moves.retain(|each| each.name == name || has_stored_name(each));
        let moves = self.in_sum(index, moves, limits)?;
        Ok(moves.into_iter().map(|each| each.by(side)).collect())
    }

    /// About `most` characters of what a move leaves: the stretch in which the position changes.
    pub(crate) fn change_by(&self, played: &Move, most: usize) -> String {
        played.result().map(|after| self.change_to(after, most)).unwrap_or_default()
    }

    pub(crate) fn change_to(&self, after: &Self, most: usize) -> String {
        let after = after.text();
        let unchanged = self.text().chars().zip(after.chars()).take_while(|(a, b)| a == b).count();
        excerpt(&after, unchanged, most)
    }

    pub(super) fn in_sum(
        &self,
        part: usize,
        moves: Vec<PartMove>,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        let (game, is_in_sum) = (&self.parts[part].game, self.parts.len() > 1);
        let in_sum = |PartMove { name, action, leaves }| {
            limits.check()?;
            let lone_remainder = match leaves.as_deref() {
                Some([state]) => Some(Part { game: game.clone(), state: state.clone() }),
                _ => None,
            };
            let result = leaves.map(|states| self.with_part_replaced(part, states));
            Ok(Move { part, name, player: None, is_in_sum, action, result, lone_remainder })
        };
        moves.into_iter().map(in_sum).collect()
    }
}

impl Move {
    /// Which part of the sum is moved in, from 0.
    pub fn part(&self) -> usize {
        self.part
    }

    /// What its game calls the move, such as `take vertex 4`. The description adds the part.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whose move it is, in a partizan sum.
    pub fn player(&self) -> Option<Side> {
        self.player
    }

    pub(super) fn by(self, side: impl Into<Option<Side>>) -> Self {
        Self { player: side.into(), ..self }
    }

    /// The whole position after the move. `None` if the part that the move changes would be
    /// longer than 10,000 characters, since a copy for each move could fill the memory.
    pub fn result(&self) -> Option<&Position> {
        self.result.as_ref()
    }

    /// The text of the result, unless it is too long to show.
    pub(crate) fn to(&self) -> Option<Cow<'_, str>> {
        self.result().map(Position::text).filter(|text| text.chars().count() <= MAX_RESULT_LENGTH)
    }

    pub(crate) fn action(&self) -> &Action {
        &self.action
    }

    pub(crate) fn lone_remainder(&self) -> Option<&Part> {
        self.lone_remainder.as_ref()
    }
}

impl Action {
    /// The sizes of the heaps that it leaves, without the empty ones.
    pub fn heaps_left(&self) -> impl Iterator<Item = u64> {
        let left = if let Self::Take { left, .. } = self { &left[..] } else { &[] };
        left.iter().copied().filter(|&heap| heap > 0)
    }

    /// For a move from a heap to some heaps, where `None` stands for what is no heap.
    pub(super) fn of_heaps(heap: Option<u64>, left: &mut dyn Iterator<Item = Option<u64>>) -> Self {
        let Some(heap) = heap else { return Self::Other };
        let Some(left) = left.collect::<Option<Vec<u64>>>() else { return Self::Other };
        let taken = left.iter().try_fold(heap, |rest, &heap| rest.checked_sub(heap));
        taken.map_or(Self::Other, |taken| Self::Take { taken, left })
    }

    pub(super) fn of_taking(taken: &BigUint, left: &[BigUint]) -> Self {
        let heap = taken + left.iter().sum::<BigUint>();
        Self::of_heaps(heap.try_into().ok(), &mut left.iter().map(|heap| heap.try_into().ok()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_in_sum {
            f.pad(&format!("part {}: {}", self.part + 1, self.name))
        } else {
            f.pad(&self.name)
        }
    }
}
