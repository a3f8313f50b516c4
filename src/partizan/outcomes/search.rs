//! One thread's search: Left wins a sum if some move leaves one that Right, who then starts, loses.

use std::collections::VecDeque;

use super::{
    moves::{Moves, Sums},
    sum::Sum,
};
use crate::{
    engine::{Line, Search, Stack, Step, VerdictsInUse, walk_on},
    partizan::{Ruleset, search::LONGEST_PLAY},
    support::{Limits, Result},
};

/// A thread in a team looks this often whether another has settled a sum on its line.
const SUMS_PER_LOOK: u64 = 256;

/// So many moves are looked up in the table before the first of them is searched.
const MOVES_AT_ONCE: usize = 6;

pub(super) struct Prover<'a, 'v, R: Ruleset> {
    sums: Sums<'a, 'v, R>,
    verdicts: VerdictsInUse<'a, Sum<R::Position>>,
    sums_opened: u64,
    budget: u64,
    /// Whether another thread has made the line in hand needless.
    is_overtaken: bool,
    /// The hash of the sum that has just been settled, and the sums that it took.
    finished: (u64, u64),
}

pub(super) struct Frame<P> {
    moves: Moves<P>,
    /// What moves lead to, with its hash, if it needs a search and has not had it.
    ready: VecDeque<(Sum<P>, u64)>,
    /// The same for sums that another thread was at.
    put_off: VecDeque<(Sum<P>, u64)>,
    is_won: bool,
    hash: u64,
    sums_before: u64,
}

impl<'a, 'v, R: Ruleset> Prover<'a, 'v, R> {
    pub fn new(sums: Sums<'a, 'v, R>, verdicts: VerdictsInUse<'a, Sum<R::Position>>) -> Self {
        Self { sums, verdicts, sums_opened: 0, budget: 0, is_overtaken: false, finished: (0, 0) }
    }

    pub fn wins(
        mut self,
        root: &Sum<R::Position>,
        budget: u64,
        limits: &Limits,
    ) -> Result<Option<bool>> {
        self.budget = budget;
        let (stack, limits) = (&mut Stack::default(), &limits.to_depth(LONGEST_PLAY));
        let hash = self.verdicts.hash(root);
        let mut verdict = self.known(root, hash)?;
        while verdict.is_none() && self.sums.steps() <= budget {
            verdict = walk_on(stack, &mut self, root.clone(), limits)?;
            for abandoned in stack.nodes() {
                self.verdicts.claim(self.verdicts.hash(abandoned), false);
            }
            self.is_overtaken = false;
            verdict = verdict.or(self.known(root, hash)?);
        }
        Ok(verdict)
    }

    #[inline]
    fn known(&mut self, sum: &Sum<R::Position>, hash: u64) -> Result<Option<bool>> {
        Ok(self.sums.verdict_by_value(sum)?.or_else(|| self.verdicts.get(sum, hash)))
    }

    /// Makes the next few moves. One that is known to win spares the search of all before it.
    fn make_moves(&mut self, sum: &Sum<R::Position>, frame: &mut Frame<R::Position>) -> Result<()> {
        while !frame.is_won
            && frame.ready.len() < MOVES_AT_ONCE
            && let Some(after) = self.sums.make(sum, &mut frame.moves)?
        {
            let hash = self.verdicts.hash(&after);
            match self.known(&after, hash)? {
                None => frame.ready.push_back((after, hash)),
                Some(verdict) => frame.is_won = !verdict,
            }
        }
        Ok(())
    }

    /// The next sum that needs a search. With none, the frame says who wins.
    fn next_to_search(
        &mut self,
        sum: &Sum<R::Position>,
        frame: &mut Frame<R::Position>,
        is_first: bool,
    ) -> Result<Option<Sum<R::Position>>> {
        while !frame.is_won {
            if frame.ready.is_empty() && !frame.moves.is_empty() {
                self.make_moves(sum, frame)?;
                continue;
            }
            // The first move most often wins, so all threads follow it.
            let may_put_off = !is_first && !frame.ready.is_empty();
            let Some((after, hash)) = frame.ready.pop_front().or_else(|| frame.put_off.pop_front())
            else {
                break;
            };
            match self.verdicts.get(&after, hash) {
                Some(verdict) => frame.is_won = !verdict,
                None if may_put_off && self.verdicts.is_claimed(hash) => {
                    frame.put_off.push_back((after, hash))
                }
                None => return Ok(Some(after)),
            }
        }
        Ok(None)
    }
}

impl<R: Ruleset> Search for Prover<'_, '_, R> {
    type Node = Sum<R::Position>;
    type Frame = Frame<R::Position>;
    type Answer = bool;

    fn progress(&self) -> u64 {
        self.verdicts.added_in_all()
    }

    fn may_recur(&self, sum: &Self::Node) -> bool {
        self.sums.may_recur(sum)
    }

    fn open(&mut self, line: &Line<Self::Node>, frame: &mut Self::Frame) -> Result<()> {
        let sum = line.last();
        frame.ready.clear();
        frame.put_off.clear();
        frame.hash = self.verdicts.hash(sum);
        frame.sums_before = self.sums_opened;
        self.verdicts.claim(frame.hash, true);
        self.sums_opened += 1;
        if self.verdicts.is_shared() && self.sums_opened.is_multiple_of(SUMS_PER_LOOK) {
            let is_settled = |sum| self.verdicts.get(sum, self.verdicts.hash(sum)).is_some();
            self.is_overtaken = line.nodes().iter().any(is_settled);
        }
        frame.is_won = self.sums.list(sum, &mut frame.moves)?;
        Ok(())
    }

    fn advance(
        &mut self,
        sum: &Self::Node,
        frame: &mut Self::Frame,
        below: Option<bool>,
    ) -> Result<Step<Self::Node, bool>> {
        frame.is_won |= below == Some(false);
        Ok(match self.next_to_search(sum, frame, below.is_none())? {
            Some(_) if self.is_overtaken || self.sums.steps() > self.budget => Step::Abandon,
            Some(after) => Step::Descend(after),
            None => {
                self.finished = (frame.hash, self.sums_opened - frame.sums_before);
                Step::Finish(frame.is_won)
            }
        })
    }

    fn close(&mut self, sum: Self::Node, &is_won: &bool) -> Result<()> {
        let (hash, work) = self.finished;
        self.verdicts.claim(hash, false);
        self.verdicts.add(sum, hash, is_won, work)
    }
}

impl<P> Default for Frame<P> {
    fn default() -> Self {
        let (moves, ready, put_off) = Default::default();
        Self { moves, ready, put_off, is_won: false, hash: 0, sums_before: 0 }
    }
}
