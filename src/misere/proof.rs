//! The misère outcome of a sum by proof-number search, for rules that give a difficulty.

use super::{
    components::ComponentRules,
    graph::{Graph, Node},
    sums::NextMove,
};
use crate::{
    engine::{
        Line, Outcome, Search, Step,
        costs::{Choice, Costs, LOST, UNBOUNDED, WON},
        walk,
    },
    support::{Limits, Result},
};

struct ProofSearch<'a> {
    graph: &'a mut Graph,
    rules: &'a mut dyn ComponentRules,
    /// For the sum that is opened next.
    next_bounds: Costs,
    limits: &'a Limits,
}

#[derive(Default)]
struct Frame {
    options: Vec<(Vec<Node>, Costs)>,
    bounds: Costs,
    /// The option that is being searched.
    current: usize,
}

impl Graph {
    pub fn prove(
        &mut self,
        rules: &mut dyn ComponentRules,
        sum: Vec<Node>,
        limits: &Limits,
    ) -> Result<Outcome> {
        let search = &mut ProofSearch { graph: self, rules, next_bounds: UNBOUNDED, limits };
        Ok(Outcome::p_if(walk(search, sum, limits)? == Some(LOST)))
    }
}

impl ProofSearch<'_> {
    fn costs(&self, sum: &[Node]) -> Costs {
        match self.graph.known_outcome(sum) {
            Some(Outcome::P) => LOST,
            Some(_) => WON,
            // Parts cannot be solved apart, so a sum is far harder than its hardest part.
            None => self.graph.costs.get(sum).copied().unwrap_or_else(|| {
                let breadth: f64 = sum.iter().map(|&node| self.graph.breadth(node)).sum();
                Costs::guessed(breadth.max(1.0).powi(3))
            }),
        }
    }
}

impl Search for ProofSearch<'_> {
    type Node = Vec<Node>;
    type Frame = Frame;
    type Answer = Costs;

    fn progress(&self) -> u64 {
        self.graph.outcomes.len() as u64
    }

    /// This search is only for games with a size.
    fn may_recur(&self, _: &Vec<Node>) -> bool {
        false
    }

    fn open(&mut self, line: &Line<Vec<Node>>, frame: &mut Frame) -> Result<()> {
        frame.bounds = self.next_bounds;
        frame.options.clear();
        let (mut next, mut has_move) = (NextMove::default(), false);
        while let Some(option) = next.make(line.last(), self.graph, self.rules, self.limits)? {
            has_move = true;
            let costs = self.costs(&option);
            if costs != WON {
                frame.options.push((option, costs));
            }
            if costs == LOST {
                break;
            }
        }
        // Whoever cannot move wins, as if by a move to a lost sum.
        frame.options.extend((!has_move).then_some((Vec::new(), LOST)));
        Ok(())
    }

    fn advance(
        &mut self,
        _: &Vec<Node>,
        frame: &mut Frame,
        below: Option<Costs>,
    ) -> Result<Step<Vec<Node>, Costs>> {
        if let Some(costs) = below {
            frame.options[frame.current].1 = costs;
        }
        let Choice { costs, best, second_best } =
            Choice::among(frame.options.iter().map(|option| option.1).enumerate());
        let Some(best) = best.filter(|_| costs.are_within(frame.bounds)) else {
            return Ok(Step::Finish(costs));
        };
        let (option, own) = &frame.options[best];
        frame.current = best;
        self.next_bounds = costs.bounds_for(*own, second_best, frame.bounds).beyond(*own);
        Ok(Step::Descend(option.clone()))
    }

    fn close(&mut self, sum: Vec<Node>, &costs: &Costs) -> Result<()> {
        if costs == WON || costs == LOST {
            self.graph.costs.remove(&sum);
            self.limits.reserve_entry(&self.graph.outcomes)?;
            self.graph.outcomes.insert(sum, Outcome::p_if(costs == LOST));
        } else {
            self.limits.reserve_entry(&self.graph.costs)?;
            self.graph.costs.insert(sum, costs.capped());
        }
        Ok(())
    }
}
