//! The remoteness of a sum of any games. It does not follow from the parts, so the sum is searched as a whole.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{
    Game, Move, Mover, Position, Value,
    analysts::{State, result_too_long},
};
use crate::{
    engine::{Convention, Outcome, Remoteness, RemotenessTable},
    partizan::Side,
    support::{Error, Limits, Result, meter::Meter, text::grouped},
};

/// The most that a part may have.
const MOST_MOVES: usize = 1 << 20;

/// A step is an option of a sum, or a character of a move that is listed. So many take some tens of milliseconds.
const CHEAP_STEPS: u64 = 1_000_000;

/// What has been found of the sums of one list of games, under one convention.
pub(super) struct Lengths {
    table: RemotenessTable<Turn>,
    parts: NumberedParts,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn {
    /// `None` in an impartial game.
    side: Option<Side>,
    /// Sorted.
    parts: Terms,
}

type Terms = SmallVec<[u32; 4]>;

#[derive(Default)]
struct NumberedParts {
    /// Each with the index of its game.
    states: Vec<(usize, State)>,
    numbers: HashMap<(usize, Arc<str>), u32>,
    /// For the parts that were met in sums, and so are met often.
    options: HashMap<Request, Arc<[Terms]>>,
    values: HashMap<u32, Value>,
}

/// The options of a part for a side, or only those that have a value.
type Request = (u32, Option<Side>, Option<Value>);

struct Lister<'a> {
    parts: &'a mut NumberedParts,
    games: &'a [Game],
    convention: Convention,
    /// Whether to ask for values that need a search of their own.
    may_search: bool,
    meter: &'a Meter<'a>,
}

impl Position {
    /// How many moves it lasts, if the winner hurries and the loser delays.
    ///
    /// ```
    /// use grundy::{Convention, Limits, Position, Remoteness};
    ///
    /// let heaps: Position = "nim 3 4 5".parse()?;
    /// assert_eq!(heaps.remoteness(Convention::Normal, &Limits::new())?, Remoteness::Moves(11));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a part is partizan, the rules fail, or a limit is reached.
    pub fn remoteness(&self, convention: Convention, limits: &Limits) -> Result<Remoteness> {
        for game in self.games() {
            game.impartial()?;
        }
        self.remoteness_for(Mover { convention, side: None }, limits)
    }

    pub(crate) fn remoteness_for(&self, mover: Mover, limits: &Limits) -> Result<Remoteness> {
        self.with_lengths(mover.convention, |lengths| {
            lengths.of(self, mover, true, &Meter::new(limits))
        })
    }

    /// A game keeps what is found of its own sums.
    pub(super) fn with_lengths<T>(
        &self,
        convention: Convention,
        work: impl FnOnce(&mut Lengths) -> T,
    ) -> T {
        match self.games() {
            [game] => game.lengths(convention).with(work),
            _ => work(&mut Lengths::new(convention)),
        }
    }

    /// The first of these moves that wins soonest, if one wins. It fails where that is not cheap to know, which is the
    /// same on every machine.
    pub(crate) fn quickest_win<'a>(
        &self,
        moves: &[&'a Move],
        mover: Mover,
        limits: &Limits,
    ) -> Result<Option<&'a Move>> {
        let (mut lengths, meter) =
            (Lengths::new(mover.convention), Meter::new(limits).with_budget(0, CHEAP_STEPS));
        let own = lengths.of(self, mover, false, &meter)?;
        let (Remoteness::Moves(length), Outcome::N) = (own, own.outcome(mover.convention)) else {
            return Ok(None);
        };
        for &each in moves {
            let turn = lengths.turn(each.result().ok_or_else(result_too_long)?, mover.opponent());
            if lengths.table.known(&turn) == length.checked_sub(1).map(Remoteness::Moves) {
                return Ok(Some(each));
            }
        }
        Ok(None)
    }
}

impl Lengths {
    pub fn new(convention: Convention) -> Self {
        Self { table: RemotenessTable::new(convention), parts: NumberedParts::default() }
    }

    /// Every position that it is asked about must have the same list of games.
    pub fn of(
        &mut self,
        position: &Position,
        mover: Mover,
        may_search: bool,
        meter: &Meter<'_>,
    ) -> Result<Remoteness> {
        let root = self.turn(position, mover);
        let (games, convention) = (position.games(), mover.convention);
        let mut lister = Lister { parts: &mut self.parts, games, convention, may_search, meter };
        self.table.of(root, &mut |turn, options| lister.list(turn, options), meter.limits)
    }

    fn turn(&mut self, position: &Position, mover: Mover) -> Turn {
        let mut parts = Terms::new();
        for part in &position.parts {
            let game = position.games().iter().position(|game| *game == part.game);
            parts.push(self.parts.number(game.expect("a sum lists its games"), part.state.clone()));
        }
        parts.sort_unstable();
        Turn { side: mover.side, parts }
    }
}

impl NumberedParts {
    fn number(&mut self, game: usize, state: State) -> u32 {
        *self.numbers.entry((game, state.text.clone())).or_insert_with(|| {
            self.states.push((game, state));
            self.states.len() as u32 - 1
        })
    }
}

impl Lister<'_> {
    /// Where values tell which moves win, the others need no search.
    fn list(&mut self, turn: &Turn, options: &mut Vec<Turn>) -> Result<()> {
        if let Some(aims) = self.aims(turn)? {
            self.add_options(turn, &|index| Some(aims[index].clone()), options)?;
        }
        if options.is_empty() {
            self.add_options(turn, &|_| None, options)?;
        }
        Ok(())
    }

    /// For each part, the value to which a winning move brings it.
    fn aims(&mut self, turn: &Turn) -> Result<Option<Vec<Value>>> {
        let is_alone = turn.parts.len() == 1;
        for &part in &turn.parts {
            let (game, state) = &self.parts.states[part as usize];
            let game = &self.games[*game];
            let values_decide = turn.side.is_none()
                && (self.convention == Convention::Normal || is_alone && game.is_misere_nim());
            // A value would have to explore all that play can reach, which may have no end.
            if !values_decide
                || game.cycles().is_some()
                || !self.may_search && game.impartial()?.effort(state) > 0
            {
                return Ok(None);
            }
        }
        if is_alone {
            return Ok(Some(vec![self.convention.losing_heap().into()]));
        }
        let values = turn.parts.iter().map(|&part| self.value(part)).collect::<Result<Vec<_>>>()?;
        let total: Value = values.iter().sum();
        Ok((!total.is_loopy() && !total.is(0))
            .then(|| values.iter().map(|value| &total + value).collect()))
    }

    fn value(&mut self, part: u32) -> Result<Value> {
        if let Some(value) = self.parts.values.get(&part) {
            return Ok(value.clone());
        }
        let (game, state) = &self.parts.states[part as usize];
        let value = self.games[*game].impartial()?.value(state, self.meter.limits)?;
        self.parts.values.insert(part, value.clone());
        Ok(value)
    }

    fn add_options(
        &mut self,
        turn: &Turn,
        aim: &dyn Fn(usize) -> Option<Value>,
        options: &mut Vec<Turn>,
    ) -> Result<()> {
        for (index, &part) in turn.parts.iter().enumerate() {
            if turn.parts[..index].last() == Some(&part) {
                continue;
            }
            let leavings = self.options((part, turn.side, aim(index)), turn.parts.len() > 1)?;
            self.meter.spend(leavings.len() * turn.parts.len())?;
            for left in leavings.iter() {
                let mut parts = turn.parts.clone();
                parts.swap_remove(index);
                parts.extend_from_slice(left);
                parts.sort_unstable();
                options.push(Turn { side: turn.side.map(Side::other), parts });
            }
        }
        Ok(())
    }

    fn options(&mut self, request: Request, is_in_sum: bool) -> Result<Arc<[Terms]>> {
        if let Some(options) = self.parts.options.get(&request) {
            return Ok(options.clone());
        }
        let (part, side, aim) = &request;
        let (index, state) = self.parts.states[*part as usize].clone();
        let (game, limits) = (&self.games[index], self.meter.limits);
        let most = if self.may_search { MOST_MOVES } else { MOST_MOVES / 256 };
        let moves = match game.as_partizan().zip(*side) {
            Some((solver, side)) => solver.moves(&state, side, most + 1, limits)?,
            None => game.impartial()?.moves(&state, aim.as_ref(), most + 1, limits)?,
        };
        if moves.len() > most {
            let most = grouped(most);
            return Err(Error::out_of_reach(format!(
                "to find how long play lasts, a part may have {most} moves"
            )));
        }
        let mut options = Vec::new();
        for each in moves {
            let left = each.leaves.ok_or_else(result_too_long)?.into_iter();
            let left = Vec::from_iter(left.filter(|state| !state.text.is_empty()));
            self.meter.spend(
                each.name.len() + left.iter().map(|state| state.text.len()).sum::<usize>(),
            )?;
            limits.reserve_entry(&self.parts.numbers)?;
            options.push(left.into_iter().map(|state| self.parts.number(index, state)).collect());
        }
        let options = Arc::<[Terms]>::from(options);
        if is_in_sum {
            self.parts.options.insert(request, options.clone());
        }
        Ok(options)
    }
}
