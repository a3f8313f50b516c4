//! Any partizan game, in the catalog.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use num_bigint::BigUint;

use super::{
    Analyst, AnyPart, Gesture, HeapTables, PartMove, Partizan, Pick, Sizes, Solver, State,
    playable::{or_as_typed, tidied},
    pool::Pool,
};
use crate::{
    catalog::Action,
    diagram::Diagram,
    games::{
        Shape, Terrain,
        partizan::{PartizanGame, Searched},
    },
    partizan::{Contest, Estimate, Findings, Listener, LoopyParts, Ruleset, Side, Tables, Value},
    support::{Error, Limits, Result},
};

/// A position of at most this size is quicker to value than to estimate.
const SMALL: u32 = 10;

pub(in crate::catalog) struct PartizanAnalyst<G: PartizanGame> {
    game: Arc<G>,
    tables: Pool<Tables<Searched<G>>>,
    mixed_tables: Pool<Tables<AnyPart>>,
    loopy_parts: Pool<LoopyParts<AnyPart>>,
    has_cycles: AtomicBool,
    heap_tables: Option<HeapTables>,
}

impl<G: PartizanGame> PartizanAnalyst<G> {
    pub fn new(game: G) -> Box<Self> {
        Box::new(Self {
            game: Arc::new(game),
            tables: Pool::new(Tables::new),
            mixed_tables: Pool::new(Tables::new),
            loopy_parts: Pool::new(LoopyParts::new),
            has_cycles: AtomicBool::new(false),
            heap_tables: None,
        })
    }

    pub fn with_heap_tables(mut self: Box<Self>, tables: HeapTables) -> Box<Self> {
        self.heap_tables = Some(tables);
        self
    }

    fn searched(&self, state: &State, limits: &Limits) -> Result<Searched<G>> {
        if let Some(tables) = &self.heap_tables {
            tables.far_heaps.check_value_in_reach(Sizes::of(state), limits)?;
        }
        Ok(self.game.searched(state.get()))
    }

    fn search<A>(&self, work: impl FnOnce(&mut Tables<Searched<G>>) -> Result<A>) -> Result<A> {
        let answer = self.tables.with(work);
        if let Err(Error::Cycle(_)) = answer {
            self.has_cycles.store(true, Relaxed);
        }
        answer
    }

    fn shown(&self, position: &G::Position, typed: &str, limits: &Limits) -> Result<String> {
        self.game.shorthand(typed).map_or_else(|| self.game.print(position, limits), Ok)
    }
}

impl<G: PartizanGame> Analyst for PartizanAnalyst<G> {
    fn rules(&self) -> String {
        self.game.rules()
    }

    fn read(&self, text: &str, limits: &Limits) -> Result<State> {
        let text = tidied(text, self.shape());
        if let Some(tables) = &self.heap_tables
            && let Some(large) = tables.read_large(text)?
        {
            return Ok(large);
        }
        let position = self.game.parse(text, limits)?;
        Ok(State::new(or_as_typed(self.shown(&position, text, limits), text)?, position))
    }

    fn solver(&self) -> Solver<'_> {
        Solver::Partizan(self)
    }

    fn heap_tables(&self) -> Option<&HeapTables> {
        self.heap_tables.as_ref()
    }

    fn terrain(&self) -> Terrain {
        self.game.terrain()
    }

    fn graph_size(&self, state: &State) -> Option<[BigUint; 2]> {
        Some(self.game.graph_size(state.try_get()?)?.map(BigUint::from))
    }

    fn has_expressions(&self) -> bool {
        G::HAS_EXPRESSIONS
    }

    fn as_one(&self, words: &[&str]) -> Option<String> {
        self.game.as_one(words)
    }

    fn shape(&self) -> Shape {
        self.game.shape()
    }

    fn numbered(&self, number: u64, limits: &Limits) -> Result<State> {
        let position = self.game.numbered(number, limits)?;
        Ok(State::new(self.shown(&position, &number.to_string(), limits)?, position))
    }

    fn diagram(&self, start: &State, state: &State) -> Option<Diagram> {
        self.game.diagram(start.try_get()?, state.try_get()?)
    }

    fn gestures(
        &self,
        start: &State,
        state: &State,
        side: Side,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Gesture>> {
        let Some((start, from)) = start.try_get().zip(state.try_get()) else {
            return Ok(Vec::new());
        };
        let gesture = |played| Gesture {
            name: self.game.describe(from, played),
            picks: self.game.picks(start, from, played),
        };
        Ok(self.game.moves(from, side, most, limits)?.iter().map(gesture).collect())
    }

    fn follow(
        &self,
        state: &State,
        side: Side,
        most: usize,
        pick: Pick<'_>,
        limits: &Limits,
    ) -> Result<Option<Vec<State>>> {
        let Some(from) = state.try_get() else {
            return self.solver().follow_named(state, side, most, pick, limits);
        };
        let game = &self.game;
        let moves = game.moves(from, side, most, limits)?;
        let picked = pick(moves.len()).and_then(|index| moves.get(index));
        Ok(picked
            .map(|played| game.apply(from, played).into_iter().map(State::unprinted).collect()))
    }
}

impl<G: PartizanGame> Partizan for PartizanAnalyst<G> {
    fn value(&self, state: &State, budget: u64, limits: &Limits) -> Result<Option<Value>> {
        let position = self.searched(state, limits)?;
        self.search(|tables| tables.value(self.game.ruleset(), &position, budget, limits))
    }

    fn is_large(&self, state: &State) -> bool {
        let position = state.try_get().map(|position| self.game.searched(position));
        position.and_then(|position| self.game.ruleset().size(&position)) > Some(SMALL)
    }

    fn estimate(&self, state: &State) -> Option<Estimate> {
        Estimate::at_a_glance(self.game.ruleset(), &self.game.searched(state.try_get()?))
    }

    fn guides_search(&self, state: &State) -> bool {
        let position = state.try_get().map(|position| self.game.searched(position));
        position.is_some_and(|position| self.game.ruleset().estimate(&position).is_some())
    }

    fn wins(&self, sum: &[&State], contest: Contest<'_>, limits: &Limits) -> Result<Option<bool>> {
        let sum =
            sum.iter().map(|state| self.searched(state, limits)).collect::<Result<Vec<_>>>()?;
        self.search(|tables| tables.wins(self.game.ruleset(), &sum, contest, limits))
    }

    fn erased(&self, state: &State, limits: &Limits) -> Result<AnyPart> {
        Ok(AnyPart::of(&self.game, self.searched(state, limits)?))
    }

    fn mixed_tables(&self) -> &Pool<Tables<AnyPart>> {
        &self.mixed_tables
    }

    fn has_shown_cycles(&self) -> bool {
        self.has_cycles.load(Relaxed)
    }

    fn loopy_parts(&self) -> &Pool<LoopyParts<AnyPart>> {
        &self.loopy_parts
    }

    fn tell(&self, listen: Listener<'_>, limits: &Limits) -> Result<()> {
        self.tables.with(|tables| tables.tell(&|part| self.game.store(part, limits), listen))
    }

    fn learn(&self, findings: Findings<'_>, limits: &Limits) -> Result<()> {
        let restore = |text: &str| self.game.restore(text, limits);
        self.tables.with(|tables| tables.learn(self.game.ruleset(), &restore, findings, limits))
    }

    fn store_erased(&self, part: &AnyPart, limits: &Limits) -> Option<String> {
        part.stored(&self.game, limits)
    }

    fn restore_erased(&self, text: &str, limits: &Limits) -> Result<AnyPart> {
        Ok(AnyPart::of(&self.game, self.game.restore(text, limits)?))
    }

    fn moves(
        &self,
        state: &State,
        side: Side,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>> {
        if let Some(tables) = self.heap_tables.as_ref().filter(|_| Sizes::of(state).is_large()) {
            return tables.far_moves[side].first(Sizes::of(state), most, limits);
        }
        let (game, from) = (&self.game, state.get());
        let mut written = Vec::new();
        for played in game.moves(from, side, most, limits)? {
            limits.check()?;
            let option = game.apply(from, &played);
            let mut left = option.iter().map(|part| game.tokens(part));
            let action = Action::of_heaps(game.tokens(from), &mut left);
            let mut states = Vec::new();
            for part in option {
                states.push(State::new(game.print(&part, limits)?, part));
            }
            written.push(PartMove::new(game.describe(from, &played), action, states));
        }
        Ok(written)
    }
}
