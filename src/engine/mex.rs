//! The plain search: the mex over every option.

use super::{
    Line, Ruleset, Search, Step,
    entry::{Known, Worth},
    walk::walk_on,
    worker::{Expansion, Notes, Worker},
};
use crate::{nimber::mex, support::Result};

struct PlainSearch<'w, 'a, R: Ruleset, F> {
    worker: &'w mut Worker<'a, R>,
    should_stop: F,
}

pub(super) struct Frame<P> {
    expansion: Expansion<P>,
    /// How many of its parts, from the first, have a known value.
    solved: usize,
    /// The part that is being searched.
    current: usize,
}

pub(super) fn value<R: Ruleset>(worker: &mut Worker<'_, R>, root: &R::Position) -> Result<u64> {
    solve(worker, root, |_| false).map(|value| value.expect("nothing stops it"))
}

/// The value of an unsolved position, or `None` if `should_stop` says so before it is found.
pub(super) fn solve<R: Ruleset>(
    worker: &mut Worker<'_, R>,
    root: &R::Position,
    should_stop: impl Fn(&Notes<R::Position>) -> bool,
) -> Result<Option<u64>> {
    if should_stop(worker.notes) {
        return Ok(None);
    }
    let limits = worker.limits;
    let mut stack = worker.notes.spare_stack.take().unwrap_or_default();
    let value = walk_on(&mut stack, &mut PlainSearch { worker, should_stop }, root.clone(), limits);
    worker.notes.spare_stack =
        Some(stack).filter(|stack| stack.is_small() && matches!(value, Ok(Some(_))));
    value
}

impl<R: Ruleset, F> PlainSearch<'_, '_, R, F> {
    /// The search below another part may have solved this one.
    #[inline]
    fn is_solved(&self, expansion: &mut Expansion<R::Position>, part: usize) -> bool {
        if let Known::Possible(_) = expansion.known[part] {
            expansion.known[part] = self.worker.known(&expansion.parts[part]);
        }
        matches!(expansion.known[part], Known::Value(_))
    }

    /// The first unsolved part, or a later one if another thread has claimed that.
    #[inline]
    fn free_part(&self, expansion: &mut Expansion<R::Position>, first: usize) -> usize {
        if !self.worker.is_claimed(&expansion.parts[first]) {
            return first;
        }
        let count = expansion.parts.len();
        let is_free = |&part: &usize| {
            !self.is_solved(expansion, part) && !self.worker.is_claimed(&expansion.parts[part])
        };
        (first + 1..count).find(is_free).unwrap_or(first)
    }
}

impl<R: Ruleset, F: Fn(&Notes<R::Position>) -> bool> Search for PlainSearch<'_, '_, R, F> {
    type Node = R::Position;
    type Frame = Frame<R::Position>;
    type Answer = u64;

    fn progress(&self) -> u64 {
        self.worker.notes.expansions
    }

    fn may_recur(&self, position: &R::Position) -> bool {
        self.worker.may_recur(position)
    }

    fn name(&self, position: &R::Position) -> String {
        format!("{position:?}")
    }

    fn open(&mut self, line: &Line<R::Position>, frame: &mut Self::Frame) -> Result<()> {
        frame.solved = 0;
        self.worker.claim(line.last(), true);
        self.worker.expand(line, &mut frame.expansion, usize::MAX, |_, _| false)
    }

    fn advance(
        &mut self,
        _: &R::Position,
        Frame { expansion, solved, current }: &mut Self::Frame,
        below: Option<u64>,
    ) -> Result<Step<R::Position, u64>> {
        if let Some(value) = below {
            expansion.known[*current] = Known::Value(value);
        }
        while *solved < expansion.parts.len() {
            if self.is_solved(expansion, *solved) {
                *solved += 1;
                continue;
            }
            if (self.should_stop)(self.worker.notes) {
                return Ok(Step::Abandon);
            }
            *current = self.free_part(expansion, *solved);
            return Ok(Step::Descend(expansion.parts[*current].clone()));
        }
        let value_of = |parts| expansion.value(parts).expect("every part is solved");
        Ok(Step::Finish(mex(expansion.options_from(0).map(value_of))))
    }

    fn close(&mut self, position: R::Position, &value: &u64) -> Result<()> {
        self.worker.claim(&position, false);
        // Every value is needed over and over, so dropping any would cost without bound.
        self.worker.record(position, Known::Value(value), Worth::KEEP)
    }
}

impl<P> Default for Frame<P> {
    fn default() -> Self {
        Self { expansion: Expansion::default(), solved: 0, current: 0 }
    }
}
