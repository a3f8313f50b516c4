//! A sum with a partizan part, in which play can go round in a cycle. Endless play is a draw.
//!
//! Each question goes to the methods for short games first, and comes here once those have met a cycle.

use super::{
    Move, Mover, Part, Position,
    analysts::{AnyPart, AnyRules},
    partizan::PartizanSum,
    remoteness::Lengths,
};
use crate::{
    engine::{Convention, Outcome},
    partizan::{Loopy, LoopyParts, Side},
    support::{Error, Limit, Limits, Result, meter::Meter},
};

/// So many winning moves are put in order.
const MOST_RANKED: usize = 10_000;

impl Part {
    pub fn loopy_value(&self, limits: &Limits) -> Result<Loopy> {
        match self.partizan_value(limits) {
            Err(Error::Cycle(_)) => {}
            short => return short.map(Loopy::from),
        }
        let rules = &AnyRules(Convention::Normal);
        let Some(solver) = self.game.as_partizan() else {
            return LoopyParts::new().value(rules, AnyPart::impartial(self.clone()), limits);
        };
        let part = solver.erased(&self.state, limits)?;
        solver.loopy_parts().with(|parts| parts.value(rules, part, limits))
    }
}

impl Position {
    /// Its value as a game that may be loopy. An impartial part of value n counts as the nimber \*n.
    ///
    /// ```
    /// use grundy::{Game, Limits};
    ///
    /// let limits = &Limits::new();
    /// let game = Game::open("rules:left: 1 -> 0; right: 1 -> 1", limits)?;
    /// assert_eq!(game.position("1")?.loopy_value(limits)?.to_string(), "over");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a part is a transfinite heap, the rules fail, or as for [`Loopy`].
    pub fn loopy_value(&self, limits: &Limits) -> Result<Loopy> {
        if let [part] = &self.parts[..] {
            return part.loopy_value(limits);
        }
        let values =
            self.parts.iter().map(|part| limits.check().and_then(|()| part.loopy_value(limits)));
        let values = values.collect::<Result<Vec<_>>>()?;
        let short = Loopy::from(
            PartizanSum::of_values(values.iter().filter_map(Loopy::as_short), limits)?.value()?,
        );
        let mut loopy = values.iter().filter(|value| value.as_short().is_none());
        loopy.try_fold(short, |sum, value| sum.plus(value, limits))
    }

    /// The answer of a method for short games, or `None` if play can go round.
    pub(super) fn unless_loopy<T>(&self, short: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        if self.may_go_round() {
            return Ok(None);
        }
        match short() {
            Err(Error::Cycle(_)) => Ok(None),
            // An impartial part has a value even if it has shown a cycle on the way.
            Ok(_) if self.may_go_round() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// N, P or D for the mover. A sum has far more positions than its parts, so there the values are tried first.
    pub(super) fn loopy_result(&self, mover: Mover, limits: &Limits) -> Result<Outcome> {
        self.with_lengths(mover.convention, |lengths| self.result_with(lengths, mover, limits))
    }

    fn result_with(&self, lengths: &mut Lengths, mover: Mover, limits: &Limits) -> Result<Outcome> {
        self.check_allows(mover.convention)?;
        let has_values = self.parts.len() > 1
            || self.games().iter().any(|game| game.analyst().has_expressions());
        if let (Convention::Normal, Some(side), true) = (mover.convention, mover.side, has_values) {
            match self.loopy_value(limits).and_then(|value| value.outcome(limits)) {
                Err(Error::Limit(Limit::Reach(_))) => {}
                outcome => return Ok(outcome?.for_starter(side)),
            }
        }
        Ok(lengths.of(self, mover, true, &Meter::new(limits))?.outcome(mover.convention))
    }

    /// The first `most` winning moves. A move can keep the win and yet never finish, so the quickest come first.
    pub(crate) fn loopy_winners(
        &self,
        side: Side,
        convention: Convention,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        let mover = Mover { convention, side: Some(side) };
        self.with_lengths(convention, |lengths| {
            if self.result_with(lengths, mover, limits)? != Outcome::N {
                return Ok(Vec::new());
            }
            let wins = &mut |after: &Self| {
                Ok(after.result_with(lengths, mover.opponent(), limits)? == Outcome::P)
            };
            let mut winners = self.part_by_part(most.max(MOST_RANKED), &mut |index, most| {
                self.try_moves(index, side, most, wins, limits)
            })?;
            if winners.len() > 1 {
                lengths.sort(&mut winners, mover.opponent(), limits)?;
            }
            winners.truncate(most);
            Ok(winners)
        })
    }
}

impl Lengths {
    /// Puts moves in the order of how long the opponent can hold out, unless that is out of reach.
    fn sort(&mut self, moves: &mut Vec<Move>, opponent: Mover, limits: &Limits) -> Result<()> {
        const MOST_STEPS: u64 = 50_000_000;
        let meter = &Meter::new(limits).with_budget(0, MOST_STEPS);
        let results = moves.iter().filter_map(Move::result);
        match results.map(|after| self.of(after, opponent, true, meter)).collect::<Result<Vec<_>>>() {
            Ok(lengths) => {
                let mut timed = Vec::from_iter(lengths.into_iter().zip(moves.drain(..)));
                timed.sort_by_key(|&(length, _)| length);
                moves.extend(timed.into_iter().map(|(_, each)| each));
            }
            Err(Error::Limit(Limit::Reach(_))) => limits.note(
                "each of these moves keeps the win, but the sum is too large to tell which of them come nearer to its end",
            ),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
