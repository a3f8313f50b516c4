//! Outcomes and winning moves of a sum, under either convention.

use super::{
    Game, Move, Mover, Position, Value,
    analysts::{Cycles, State},
    misere::MisereSums,
    position::Part,
};
use crate::{
    engine::{Convention, Outcome, Remoteness},
    support::{Limits, Result},
};

/// In a game with cycles, this many winning moves are ranked.
const MOST_RANKED: usize = 100_000;

impl Position {
    /// Who wins. That can take far less search than the value.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value). In misère play, also if a sum has a part with cycles.
    pub fn outcome(&self, convention: Convention, limits: &Limits) -> Result<Outcome> {
        if let Some((cycles, state)) = self.as_lone_cyclic_part() {
            cycles.outcome_alone(state, convention, limits)
        } else if convention == Convention::Normal && !self.may_cycle() {
            self.has_value(&Value::from(0), limits).map(Outcome::p_if)
        } else if self.follows_nim(convention) {
            Ok(nim_outcome(&self.part_values(limits)?, convention))
        } else {
            MisereSums::new(limits).outcome(self)
        }
    }

    /// Whether the normal-play value is this one. The hardest part is asked only that.
    pub(crate) fn has_value(&self, value: &Value, limits: &Limits) -> Result<bool> {
        let effort = |(_, part): &(usize, &Part)| part.effort();
        let hardest = self.parts.iter().enumerate().max_by_key(effort);
        let Some((index, Part { game, state })) = hardest.filter(|_| !self.may_cycle()) else {
            return Ok(self.value(limits)? == *value);
        };
        let mut wanted = value.clone();
        for other in self.other_parts(index) {
            wanted = &wanted + &other.value(limits)?;
        }
        game.impartial()?.has_value(state, &wanted, limits)
    }

    /// The value and the outcome, for the price of one where the values decide.
    pub(crate) fn assess(
        &self,
        convention: Convention,
        limits: &Limits,
    ) -> Result<(Value, Outcome)> {
        let values = self.part_values(limits)?;
        let outcome = if self.follows_nim(convention) {
            nim_outcome(&values, convention)
        } else {
            self.outcome(convention, limits)?
        };
        Ok((values.iter().sum(), outcome))
    }

    /// The first `most` moves to a P-position, part by part.
    ///
    /// # Errors
    ///
    /// As for [`outcome`](Self::outcome).
    pub fn winning_moves(
        &self,
        convention: Convention,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        if let Some((cycles, state)) = self.as_lone_cyclic_part()
            && let Some(mut proved) = cycles.proved_moves(state, convention, limits)?
        {
            limits.note("only a part of this game could be explored, so other moves may win too");
            proved.truncate(most);
            return self.in_sum(0, proved, limits);
        }
        if convention == Convention::Misere
            && let Some(winners) = self.misere_moves_by_theory(most, limits)?
        {
            return Ok(winners);
        }
        let find = |most| {
            if self.follows_nim(convention) {
                self.winners_by_values(convention, most, limits)
            } else {
                MisereSums::new(limits).winning_moves(self, most)
            }
        };
        if !self.has_shown_cycles() {
            let winners = find(most)?;
            // The search for them may have shown the first.
            if !self.has_shown_cycles() {
                return Ok(winners);
            }
        }
        // Among cycles, a move can keep the win and yet never finish. Those that lower the rank
        // most do finish (Fraenkel and Yesha's counter function), so they come first.
        let winners = find(most.max(MOST_RANKED))?;
        let mut ranked = Vec::new();
        for (place, winner) in winners.iter().enumerate() {
            let rank = winner
                .result()
                .map_or(Ok(0), |result| result.rank(Mover { convention, side: None }, limits))?;
            ranked.push((rank, place));
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().take(most).map(|(_, place)| winners[place].clone()).collect())
    }

    /// A winning move brings its part to the value of the rest. In misère play, where the rest are all
    /// 0 or 1, it leaves an odd number of ones.
    fn winners_by_values(
        &self,
        convention: Convention,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        // Only the other parts matter, so a lone one need not be solved.
        let values = if self.parts.len() == 1 { vec![0.into()] } else { self.part_values(limits)? };
        let total: Value = values.iter().filter(|value| !value.is_loopy()).sum();
        let loopy_parts = values.iter().filter(|value| value.is_loopy()).count();
        let large_parts = values.iter().filter(|value| is_large(value)).count();
        self.part_by_part(most, &mut |index, most| {
            let own = &values[index];
            if loopy_parts > usize::from(own.is_loopy()) {
                return Ok(Vec::new());
            }
            let rest = if own.is_loopy() { total.clone() } else { &total + own };
            let rest_are_small = large_parts == usize::from(is_large(own));
            let flip = u64::from(convention == Convention::Misere && rest_are_small);
            self.moves_in(index, Some(&(&rest + &flip.into())), most, limits)
        })
    }

    /// Among cycles, a number that a winner lowers in order to finish. Otherwise 0.
    pub(crate) fn rank(&self, mover: Mover, limits: &Limits) -> Result<u64> {
        if mover.side.is_some() {
            return Ok(match self.remoteness_for(mover, limits)? {
                Remoteness::Moves(moves) => moves.into(),
                Remoteness::Endless => u64::MAX,
            });
        }
        let rank_in = |game: &Game| {
            let Some(cycles) = game.cycles().filter(|cycles| cycles.are_known()) else {
                return Ok(0);
            };
            let own = self.parts.iter().filter(|part| part.game == *game);
            let states: Vec<_> = own.map(|part| &part.state).collect();
            cycles.rank(&states, mover.convention, limits)
        };
        self.games().iter().map(rank_in).sum()
    }

    fn as_lone_cyclic_part(&self) -> Option<(&dyn Cycles, &State)> {
        let [Part { game, state }] = &self.parts[..] else { return None };
        Some((game.cycles()?, state))
    }

    pub(super) fn other_parts(&self, index: usize) -> impl Iterator<Item = &Part> {
        self.parts[..index].iter().chain(&self.parts[index + 1..])
    }

    pub(crate) fn has_shown_cycles(&self) -> bool {
        self.games().iter().any(Game::has_shown_cycles)
    }

    /// Whether play is known to be able to return to a position, in any of its games.
    pub(crate) fn may_go_round(&self) -> bool {
        let has_cycle = |game: &Game| match game.analyst().vertices() {
            Some(graph) => graph.has_cycle(),
            None => game.has_shown_cycles(),
        };
        self.games().iter().any(has_cycle)
    }

    pub(super) fn may_cycle(&self) -> bool {
        self.parts.iter().any(|part| part.game.cycles().is_some())
    }

    /// Whether the values of the parts decide the game, as if they were Nim heaps.
    pub(super) fn follows_nim(&self, convention: Convention) -> bool {
        convention == Convention::Normal || self.parts.iter().all(|part| part.game.is_misere_nim())
    }
}

pub(super) fn is_large(value: &Value) -> bool {
    !value.is(0) && !value.is(1)
}

/// Bouton's rules. Misère play differs only when every heap is 0 or 1.
fn nim_outcome(heaps: &[Value], convention: Convention) -> Outcome {
    let sum: Value = heaps.iter().sum();
    if convention == Convention::Normal || heaps.iter().any(is_large) {
        sum.outcome()
    } else {
        Outcome::p_if(sum.is(1))
    }
}
