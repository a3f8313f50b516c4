//! Any playable ruleset, in the catalog.

use super::{
    Analyst, Boards, Findings, Gesture, Heaps, MAX_RESULT_LENGTH, MisereSearch, PartMove, State,
    pool::Pool,
};
use crate::{
    catalog::{Action, Value},
    diagram::Diagram,
    engine::{Fact, Outcome},
    games::{Moves, Playable, Shape},
    misere::Genus,
    nimber::Nimber,
    solver::Tables,
    support::{Error, Limit, Limits, Result, text::without_zero_fraction},
};

pub(in crate::catalog) struct Searched<R: Playable> {
    pub(super) rules: R,
    tables: Pool<Tables<R>>,
}

impl<R: Playable<Position: Send + Sync> + 'static> Searched<R> {
    pub fn new(rules: R) -> Self
    where
        R: Sync,
    {
        Self { rules, tables: Pool::new(Tables::with_threads) }
    }

    fn state(&self, position: R::Position, limits: &Limits) -> Result<State> {
        Ok(State::new(self.rules.print(&position, limits)?, position))
    }

    pub(super) fn value_of(&self, position: &R::Position, limits: &Limits) -> Result<u64> {
        let sum = std::slice::from_ref(position);
        self.tables.with(|tables| tables.values.value(&self.rules, sum, limits)).map(Nimber::get)
    }

    fn sum_has_value(&self, sum: &[R::Position], value: u64, limits: &Limits) -> Result<bool> {
        self.tables.with(|tables| tables.values.has_value(&self.rules, sum, value.into(), limits))
    }

    pub(super) fn part_move(
        &self,
        from: &R::Position,
        played: &R::Move,
        option: Vec<R::Position>,
        limits: &Limits,
    ) -> Result<PartMove> {
        let left = option.iter().map(|part| self.rules.tokens(part));
        let action = Action::of_heaps(self.rules.tokens(from), left);
        let states = option.into_iter().map(|part| self.state(part, limits));
        let states = states.collect::<Result<Vec<_>>>()?;
        let is_short = states.iter().all(|state| state.text.len() <= MAX_RESULT_LENGTH);
        let name = self.rules.describe(from, played);
        Ok(PartMove { name, action, leaves: is_short.then_some(states) })
    }

    pub(super) fn part_moves(
        &self,
        from: &State,
        moves: &[R::Move],
        limits: &Limits,
    ) -> Result<Vec<PartMove>> {
        let from = from.get();
        moves
            .iter()
            .map(|each| self.part_move(from, each, self.rules.apply(from, each), limits))
            .collect()
    }

    pub(super) fn typed(sum: &[&State]) -> Vec<R::Position> {
        sum.iter().map(|state| state.get::<R::Position>().clone()).collect()
    }
}

impl<R: Playable<Position: Send + Sync> + Send + Sync + 'static> Analyst for Searched<R> {
    fn rules(&self) -> String {
        self.rules.rules()
    }

    fn read(&self, text: &str, limits: &Limits) -> Result<State> {
        let text = if self.shape() == Shape::Heap { without_zero_fraction(text) } else { text };
        let position = self.rules.parse(text, limits)?;
        let shown =
            self.rules.shorthand(text).map_or_else(|| self.rules.print(&position, limits), Ok);
        match shown {
            Ok(shown) => Ok(State::new(shown, position)),
            // What is too large to write out can still be shown as it was typed.
            Err(Error::Limit(Limit::Reach(_))) => Ok(State::new(text, position)),
            Err(error) => Err(error),
        }
    }

    fn value(&self, state: &State, limits: &Limits) -> Result<Value> {
        self.value_of(state.get(), limits).map(Value::from)
    }

    fn has_value(&self, state: &State, value: &Value, limits: &Limits) -> Result<bool> {
        let sum = std::slice::from_ref(state.get());
        value.to_u64().map_or(Ok(false), |value| self.sum_has_value(sum, value, limits))
    }

    fn effort(&self, state: &State) -> u32 {
        self.rules.size(state.get()).unwrap_or(1)
    }

    fn moves(
        &self,
        state: &State,
        target: Option<&Value>,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>> {
        let from = state.get();
        let target = match target.map(Value::to_u64) {
            Some(None) => return Ok(Vec::new()),
            target => target.flatten(),
        };
        let candidates = match target {
            None => Moves::first(most, limits, |moves| self.rules.moves(from, moves))?,
            Some(value) => Moves::first(usize::MAX, limits, |moves| {
                self.rules.moves_to_value(from, value.into(), moves)
            })?,
        };
        let mut found = Vec::new();
        for candidate in &candidates {
            if found.len() == most {
                break;
            }
            limits.check()?;
            let option = self.rules.apply(from, candidate);
            if target.map_or(Ok(true), |value| self.sum_has_value(&option, value, limits))? {
                found.push(self.part_move(from, candidate, option, limits)?);
            }
        }
        Ok(found)
    }

    fn moves_named(
        &self,
        state: &State,
        name: &str,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>> {
        let from = state.get();
        let mut moves = Moves::first(most, limits, |moves| self.rules.moves(from, moves))?;
        moves.retain(|each| self.rules.describe(from, each) == name);
        self.part_moves(state, &moves, limits)
    }

    fn misere_search(&self) -> Option<&dyn MisereSearch> {
        Some(self)
    }

    fn shape(&self) -> Shape {
        self.rules.shape()
    }

    fn heaps(&self) -> Option<&dyn Heaps> {
        matches!(self.shape(), Shape::Heap | Shape::Numbered).then_some(self)
    }

    fn findings(&self) -> Option<&dyn Findings> {
        Some(self)
    }

    fn boards(&self) -> Option<&dyn Boards> {
        Some(self)
    }
}

impl<R: Playable<Position: Send + Sync> + 'static> Findings for Searched<R> {
    fn tell(
        &self,
        sum: &[&State],
        listen: &mut dyn FnMut(usize, Fact) -> Result<()>,
    ) -> Result<()> {
        let searched = |(index, state): (usize, &&State)| {
            Some((index, state.try_get::<R::Position>()?.clone()))
        };
        let (indices, roots): (Vec<_>, Vec<_>) =
            sum.iter().enumerate().filter_map(searched).unzip();
        // A save must finish even when a limit has stopped the search.
        let limits = &Limits::new();
        // A text that read back as another position would make the fact false.
        let print = |position: &R::Position| {
            let text = self.rules.print(position, limits).ok()?;
            (self.rules.parse(&text, limits).ok()? == *position).then_some(text)
        };
        let listen = &mut |root: usize, fact| listen(indices[root], fact);
        self.tables.with(|tables| tables.values.tell(&self.rules, &roots, print, listen))
    }

    fn learn(
        &self,
        state: &State,
        facts: &mut dyn Iterator<Item = Fact>,
        limits: &Limits,
    ) -> Result<()> {
        let Some(root) = state.try_get() else { return Ok(()) };
        let parse = |text: &str| self.rules.parse(text, limits);
        self.tables.with(|tables| tables.values.learn(&self.rules, root, parse, facts, limits))
    }
}

impl<R: Playable<Position: Send + Sync> + 'static> Boards for Searched<R> {
    fn diagram(&self, start: &State, state: &State) -> Option<Diagram> {
        self.rules.diagram(start.get(), state.get())
    }

    fn gestures(
        &self,
        start: &State,
        state: &State,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Gesture>> {
        let from = state.get();
        let gesture = |played: &R::Move| Gesture {
            name: self.rules.describe(from, played),
            picks: self.rules.picks(start.get(), from, played),
        };
        Ok(Moves::first(most, limits, |moves| self.rules.moves(from, moves))?
            .iter()
            .map(gesture)
            .collect())
    }
}

impl<R: Playable<Position: Send + Sync> + 'static> MisereSearch for Searched<R> {
    fn outcome(&self, sum: &[&State], limits: &Limits) -> Result<Outcome> {
        self.tables.with(|tables| tables.misere.outcome(&self.rules, &Self::typed(sum), limits))
    }

    fn genus(&self, sum: &[&State], limits: &Limits) -> Result<Genus> {
        self.tables.with(|tables| tables.misere.genus(&self.rules, &Self::typed(sum), limits))
    }
}

impl<R: Playable<Position: Send + Sync> + 'static> Heaps for Searched<R> {
    fn heap(&self, size: u64, limits: &Limits) -> Result<State> {
        self.state(self.rules.numbered(size, limits)?, limits)
    }

    fn heap_value(&self, size: u64, limits: &Limits) -> Result<Value> {
        self.value_of(&self.rules.numbered(size, limits)?, limits).map(Value::from)
    }
}
