//! The value of a sum with a partizan part, and what follows from it. An impartial part of value n
//! counts as the nimber *n.

use super::{Game, Move, Naming, Part, Position};
use crate::{
    nimber::Nimber,
    partizan::{Id, Loopy, Outcome, Side, Store, Value},
    support::{
        Error, Limits, Result,
        text::{abridged, inflected, joined},
    },
};

/// The most nimbers that are tried one by one as the aim of a move in an impartial part.
const MOST_AIMS: u64 = 1 << 16;

/// The options are spelt out only for a side with at most this many moves.
const MAX_EXPLAINED_MOVES: usize = 1000;

/// The parts of a sum, each as a game and a nimber that add up to it. A huge nimber is easy to compare
/// with a game, but hard to add to one.
pub(super) struct PartizanSum<'a> {
    store: Store,
    parts: Vec<(Id, u64)>,
    limits: &'a Limits,
}

impl Part {
    /// It fails with [`Error::Cycle`] if it meets one.
    pub fn partizan_value(&self, limits: &Limits) -> Result<Value> {
        if let Some(sides) = self.game.as_partizan() {
            return Ok(sides.value(&self.state, u64::MAX, limits)?.expect("the budget has no end"));
        }
        let value = self.value(limits)?;
        let game = &self.game;
        match value.to_u64() {
            Some(star) => Ok(Nimber::new(star).into()),
            None if value.is_loopy() => Err(Error::Cycle(self.text().to_owned())),
            None if value.is_finite() => Err(Error::out_of_reach(
                "beside a partizan game, a Grundy value must be under 2^64",
            )),
            None => Err(Error::invalid(format!("{game} {value} is no short game"))),
        }
    }
}

impl Position {
    /// Whether any of its games is [partizan](Game::is_partizan). It then has no Grundy value.
    pub fn is_partizan(&self) -> bool {
        self.games().iter().any(Game::is_partizan)
    }

    /// Its canonical form. An impartial part of value n counts as the nimber \*n.
    ///
    /// ```
    /// use grundy::{Limits, Position};
    ///
    /// let sum: Position = "domineering 2x2 + kayles 2".parse()?;
    /// assert_eq!(sum.partizan_value(&Limits::new())?.to_string(), "+-1*2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value is [loopy](Self::loopy_value), a part is a transfinite heap, a limit is reached, or the rules fail.
    pub fn partizan_value(&self, limits: &Limits) -> Result<Value> {
        self.loopy_value(limits)?.to_short().cloned()
    }

    /// Lines that say why each of `winners` wins in misère play.
    pub(super) fn explain_partizan_misere(
        &self,
        winners: &[Move],
        naming: &dyn Naming,
    ) -> Vec<String> {
        let method = "In misère play a side with no move wins, and values do not say who does. A move wins if the opponent, who then starts, loses.";
        let why = |winner: &Move| {
            let side = winner.player()?;
            let (name, other) = (naming.describe(winner), side.other().title());
            Some(format!(
                "Why \"{name}\" wins for {}: {other} then has a move, but none that wins.",
                side.title()
            ))
        };
        [method.to_owned()].into_iter().chain(winners.iter().filter_map(why)).collect()
    }

    /// Lines that say why the position has its value and outcome, and why each of `winners` wins.
    pub(crate) fn explain_partizan(
        &self,
        winners: &[Move],
        naming: &dyn Naming,
        limits: &Limits,
    ) -> Result<Vec<String>> {
        let mut values = Vec::new();
        let mut lines = self.explain_parts(naming, &mut |index, part| {
            values.push(short(&part.loopy_value(limits)?));
            Ok((values[index].clone(), explain_options(part, limits)?))
        })?;
        let value = self.loopy_value(limits)?;
        let total = short(&value);
        lines.push(match values.len() {
            0 | 1 => {
                format!("Without the dominated and the reversible options, that comes to {total}.")
            }
            _ => format!("Values add: {} = {total}.", values.join(" + ")),
        });
        lines.push(
            "Left wins by moving to a value of at least 0, and Right to one of at most 0."
                .to_owned(),
        );
        if !value.is_stopper() {
            lines.push(format!(
                "Endless play is a draw. If Left won the draws, the value would be {}, and if Right did, {}.",
                short(&value.onside()),
                short(&value.offside())
            ));
        }
        for winner in winners {
            let (Some(result), Some(side)) = (winner.result(), winner.player()) else { continue };
            lines.push(format!(
                "Why \"{}\" wins for {}: that leaves {}.",
                naming.describe(winner),
                side.title(),
                short(&result.loopy_value(limits)?)
            ));
        }
        Ok(lines)
    }
}

fn explain_options(part: &Part, limits: &Limits) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for side in Side::BOTH.into_iter().filter(|_| part.game.is_partizan()) {
        let moves = part.alone().moves_of(side, MAX_EXPLAINED_MOVES + 1, limits)?;
        let values = moves.iter().filter_map(Move::result).map(|left| left.loopy_value(limits));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        let is_complete = values.len() == moves.len() && moves.len() <= MAX_EXPLAINED_MOVES;
        values.sort_unstable_by(Loopy::listing_order);
        values.dedup();
        let (side, listed) = (side.title(), abridged(&joined(values.iter().map(short), ", "), 400));
        let noun = inflected(values.len() as u64, "value");
        lines.push(match (moves.len(), is_complete) {
            (0, _) => format!("{side} has no move."),
            (_, true) => format!("{side}'s options have the {noun} {listed}."),
            (_, false) => format!("{side}'s options are too many or too long to list."),
        });
    }
    Ok(lines)
}

fn short(value: &Loopy) -> String {
    abridged(&value.to_string(), 80)
}

impl<'a> PartizanSum<'a> {
    pub fn of_values<'v>(
        values: impl IntoIterator<Item = &'v Value>,
        limits: &'a Limits,
    ) -> Result<Self> {
        let mut sum = Self { store: Store::new(limits), parts: Vec::new(), limits };
        sum.parts = values.into_iter().map(|value| sum.split(value)).collect::<Result<_>>()?;
        Ok(sum)
    }

    pub fn value(&mut self) -> Result<Value> {
        let (game, star) = self.total(None)?;
        let star = self.store.nimber(star);
        let value = self.store.sum(game, star)?;
        self.store.export(value)
    }

    /// The sum of the nimbers that stand apart.
    pub fn star(&mut self) -> Result<u64> {
        Ok(self.total(None)?.1)
    }

    /// Beside a huge nimber, that may be in reach where the value is not.
    pub fn outcome(&mut self) -> Result<Outcome> {
        let (game, star) = self.total(None)?;
        let star = self.store.nimber(star);
        self.store.compare(game, star).map(Outcome::of_sign)
    }

    fn split(&mut self, value: &Value) -> Result<(Id, u64)> {
        self.limits.check()?;
        let value = self.store.import(value)?;
        Ok(self.store.split_off_star(value))
    }

    /// Of all the parts, or all but one.
    fn total(&mut self, except: Option<usize>) -> Result<(Id, u64)> {
        let mut parts = self.parts.iter().enumerate().filter(|&(index, _)| Some(index) != except);
        parts.try_fold((Id::ZERO, 0), |(sum, stars), (_, &(game, star))| {
            Ok((self.store.sum(sum, game)?, stars ^ star))
        })
    }

    /// Whether a side wins this if the other starts.
    fn is_safe(&mut self, side: Side, (game, star): (Id, u64)) -> Result<bool> {
        let star = self.store.nimber(star);
        self.store.is_as_good(side, game, star)
    }

    pub fn winners_in(
        &mut self,
        position: &Position,
        index: usize,
        side: Side,
        most: usize,
    ) -> Result<Vec<Move>> {
        let rest = self.total(Some(index))?;
        let remote = self.store.remote_star(rest.0);
        if position.parts[index].game.is_partizan() || self.is_safe(side, (rest.0, remote))? {
            let limits = self.limits;
            let wins = &mut |after: &Position| {
                let pieces = after.parts.len() + 1 - position.parts.len();
                let mut sum = rest;
                for piece in &after.parts[index..index + pieces] {
                    let (game, star) = self.split(&piece.partizan_value(limits)?)?;
                    sum = (self.store.sum(sum.0, game)?, sum.1 ^ star);
                }
                self.is_safe(side, sum)
            };
            return position.try_moves(index, side, most, wins, limits);
        }
        // Only a few nimbers win, and the part's own theory finds the moves to each.
        if remote > MOST_AIMS {
            return Err(Error::out_of_reach("too many nimbers would have to be tried as aims"));
        }
        let mut winners = Vec::new();
        for star in 0..remote {
            if winners.len() < most && self.is_safe(side, (rest.0, star))? {
                let aim = (star ^ rest.1).into();
                let moves =
                    position.moves_in(index, Some(&aim), most - winners.len(), self.limits)?;
                winners.extend(moves.into_iter().map(|each| each.by(side)));
            }
        }
        Ok(winners)
    }
}
