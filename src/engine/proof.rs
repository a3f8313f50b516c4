//! Proof-number search, for games in which the right first guess is everything.
//!
//! A *couple* is a position plus a Nim heap, and is lost just when the position has that value. Each
//! couple has its [costs](super::costs).

use std::ops::Range;

use hashbrown::HashMap;

use super::{
    Line, Options, Ruleset, Search, Step,
    costs::{Choice, Costs, LOST, UNBOUNDED, WON},
    entry::{Known, TRACKED, ValueSet, Worth},
    mex,
    pruned::{Goal, LARGEST_SOUGHT_FIRST},
    walk,
    worker::Worker,
};
use crate::support::Result;

/// The options of this many positions are kept, to spare listing them again.
const MOST_LISTED: usize = 40_000;

/// The costs of the couples that are not yet decided, by position and then by heap.
pub(super) struct Proofs<P> {
    costs: HashMap<P, Vec<Option<Costs>>>,
    listed: HashMap<P, Listed<P>>,
}

/// The options of a position.
struct Listed<P> {
    parts: Vec<P>,
    difficulties: Vec<f64>,
    /// Where each option ends in `parts`.
    ends: Vec<usize>,
}

/// A couple to work on, until one of its costs reaches its bound or both reach `lesser_bound`.
#[derive(Clone, Copy, Default)]
struct Couple {
    heap: u64,
    bounds: Costs,
    lesser_bound: f64,
}

/// An option of a couple.
#[derive(Clone, Copy)]
struct Lead {
    costs: Costs,
    /// The part to work on next, or `None` for the position itself, and its heap.
    part: Option<usize>,
    heap: u64,
    /// In a sum of several unsolved parts, the share of the costs that the others have.
    of_others: Option<f64>,
}

struct ProofSearch<'w, 'a, R: Ruleset> {
    worker: &'w mut Worker<'a, R>,
    proofs: &'w mut Proofs<R::Position>,
    /// For the position that is opened next.
    next: Couple,
}

impl<P> Default for Proofs<P> {
    fn default() -> Self {
        Self { costs: HashMap::new(), listed: HashMap::new() }
    }
}

/// Searches until the memo meets the goal for `root`.
pub(super) fn solve<R: Ruleset>(
    worker: &mut Worker<'_, R>,
    proofs: &mut Proofs<R::Position>,
    root: &R::Position,
    goal: Goal,
) -> Result<Known> {
    let limits = worker.limits;
    loop {
        let known = worker.known(root);
        let Some(possible) = known.possible().filter(|_| !goal.is_met_by(known)) else {
            return Ok(known);
        };
        let heap = match goal {
            Goal::Is(value) if value <= LARGEST_SOUGHT_FIRST => value,
            _ => possible.least(),
        };
        if heap == TRACKED {
            return mex::value(worker, root);
        }
        let next = Couple { heap, bounds: UNBOUNDED, lesser_bound: f64::INFINITY };
        walk(&mut ProofSearch { worker, proofs, next }, root.clone(), limits)?;
    }
}

impl<R: Ruleset> ProofSearch<'_, '_, R> {
    fn difficulty(&self, position: &R::Position) -> f64 {
        self.worker.rules.difficulty(position).unwrap_or(1.0).clamp(1.0, 1e30)
    }

    fn list_options(&mut self, position: &R::Position) -> Result<()> {
        self.worker.counts.expansions += 1;
        let (rules, limits) = (self.worker.rules, self.worker.limits);
        let (mut parts, mut ends) = (Vec::new(), Vec::new());
        Options::of(rules, position, limits)?.drain_components(rules, &mut parts, &mut ends);
        let difficulties = parts.iter().map(|part| self.difficulty(part)).collect();
        if self.proofs.listed.len() == MOST_LISTED {
            self.proofs.listed.clear();
        }
        self.proofs.listed.insert(position.clone(), Listed { parts, difficulties, ends });
        Ok(())
    }

    fn costs(&self, position: &R::Position, known: Known, heap: u64, difficulty: f64) -> Costs {
        match known {
            Known::Value(value) if value == heap => LOST,
            _ if Goal::Is(heap).is_met_by(known) => WON,
            _ => {
                let stored =
                    self.proofs.costs.get(position).and_then(|costs| *costs.get(heap as usize)?);
                stored.unwrap_or(Costs::guessed(difficulty))
            }
        }
    }

    /// Solved parts join the heap. Of several unsolved ones, the easiest must be given its value first.
    fn lead(
        &self,
        Listed { parts, difficulties, .. }: &Listed<R::Position>,
        option: Range<usize>,
        mut heap: u64,
        unsolved: &mut Vec<(usize, ValueSet)>,
    ) -> Lead {
        unsolved.clear();
        for part in option {
            match self.worker.known(&parts[part]) {
                Known::Value(value) => heap ^= value,
                Known::Possible(possible) => unsolved.push((part, ValueSet(possible))),
            }
        }
        let costs = |&(part, possible): &(usize, ValueSet), heap: u64| {
            self.costs(&parts[part], possible.known(), heap, difficulties[part])
        };
        let easiest =
            unsolved.iter().min_by(|a, b| difficulties[a.0].total_cmp(&difficulties[b.0]));
        let Some(easiest @ &(part, possible)) = easiest else {
            let costs = if heap == 0 { LOST } else { WON };
            return Lead { costs, part: None, heap, of_others: None };
        };
        if unsolved.len() == 1 && heap < TRACKED {
            return Lead { costs: costs(easiest, heap), part: Some(part), heap, of_others: None };
        }
        let next_step = |each: &(usize, ValueSet)| costs(each, each.1.least()).lesser();
        let total = unsolved.iter().map(next_step).sum();
        Lead {
            costs: Costs { win: total, loss: total },
            part: Some(part),
            heap: possible.least(),
            of_others: Some(total - next_step(easiest)),
        }
    }
}

impl<R: Ruleset> Search for ProofSearch<'_, '_, R> {
    type Node = R::Position;
    type Frame = Couple;
    /// A heap, and the costs of the position beside it.
    type Answer = (u64, Costs);

    fn progress(&self) -> u64 {
        self.worker.counts.expansions
    }

    /// This search is only for games with a size. A position does recur, but with a smaller heap.
    fn may_recur(&self, _: &R::Position) -> bool {
        false
    }

    fn open(&mut self, _: &Line<R::Position>, couple: &mut Couple) -> Result<()> {
        *couple = self.next;
        Ok(())
    }

    fn advance(
        &mut self,
        position: &R::Position,
        couple: &mut Couple,
        _: Option<Self::Answer>,
    ) -> Result<Step<R::Position, Self::Answer>> {
        let Couple { heap, bounds, lesser_bound } = *couple;
        if !self.proofs.listed.contains_key(position) {
            self.list_options(position)?;
        }
        let listed = &self.proofs.listed[position];
        let mut unsolved = Vec::new();
        let starts = [&0].into_iter().chain(&listed.ends);
        let in_position = starts
            .zip(&listed.ends)
            .map(|(&start, &end)| self.lead(listed, start..end, heap, &mut unsolved));
        let known = self.worker.known(position);
        let difficulty = if heap == 0 { 0.0 } else { self.difficulty(position) };
        let in_heap = (0..heap).map(|heap| Lead {
            costs: self.costs(position, known, heap, difficulty),
            part: None,
            heap,
            of_others: None,
        });

        let Choice { costs, best, second_best } =
            Choice::among(in_position.chain(in_heap).map(|lead| (lead, lead.costs)));
        let is_within_bounds = costs.are_within(bounds) && costs.lesser() < lesser_bound;
        let Some(lead) = best.filter(|_| is_within_bounds) else {
            return Ok(Step::Finish((heap, costs)));
        };

        let own = costs.bounds_for(lead.costs, second_best, bounds);
        let (bounds, lesser_bound) = match lead.of_others {
            None => (own.beyond(lead.costs), f64::INFINITY),
            Some(others) => (UNBOUNDED, own.beyond(lead.costs).lesser() - others),
        };
        self.next = Couple { heap: lead.heap, bounds, lesser_bound };
        Ok(Step::Descend(lead.part.map_or(position, |part| &listed.parts[part]).clone()))
    }

    fn close(&mut self, position: R::Position, &(heap, costs): &Self::Answer) -> Result<()> {
        let Some(possible) = self.worker.known(&position).possible() else { return Ok(()) };
        if heap == TRACKED {
            // Large values are not worth asking about one by one.
            return mex::value(self.worker, &position).map(drop);
        } else if costs == WON {
            return self.worker.record(position, possible.without(heap).known(), Worth::KEEP);
        } else if costs == LOST {
            self.proofs.costs.remove(&position);
            self.proofs.listed.remove(&position);
            return self.worker.record(position, Known::Value(heap), Worth::KEEP);
        }
        self.worker.limits.reserve_entry(&self.proofs.costs)?;
        let stored = self.proofs.costs.entry(position).or_default();
        stored.resize(stored.len().max(heap as usize + 1), None);
        stored[heap as usize] = Some(costs.capped());
        Ok(())
    }
}
