//! The value of a position, from the values of all its options.

use std::mem;

use hashbrown::HashMap;

use super::{
    Id, Loopy, LoopyParts, Pair, Parts, Ruleset, Shortcut, Side, Store, TreeEdge, Value,
    team::Exchange,
};
use crate::{
    engine::{Line, Options, Search, Step, walk},
    support::{Error, Limits, Result},
};

/// Play that goes on for longer than this is taken to have no end.
pub(super) const LONGEST_PLAY: usize = 1_000_000;

/// Finds the values of a partizan [`Ruleset`]'s positions, and keeps them for later questions.
pub struct Solver<R: Ruleset> {
    rules: R,
    table: SolvedParts<R::Position>,
    store: Store,
    loopy: LoopyParts<R::Position>,
}

/// The values of the components that have been solved, in some one store.
pub(super) struct SolvedParts<P>(HashMap<P, Id>);

/// A thread in a team forgets its own list of solved parts when it has so many.
const MOST_PARTS_IN_TEAM: usize = 1 << 19;

struct Evaluation<'a, 'e, 'v, R: Ruleset> {
    rules: &'a R,
    table: &'a mut SolvedParts<R::Position>,
    store: &'a mut Store,
    exchange: Option<Exchange<'e, 'v, R::Position>>,
    options: Options<R::Position>,
}

struct Frame<P> {
    /// The components of Left's options and then of Right's.
    parts: Parts<P>,
    /// Where each option ends among them.
    ends: Vec<usize>,
    plan: Plan,
    /// The option that is valued first. The others follow in a ring.
    first: usize,
    /// How many parts of the option in hand have been added up, and their sum.
    done: usize,
    sum: Id,
    values: Vec<Id>,
}

/// How a value follows from those of a frame's options.
enum Plan {
    Game { left_options: usize },
    Known(Id),
    Tree(Vec<TreeEdge>),
}

impl<R: Ruleset> Solver<R> {
    /// A solver that knows nothing yet.
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            table: SolvedParts::default(),
            store: Store::new(&Limits::new()),
            loopy: LoopyParts::new(),
        }
    }

    /// The value of a position.
    ///
    /// # Errors
    ///
    /// If play has a cycle or lasts over a million moves, a limit is reached, or the rules fail.
    pub fn value(&mut self, position: &R::Position, limits: &Limits) -> Result<Value> {
        let store = self.store.within(limits);
        match self.table.value(&self.rules, position.clone(), store, None) {
            Err(Error::Cycle(cycle)) => Err(Error::invalid(format!(
                "the game has a cycle, so ask for its loopy value: {cycle}"
            ))),
            value => store.export(value?),
        }
    }

    /// The value of a position from which play may go round in a cycle.
    ///
    /// # Errors
    ///
    /// If the rules fail, or as for [`Loopy`].
    pub fn loopy_value(&mut self, position: &R::Position, limits: &Limits) -> Result<Loopy> {
        self.loopy.value(&self.rules, position.clone(), limits)
    }
}

impl<P: Clone + Eq + std::hash::Hash> SolvedParts<P> {
    pub fn known(&self, part: &P) -> Option<Id> {
        self.0.get(part).copied()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn all(&self) -> impl Iterator<Item = (&P, Id)> {
        self.0.iter().map(|(part, &value)| (part, value))
    }

    pub fn insert(&mut self, part: P, value: Id, limits: &Limits) -> Result<()> {
        limits.reserve_entry(&self.0)?;
        self.0.insert(part, value);
        Ok(())
    }

    /// It works within the limits of the store.
    pub fn value<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        position: P,
        store: &mut Store,
        exchange: Option<Exchange<'_, '_, P>>,
    ) -> Result<Id> {
        let mut parts = Parts(Vec::new());
        rules.components(position, &mut parts);
        let limits = &store.limits().to_depth(LONGEST_PLAY);
        let mut search =
            Evaluation { rules, table: self, store, exchange, options: Options::new(limits) };
        let mut sum = Id::ZERO;
        for (part, is_negative) in parts.0 {
            let value = match search.known(&part)? {
                Some(value) => value,
                None => walk(&mut search, part, limits)?.expect("the search abandons nothing"),
            };
            sum = search.add(sum, value, is_negative)?;
        }
        Ok(sum)
    }
}

impl<R: Ruleset> Evaluation<'_, '_, '_, R> {
    #[inline]
    fn known(&mut self, part: &R::Position) -> Result<Option<Id>> {
        match (self.table.known(part), &mut self.exchange) {
            (None, Some(exchange)) => {
                let value = exchange.ask(part, self.store)?;
                self.table.0.extend(value.map(|value| (part.clone(), value)));
                Ok(value)
            }
            (value, _) => Ok(value),
        }
    }

    #[inline]
    fn add(&mut self, sum: Id, value: Id, is_negative: bool) -> Result<Id> {
        if is_negative { self.store.difference(sum, value) } else { self.store.sum(sum, value) }
    }

    fn list_options(
        &mut self,
        position: &R::Position,
        side: Side,
        frame: &mut Frame<R::Position>,
    ) -> Result<usize> {
        self.rules.options(position, side, &mut self.options)?;
        self.options.drain_each(|option| {
            for position in option {
                self.rules.components(position, &mut frame.parts);
            }
            frame.ends.push(frame.parts.0.len());
        });
        Ok(frame.ends.len())
    }
}

impl<R: Ruleset> Search for Evaluation<'_, '_, '_, R> {
    type Node = R::Position;
    type Frame = Frame<R::Position>;
    type Answer = Id;

    fn progress(&self) -> u64 {
        self.exchange.as_ref().map_or(self.table.0.len(), Exchange::parts_solved) as u64
    }

    fn may_recur(&self, _: &R::Position) -> bool {
        true
    }

    fn open(&mut self, line: &Line<R::Position>, frame: &mut Self::Frame) -> Result<()> {
        frame.parts.0.clear();
        frame.ends.clear();
        frame.values.clear();
        frame.done = 0;
        frame.plan = match self.rules.shortcut(line.last()) {
            Some(Shortcut::Value(value)) => Plan::Known(self.store.import(&value)?),
            Some(Shortcut::Tree(tree)) => {
                let mut edges = Vec::new();
                for (edge, load) in tree {
                    self.rules.components(load, &mut frame.parts);
                    frame.ends.push(frame.parts.0.len());
                    edges.push(edge);
                }
                Plan::Tree(edges)
            }
            None => {
                let left_options = self.list_options(line.last(), Side::Left, frame)?;
                self.list_options(line.last(), Side::Right, frame)?;
                Plan::Game { left_options }
            }
        };
        frame.first =
            self.exchange.as_mut().map_or(0, |exchange| exchange.first_of(frame.ends.len()));
        self.store.spend(1 + frame.ends.len())
    }

    fn advance(
        &mut self,
        _: &R::Position,
        frame: &mut Self::Frame,
        mut below: Option<Id>,
    ) -> Result<Step<R::Position, Id>> {
        for option in (frame.first..frame.ends.len()).chain(0..frame.first).skip(frame.values.len())
        {
            let start = option.checked_sub(1).map_or(0, |before| frame.ends[before]);
            for (part, is_negative) in &frame.parts.0[start + frame.done..frame.ends[option]] {
                let known = if below.is_some() { below.take() } else { self.known(part)? };
                let Some(value) = known else { return Ok(Step::Descend(part.clone())) };
                frame.sum = self.add(frame.sum, value, *is_negative)?;
                frame.done += 1;
            }
            frame.done = 0;
            frame.values.push(mem::take(&mut frame.sum));
        }
        frame.values.rotate_right(frame.first);
        Ok(Step::Finish(match frame.plan {
            Plan::Game { left_options } => {
                let (left, right) = frame.values.split_at(left_options);
                self.store.game(Pair([left.to_vec(), right.to_vec()]))?
            }
            Plan::Known(value) => value,
            Plan::Tree(ref edges) => self.store.on_tree(edges, &mut frame.values)?,
        }))
    }

    fn close(&mut self, position: R::Position, &value: &Id) -> Result<()> {
        if let Some(exchange) = &mut self.exchange {
            exchange.hand_in(position.clone(), value, self.store)?;
            if self.table.0.len() >= MOST_PARTS_IN_TEAM {
                self.table.0.clear();
            }
        }
        self.table.insert(position, value, self.options.limits())
    }
}

impl<P> Default for SolvedParts<P> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<P> Default for Frame<P> {
    fn default() -> Self {
        Self {
            parts: Parts(Vec::new()),
            ends: Vec::new(),
            plan: Plan::Known(Id::ZERO),
            first: 0,
            done: 0,
            sum: Id::ZERO,
            values: Vec::new(),
        }
    }
}
