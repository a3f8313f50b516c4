//! What the catalog asks of a game, and the analysts that answer. A game has a notation, perhaps a
//! board, and a solver of one kind.

mod any_part;
mod digits;
mod far_heaps;
mod far_moves;
mod graph;
mod heap_sizes;
mod heaps;
mod nim;
mod one_heap;
mod partizan;
mod playable;
mod pool;
mod search;
mod searched;
mod tables;
mod theory;

use std::{any::Any, sync::Arc};

use num_bigint::BigUint;

use super::{Action, Value};
use crate::{
    diagram::Diagram,
    engine::{Convention, Fact, Outcome},
    games::{Shape, Terrain, deletions::Deletions},
    misere::Genus,
    partizan::{self as short, Contest, Listener, LoopyParts, Side, Tables},
    support::{Error, Limits, Result},
};

pub(super) use any_part::{AnyPart, AnyRules};
pub(super) use digits::DigitsAnalyst;
pub(super) use far_heaps::Aim;
pub(super) use far_moves::FarMoves;
pub(super) use graph::GraphAnalyst;
pub(super) use heap_sizes::Sizes;
pub(super) use heaps::HeapAnalyst;
pub(super) use nim::NimAnalyst;
pub(super) use partizan::PartizanAnalyst;
pub(super) use pool::Pool;
pub(super) use searched::Searched;
pub(super) use tables::HeapTables;
pub(super) use theory::Cyclic;
pub(super) use theory::{ChompTheory, CoinTheory, StripTheory, WythoffTheory};

/// The position after a move is left out when it is longer than this.
pub(super) const MAX_RESULT_LENGTH: usize = 10_000;

/// A position in its game's own type, which only that game's analyst knows, and its text.
#[derive(Clone)]
pub(super) struct State {
    /// Canonical, and empty for nothing at all.
    pub text: Arc<str>,
    typed: Arc<dyn Any + Send + Sync>,
}

/// A move in one part of a sum.
pub(super) struct PartMove {
    pub name: String,
    pub action: Action,
    /// What the part becomes. `None` if that is too long to write out for every move.
    pub leaves: Option<Vec<State>>,
}

/// A move, with the elements of a diagram that a player picks to make it.
pub(crate) struct Gesture {
    pub name: String,
    pub picks: Vec<String>,
}

/// Is told how many moves there are, and may choose one by its index.
type Pick<'a> = &'a mut dyn FnMut(usize) -> Option<usize>;

/// Answers for one game, with its types erased. It keeps what it learns, but holds no lock while it
/// works.
pub(super) trait Analyst: Send + Sync {
    /// The rules, in a sentence or two.
    fn rules(&self) -> String;

    fn read(&self, text: &str, limits: &Limits) -> Result<State>;

    fn solver(&self) -> Solver<'_>;

    fn shape(&self) -> Shape {
        Shape::Free
    }

    /// As [`Playable::numbered`](crate::games::Playable::numbered).
    fn numbered(&self, number: u64, limits: &Limits) -> Result<State> {
        self.read(&number.to_string(), limits)
    }

    /// Whether this text is one position, spaces and all.
    fn is_name(&self, _text: &str) -> bool {
        false
    }

    /// As [`Playable::as_one`](crate::games::Playable::as_one).
    fn as_one(&self, _words: &[&str]) -> Option<String> {
        None
    }

    /// Whether its positions are what the partizan calculator reads.
    fn has_expressions(&self) -> bool {
        false
    }

    /// `start` is an earlier position of the same part, whose board is the frame for the later ones.
    fn diagram(&self, _start: &State, _state: &State) -> Option<Diagram> {
        None
    }

    /// How each of the first `most` moves of a side is made on the diagram. An impartial game ignores
    /// the side.
    fn gestures(
        &self,
        _start: &State,
        _state: &State,
        _side: Side,
        _most: usize,
        _limits: &Limits,
    ) -> Result<Vec<Gesture>> {
        Ok(Vec::new())
    }

    /// Tells `pick` how many moves a side has, up to `most`, and gives what the move of its choice leaves. Those
    /// states may be [unprinted](State::unprinted).
    fn follow(
        &self,
        state: &State,
        side: Side,
        most: usize,
        pick: Pick<'_>,
        limits: &Limits,
    ) -> Result<Option<Vec<State>>> {
        self.solver().follow_named(state, side, most, pick, limits)
    }

    fn terrain(&self) -> Terrain {
        Terrain::Other
    }

    /// The numbers of vertices and of edges, in a game on graphs.
    fn graph_size(&self, _state: &State) -> Option<[BigUint; 2]> {
        None
    }

    /// For a game on heaps that a rule file gives.
    fn heap_tables(&self) -> Option<&HeapTables> {
        None
    }

    /// For a game that is a finite graph.
    fn vertices(&self) -> Option<&GraphAnalyst> {
        None
    }

    /// For a game whose positions are strings of digits.
    fn deletions(&self) -> Option<Deletions> {
        None
    }
}

#[derive(Clone, Copy)]
pub(super) enum Solver<'a> {
    Impartial(&'a dyn Impartial),
    Partizan(&'a dyn Partizan),
}

pub(super) trait Impartial {
    fn value(&self, state: &State, limits: &Limits) -> Result<Value>;

    /// A search can tell this with far less work than the value takes.
    fn has_value(&self, state: &State, value: &Value, limits: &Limits) -> Result<bool> {
        Ok(self.value(state, limits)? == *value)
    }

    /// A rough measure of the search that the value needs; 0 if it needs none.
    fn effort(&self, _state: &State) -> u32 {
        0
    }

    /// The first `most` moves, in a fixed order; with a `target`, only those that leave that value.
    fn moves(
        &self,
        state: &State,
        target: Option<&Value>,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>>;

    /// At least the moves that have this name, among the first `most`.
    fn moves_named(
        &self,
        state: &State,
        _name: &str,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>> {
        self.moves(state, None, most, limits)
    }

    /// The search for misère outcomes. `None` says that every position equals the Nim heap of its
    /// value in misère play too, so that no search is needed.
    fn misere_search(&self) -> Option<&dyn MisereSearch>;

    /// Why a position has its value, where the game has more to say than the mex rule.
    fn explain(&self, _state: &State, _limits: &Limits) -> Result<Option<Vec<String>>> {
        Ok(None)
    }

    /// The value of the position that a number stands for, with no state built.
    fn heap_value(&self, _size: u64, _limits: &Limits) -> Result<Value> {
        unreachable!("only a game whose shape has heaps is asked")
    }

    fn heap_theory(&self) -> Option<HeapTheory<'_>> {
        None
    }

    /// For a game whose values are searched.
    fn findings(&self) -> Option<&dyn Findings> {
        None
    }

    /// For a game whose play may go on for ever.
    fn cycles(&self) -> Option<&dyn Cycles> {
        None
    }
}

pub(super) trait Partizan {
    /// `None` if it takes more steps than the budget.
    fn value(&self, state: &State, budget: u64, limits: &Limits) -> Result<Option<short::Value>>;

    /// False too if its rules give no size.
    fn is_large(&self, state: &State) -> bool;

    fn estimate(&self, state: &State) -> Option<short::Estimate>;

    /// Whether its rules have an estimate of their own.
    fn guides_search(&self, state: &State) -> bool;

    /// As [`Tables::wins`].
    fn wins(&self, sum: &[&State], contest: Contest<'_>, limits: &Limits) -> Result<Option<bool>>;

    /// For a search of several games at once, which uses the `mixed_tables` of one of them.
    fn erased(&self, state: &State, limits: &Limits) -> Result<AnyPart>;

    fn mixed_tables(&self) -> &Pool<Tables<AnyPart>>;

    /// Whether a search has met a cycle.
    fn has_shown_cycles(&self) -> bool;

    fn loopy_parts(&self) -> &Pool<LoopyParts<AnyPart>>;

    /// This and the next three serve checkpoints.
    fn tell(&self, listen: Listener<'_>, limits: &Limits) -> Result<()>;

    fn learn(&self, findings: short::Findings<'_>, limits: &Limits) -> Result<()>;

    fn store_erased(&self, part: &AnyPart, limits: &Limits) -> Option<String>;

    fn restore_erased(&self, text: &str, limits: &Limits) -> Result<AnyPart>;

    /// The first `most` moves of a side, in a fixed order.
    fn moves(
        &self,
        state: &State,
        side: Side,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>>;
}

pub(super) trait MisereSearch {
    fn outcome(&self, sum: &[&State], limits: &Limits) -> Result<Outcome>;

    fn genus(&self, sum: &[&State], limits: &Limits) -> Result<Genus>;

    /// The first `most` winning moves, each with its part, where a theory spares trying every move.
    fn winning_moves(
        &self,
        _sum: &[&State],
        _most: usize,
        _limits: &Limits,
    ) -> Result<Option<Vec<(usize, PartMove)>>> {
        Ok(None)
    }

    /// Why a sum has its outcome, where a theory says.
    fn explain_outcome(&self, _sum: &[&State], _limits: &Limits) -> Result<Option<String>> {
        Ok(None)
    }
}

/// What the search for values has found. A state that is never searched has no facts.
pub(super) trait Findings {
    /// Each fact comes with the index of a state.
    fn tell(&self, sum: &[&State], listen: &mut dyn FnMut(usize, Fact) -> Result<()>)
    -> Result<()>;

    fn learn(
        &self,
        state: &State,
        facts: &mut dyn Iterator<Item = Fact>,
        limits: &Limits,
    ) -> Result<()>;
}

/// What gives the values of whole ranges of heaps, with no search.
pub(super) enum HeapTheory<'a> {
    Nim,
    Code(&'a HeapAnalyst),
}

pub(super) trait Cycles {
    /// False as long as the game has shown no cycle.
    fn are_known(&self) -> bool;

    /// The outcome of a position that is in no sum.
    fn outcome_alone(
        &self,
        state: &State,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Outcome>;

    /// Where play from a position has no bound: the winning moves that a finite part of it proves.
    fn proved_moves(
        &self,
        _state: &State,
        _convention: Convention,
        _limits: &Limits,
    ) -> Result<Option<Vec<PartMove>>> {
        Ok(None)
    }

    /// A number that a winner lowers in order to finish.
    fn rank(&self, sum: &[&State], convention: Convention, limits: &Limits) -> Result<u64>;
}

pub(super) fn result_too_long() -> Error {
    Error::out_of_reach("a move leaves a position too long to write out")
}

fn no_genus_among_cycles(error: Error) -> Error {
    match error {
        Error::Cycle(_) => Error::out_of_reach("a position with a cycle in reach has no genus"),
        other => other,
    }
}

impl Solver<'_> {
    /// As [`Analyst::follow`], by way of writing out every move.
    fn follow_named(
        self,
        state: &State,
        side: Side,
        most: usize,
        pick: Pick<'_>,
        limits: &Limits,
    ) -> Result<Option<Vec<State>>> {
        let moves = match self {
            Self::Impartial(solver) => solver.moves(state, None, most, limits)?,
            Self::Partizan(solver) => solver.moves(state, side, most, limits)?,
        };
        let picked = pick(moves.len()).and_then(|index| moves.into_iter().nth(index));
        picked.map(|picked| picked.leaves.ok_or_else(result_too_long)).transpose()
    }
}

impl PartMove {
    fn new(name: String, action: Action, leaves: Vec<State>) -> Self {
        let is_short = leaves.iter().all(|state| state.text.len() <= MAX_RESULT_LENGTH);
        Self { name, action, leaves: is_short.then_some(leaves) }
    }
}

impl State {
    pub fn new(text: impl Into<Arc<str>>, typed: impl Any + Send + Sync) -> Self {
        Self { text: text.into(), typed: Arc::new(typed) }
    }

    /// With no text, for work that never shows it.
    pub fn unprinted(typed: impl Any + Send + Sync) -> Self {
        Self::new(Arc::<str>::default(), typed)
    }

    pub fn try_get<T: Any>(&self) -> Option<&T> {
        self.typed.downcast_ref()
    }

    pub fn get<T: Any>(&self) -> &T {
        self.try_get().expect("a state goes only to the game that made it")
    }
}
