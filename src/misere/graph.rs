//! The parts of a misère sum as nodes: canonical forms where they are known, and otherwise the
//! ruleset's own positions.

use hashbrown::HashMap;

use super::{
    FormId, Forms,
    components::{Component, ComponentRules, OptionList},
};
use crate::{
    engine::{Outcome, costs::Costs},
    support::{Limits, Result},
};

/// A form, or from [`POSITIONS`] up, a position.
pub(super) type Node = u32;

const POSITIONS: Node = 1 << 31;

pub(super) struct Graph {
    pub forms: Forms,
    pub components_with_forms: u64,
    /// By normalised sum.
    pub outcomes: HashMap<Vec<Node>, Outcome>,
    /// Of the sums that proof-number search has left open.
    pub costs: HashMap<Vec<Node>, Costs>,
    /// The least size at which a form was too dear.
    pub dear_size: u32,
    /// The size of the largest component that has a form.
    pub largest_with_form: u32,
    /// By position.
    breadths: Vec<f64>,
    /// By component. Its form replaces any node that it had before.
    nodes: Vec<Option<Node>>,
    positions: Vec<Component>,
    /// The distinct options of each position, once they have been asked for.
    options: Vec<Option<Vec<Vec<Node>>>>,
}

impl Graph {
    pub fn new() -> Self {
        Self {
            forms: Forms::new(),
            components_with_forms: 0,
            outcomes: HashMap::new(),
            costs: HashMap::new(),
            dear_size: u32::MAX,
            largest_with_form: 0,
            breadths: Vec::new(),
            nodes: Vec::new(),
            positions: Vec::new(),
            options: Vec::new(),
        }
    }

    #[inline]
    pub fn form(&self, component: Component) -> Option<FormId> {
        self.nodes.get(component as usize)?.filter(|&node| node < POSITIONS)
    }

    pub fn node_mut(&mut self, component: Component) -> &mut Option<Node> {
        self.nodes.resize(self.nodes.len().max(component as usize + 1), None);
        &mut self.nodes[component as usize]
    }

    /// `None` for a form.
    #[inline]
    pub fn component(&self, node: Node) -> Option<Component> {
        Some(self.positions[node.checked_sub(POSITIONS)? as usize])
    }

    /// The outcome of a normalised sum, if it needs no search.
    #[inline]
    pub fn known_outcome(&self, sum: &[Node]) -> Option<Outcome> {
        let has_only_forms = sum.last().is_none_or(|&last| last < POSITIONS);
        let by_genus = if has_only_forms { self.forms.verdict(sum) } else { None };
        by_genus.or_else(|| self.outcomes.get(sum).copied())
    }

    /// About how many moves it has. A form has far fewer than the positions that it stands for, and is made up for that.
    pub fn breadth(&self, node: Node) -> f64 {
        match node.checked_sub(POSITIONS) {
            Some(index) => self.breadths[index as usize],
            None => 3.0 * self.forms.options(node).len() as f64,
        }
    }

    /// The parts of a sum, normalised.
    pub fn nodes(&mut self, rules: &dyn ComponentRules, sum: &[Component]) -> Vec<Node> {
        let mut nodes = Vec::new();
        for &component in sum {
            match *self.node_mut(component) {
                Some(form @ ..POSITIONS) => self.forms.push_parts(form, &mut nodes),
                Some(position) => nodes.push(position),
                None => {
                    let position = POSITIONS + self.positions.len() as Node;
                    *self.node_mut(component) = Some(position);
                    self.positions.push(component);
                    self.options.push(None);
                    self.breadths.push(rules.difficulty(component).unwrap_or(1.0).sqrt());
                    nodes.push(position);
                }
            }
        }
        Forms::normalise(&mut nodes);
        nodes
    }

    /// Appends the parts of one option of a node, unless it has no option of that number.
    #[inline]
    pub fn push_option(
        &mut self,
        rules: &mut dyn ComponentRules,
        node: Node,
        number: usize,
        into: &mut Vec<Node>,
        limits: &Limits,
    ) -> Result<bool> {
        let Some(index) = node.checked_sub(POSITIONS).map(|index| index as usize) else {
            let Some(&option) = self.forms.options(node).get(number) else { return Ok(false) };
            self.forms.push_parts(option, into);
            return Ok(true);
        };
        if self.options[index].is_none() {
            let mut list = OptionList::default();
            rules.options(self.positions[index], &mut list)?;
            self.find_small_forms(rules, &list.parts, limits)?;
            let mut sums: Vec<_> =
                list.ranges().map(|sum| self.nodes(rules, &list.parts[sum])).collect();
            // The small options come first, and among those the ones whose largest part is the simplest.
            let size = |&node: &Node| {
                self.component(node).and_then(|part| rules.size(part)).map_or(0, u64::from)
            };
            let effort = |sum: &[Node]| {
                sum.iter().map(|node| size(node).pow(2)).fold(0, u64::saturating_add)
            };
            sums.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
            sums.dedup();
            sums.sort_by_cached_key(|sum| effort(sum));
            self.options[index] = Some(sums);
        }
        let Some(option) = self.options[index].iter().flatten().nth(number) else {
            return Ok(false);
        };
        into.extend(option);
        Ok(true)
    }
}
