//! A few games as one plain graph, for a comparison of every two of its positions.

use hashbrown::HashMap;

use super::{
    components::components,
    store::{Draft, Link, LoopyStore, Node},
};
use crate::{
    partizan::{Pair, Side},
    support::{Error, Result, text::grouped},
};

/// A comparison takes a byte for every two positions.
const MOST_VERTICES: usize = 10_000;

/// A number or a multiple of up counts with every position in its form.
const LATEST_BIRTHDAY: u64 = 1000;

/// The options of each vertex.
pub(super) struct Graph(pub Vec<Pair<Vec<usize>>>);

impl Graph {
    pub fn order(&self) -> usize {
        self.0.len()
    }

    pub fn options(&self, vertex: usize, side: Side) -> &[usize] {
        &self.0[vertex][side]
    }

    /// With every move turned round.
    pub fn reversed(&self) -> Self {
        let mut sources = vec![Pair::<Vec<usize>>::default(); self.order()];
        for (vertex, options) in self.0.iter().enumerate() {
            for side in Side::BOTH {
                for &option in &options[side] {
                    sources[option][side].push(vertex);
                }
            }
        }
        Self(sources)
    }

    pub fn components(&self) -> Vec<Vec<usize>> {
        components(self.order(), |vertex| self.0[vertex].0.iter().flatten().copied())
    }

    /// For each vertex, whether it is a stopper: whether no cycle of alternating moves is in its reach.
    pub fn stoppers(&self) -> Vec<bool> {
        let replies = |turn: usize| {
            let options = self.options(turn / 2, Side::BOTH[turn % 2]);
            options.iter().map(move |option| 2 * option + 1 - turn % 2)
        };
        let cycles = components(2 * self.order(), replies).into_iter().filter(|c| c.len() > 1);
        let mut endless = Vec::from_iter(cycles.flatten().map(|turn| turn / 2));
        let (sources, mut is_stopper) = (self.reversed(), vec![true; self.order()]);
        while let Some(vertex) = endless.pop() {
            if std::mem::take(&mut is_stopper[vertex]) {
                endless.extend(sources.0[vertex].0.iter().flatten());
            }
        }
        is_stopper
    }
}

impl LoopyStore {
    /// The vertices of a draft, and after them the stored games that it or a `root` can reach, which are also listed.
    /// For Right it gives the negatives, so that Left can stand for either side.
    pub(super) fn graph(
        &mut self,
        draft: &Draft,
        root: Option<Node>,
        side: Side,
    ) -> Result<(Graph, Vec<Node>)> {
        let mut followers = Vec::from_iter(root);
        let mut places: HashMap<Node, usize> = root.into_iter().zip(draft.len()..).collect();
        let mut graph = Graph(Vec::new());
        while graph.order() < draft.len() + followers.len() {
            if draft.len() + followers.len() > MOST_VERTICES {
                return Err(Error::out_of_reach(format!(
                    "a loopy value is found for at most {} positions that reach each other, with the forms of their options",
                    grouped(MOST_VERTICES)
                )));
            }
            let links = match draft.get(graph.order()) {
                Some(links) => links.clone(),
                None => self.links_of(followers[graph.order() - draft.len()])?,
            };
            let mut place = |link: &Link| match *link {
                Link::Open(vertex) => vertex,
                Link::Known(node) => *places.entry(node).or_insert_with(|| {
                    followers.push(node);
                    draft.len() + followers.len() - 1
                }),
            };
            let options =
                [side, side.other()].map(|own| links[own].iter().map(&mut place).collect());
            graph.0.push(Pair(options));
        }
        Ok((graph, followers))
    }

    fn links_of(&mut self, node: Node) -> Result<Pair<Vec<Link>>> {
        Pair::try_from_fn(|side| Ok(self.moves(node, side)?.into_iter().map(Link::Known).collect()))
    }

    /// The options, for work that goes on to list theirs.
    pub(super) fn moves(&mut self, node: Node, side: Side) -> Result<Vec<Node>> {
        let simple = node.as_short().and_then(|id| self.shorts.as_simple(id));
        if simple.is_some_and(|simple| simple.birthday() > LATEST_BIRTHDAY.into()) {
            return Err(Error::out_of_reach(format!(
                "in a loopy game, a number, a nimber or a multiple of up must be born by day {}",
                grouped(LATEST_BIRTHDAY)
            )));
        }
        self.options(node, side)
    }
}
