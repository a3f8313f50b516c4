//! The misère outcome of a sum, by search over the whole sum.

use super::{
    Forms,
    components::{Component, ComponentRules},
    graph::{Graph, Node},
};
use crate::{
    engine::{Line, Outcome, Search, Step, walk},
    support::{Limits, Result},
};

struct OutcomeSearch<'a> {
    graph: &'a mut Graph,
    rules: &'a mut dyn ComponentRules,
    limits: &'a Limits,
}

/// The next move to try in a sum.
#[derive(Default)]
pub(super) struct NextMove {
    part: usize,
    option: usize,
}

impl Graph {
    pub fn outcome(
        &mut self,
        rules: &mut dyn ComponentRules,
        sum: &[Component],
        limits: &Limits,
    ) -> Result<Outcome> {
        let sum = self.nodes(rules, sum);
        if let Some(outcome) = self.known_outcome(&sum) {
            return Ok(outcome);
        }
        let mut parts = sum.iter().filter_map(|&node| self.component(node)).peekable();
        if parts.peek().is_some() && parts.all(|part| rules.difficulty(part).is_some()) {
            return self.prove(rules, sum, limits);
        }
        let outcome = walk(&mut OutcomeSearch { graph: self, rules, limits }, sum, limits)?;
        Ok(outcome.expect("this search is never abandoned"))
    }
}

impl NextMove {
    /// What it leaves, unless all moves have been made.
    pub fn make(
        &mut self,
        sum: &[Node],
        graph: &mut Graph,
        rules: &mut dyn ComponentRules,
        limits: &Limits,
    ) -> Result<Option<Vec<Node>>> {
        let mut next = Vec::new();
        while let Some(&node) = sum.get(self.part) {
            let is_twin = self.part > 0 && sum[self.part - 1] == node;
            if !is_twin && graph.push_option(rules, node, self.option, &mut next, limits)? {
                self.option += 1;
                next.extend(sum[..self.part].iter().chain(&sum[self.part + 1..]));
                Forms::normalise(&mut next);
                return Ok(Some(next));
            }
            self.part += 1;
            self.option = 0;
        }
        Ok(None)
    }
}

impl Search for OutcomeSearch<'_> {
    type Node = Vec<Node>;
    /// And whether there has been one.
    type Frame = (NextMove, bool);
    type Answer = Outcome;

    fn progress(&self) -> u64 {
        self.graph.outcomes.len() as u64
    }

    /// Canonical forms have no cycles.
    fn may_recur(&self, sum: &Vec<Node>) -> bool {
        let mut components = sum.iter().filter_map(|&node| self.graph.component(node));
        components.any(|component| self.rules.may_recur(component))
    }

    fn name(&self, sum: &Vec<Node>) -> String {
        let components = sum.iter().filter_map(|&node| self.graph.component(node));
        let positions: Vec<_> = components.map(|each| self.rules.position(each)).collect();
        format!("{positions:?}")
    }

    fn open(&mut self, _: &Line<Vec<Node>>, frame: &mut Self::Frame) -> Result<()> {
        *frame = Default::default();
        Ok(())
    }

    fn advance(
        &mut self,
        sum: &Vec<Node>,
        (next, has_move): &mut Self::Frame,
        mut below: Option<Outcome>,
    ) -> Result<Step<Vec<Node>, Outcome>> {
        while below != Some(Outcome::P) {
            let Some(option) = next.make(sum, self.graph, self.rules, self.limits)? else {
                return Ok(Step::Finish(Outcome::p_if(*has_move)));
            };
            *has_move = true;
            below = self.graph.known_outcome(&option);
            if below.is_none() {
                return Ok(Step::Descend(option));
            }
        }
        Ok(Step::Finish(Outcome::N))
    }

    fn close(&mut self, sum: Vec<Node>, &outcome: &Outcome) -> Result<()> {
        self.limits.reserve_entry(&self.graph.outcomes)?;
        self.graph.outcomes.insert(sum, outcome);
        Ok(())
    }
}
