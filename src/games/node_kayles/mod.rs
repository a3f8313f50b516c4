//! Node Kayles: take a vertex of a graph together with its neighbours.
//!
//! Thomas Schaefer, "On the complexity of some two-person perfect-information games", 1978.

mod drawing;
mod edges;
mod graph6;
mod mirror;
mod named;
mod set;
mod small;
mod subsets;
mod symmetry;
mod tiny;

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::Arc,
};

use super::{Moves, Playable, Terrain, rectangle, spaced};
use crate::{
    diagram::Diagram,
    engine::{Options, Remodelled, Ruleset, Strategy},
    input::graph::nauty::without_header,
    support::{Error, Limits, Result},
};
use named::Named;
use set::Vertices;

/// Node Kayles (Schaefer, 1978): take a vertex of a graph together with its neighbours.
///
/// ```
/// use grundy::{Solver, games::NodeKayles};
///
/// assert_eq!(Solver::new(NodeKayles).value(&"queens:4".parse()?)?.get(), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeKayles;

const MAX_VERTICES: u64 = Vertices::ROOM as u64;

/// A position of [`NodeKayles`]. It reads graph6, sparse6 or a name such as `queens:8`, and prints as
/// graph6; or it reads and prints edges, `0-1,1-2`.
///
/// A vertex keeps its number when others are taken. Only graph6 counts them afresh.
#[derive(Clone, Debug)]
pub struct Graph {
    /// For each vertex, itself and its neighbours; nothing once it has been taken.
    rows: Box<[Vertices]>,
    origin: Option<Arc<Origin>>,
}

/// What was typed, where that says more than the graph.
#[derive(Debug)]
enum Origin {
    /// A list of edges, with these names for the vertices.
    Edges(Vec<String>),
    /// It shows only in the picture, so it makes no graph unequal to another.
    Family(Named),
}

impl Graph {
    fn new(order: u64, mut are_neighbours: impl FnMut(u64, u64) -> bool) -> Result<Self> {
        let mut graph = Self::without_edges(order)?;
        let pairs = (0..order).flat_map(|b| (0..b).map(move |a| (a, b)));
        for (a, b) in pairs.filter(|&(a, b)| are_neighbours(a, b)) {
            graph.join(a as usize, b as usize);
        }
        Ok(graph)
    }

    fn without_edges(order: u64) -> Result<Self> {
        Self::check_order(order)?;
        Ok(Self { rows: (0..order as u32).map(Vertices::of).collect(), origin: None })
    }

    fn check_order(order: u64) -> Result<()> {
        if order > MAX_VERTICES {
            return Err(Error::refused(format!("a graph may have {MAX_VERTICES} vertices")));
        }
        Ok(())
    }

    fn join(&mut self, a: usize, b: usize) {
        self.rows[a] = self.rows[a] | Vertices::of(b as u32);
        self.rows[b] = self.rows[b] | Vertices::of(a as u32);
    }

    fn names(&self) -> Option<&[String]> {
        if let Origin::Edges(names) = self.origin.as_deref()? { Some(names) } else { None }
    }

    fn family(&self) -> Option<Named> {
        if let Origin::Family(named) = self.origin.as_deref()? { Some(*named) } else { None }
    }

    /// Of a graph from which no vertex has been taken.
    pub(crate) fn order(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.neighbourhood(vertex).iter().filter(move |&other| other != vertex)
    }

    pub(crate) fn name(&self, vertex: u32) -> String {
        let name = self.names().and_then(|names| names.get(vertex as usize));
        name.map_or_else(|| vertex.to_string(), String::clone)
    }

    /// The numbers of vertices and of edges.
    pub(crate) fn size(&self) -> [u32; 2] {
        let vertices = self.vertices().len();
        [vertices, (self.rows.iter().map(|row| row.len()).sum::<u32>() - vertices) / 2]
    }

    fn vertices(&self) -> Vertices {
        self.rows.iter().fold(Vertices::EMPTY, |vertices, &row| vertices | row)
    }

    fn neighbourhood(&self, vertex: u32) -> Vertices {
        self.rows[vertex as usize]
    }

    /// Numbers that are the same for a vertex and its image under any isomorphism.
    fn rank(&self, vertex: u32) -> (u32, u32) {
        let degree = |vertex: u32| self.neighbourhood(vertex).len();
        (degree(vertex), self.neighbourhood(vertex).iter().map(degree).sum())
    }

    /// The same graph on these vertices, renumbered in this order. They must include each other's
    /// neighbours.
    fn renumbered(&self, order: &[u32]) -> Self {
        let mut new_number = [0u8; MAX_VERTICES as usize];
        for (new, &old) in (0..=u8::MAX).zip(order) {
            new_number[old as usize] = new;
        }
        let renumber = |vertex: u32| new_number[vertex as usize].into();
        let row = |&old: &u32| self.neighbourhood(old).iter().map(renumber).collect();
        Self { rows: order.iter().map(row).collect(), origin: None }
    }

    fn after_taking(&self, vertex: u32) -> Self {
        let taken = self.neighbourhood(vertex);
        let mut rows: Box<[Vertices]> = self.rows.iter().map(|&row| row - taken).collect();
        for gone in taken.iter() {
            rows[gone as usize] = Vertices::EMPTY;
        }
        Self { rows, origin: self.origin.clone() }
    }
}

impl Ruleset for NodeKayles {
    type Position = Graph;

    fn options(&self, graph: &Graph, options: &mut Options<Graph>) -> Result<()> {
        graph.vertices().iter().try_for_each(|vertex| options.push(graph.after_taking(vertex)))
    }

    fn components(&self, graph: Graph, parts: &mut Vec<Graph>) {
        for component in set::components(&graph.rows, graph.vertices()) {
            // Not a true canonical form, but one that many isomorphic graphs share.
            let mut ranked: Vec<_> =
                component.iter().map(|vertex| (graph.rank(vertex), vertex)).collect();
            ranked.sort_unstable();
            let order: Vec<u32> = ranked.into_iter().map(|(_, vertex)| vertex).collect();
            parts.push(graph.renumbered(&order));
        }
    }

    fn remodel(&self, graph: &Graph) -> Option<Remodelled<Graph>> {
        subsets::model(graph)
    }

    fn size(&self, graph: &Graph) -> Option<u32> {
        Some(graph.vertices().len())
    }

    fn strategy() -> Strategy<Self> {
        Strategy::PRUNED
    }
}

impl Playable for NodeKayles {
    /// The vertex, counted from 0.
    type Move = u32;

    fn rules(&self) -> String {
        "Take a vertex together with its neighbours. On a chessboard, that is to place a queen where no other attacks her.".to_owned()
    }

    fn parse(&self, text: &str, limits: &Limits) -> Result<Graph> {
        if is_named(text) {
            let named = Named::parse(&text.to_lowercase())?;
            Ok(Graph { origin: Some(Arc::new(Origin::Family(named))), ..named.graph()? })
        } else if text.contains('-') {
            edges::parse(text, limits)
        } else if let Some(sides) = rectangle(text) {
            Err(Error::invalid(format!("say which graph, such as grid:{sides} or queens:{sides}")))
        } else if let Ok(order) = text.parse::<u64>() {
            Err(Error::invalid(format!("say which graph, such as path:{order} or cycle:{order}")))
        } else {
            graph6::parse(text, limits)
        }
    }

    fn print(&self, graph: &Graph, _: &Limits) -> Result<String> {
        Ok(graph.to_string())
    }

    fn shorthand(&self, text: &str) -> Option<String> {
        let sparse6 =
            Some(without_header(text)).filter(|code| code.starts_with(':') && *code != ":?");
        if is_named(text) { Some(text.to_lowercase()) } else { sparse6.map(str::to_owned) }
    }

    fn as_one(&self, words: &[&str]) -> Option<String> {
        spaced::edges(words)
    }

    fn moves(&self, graph: &Graph, moves: &mut Moves<u32>) -> Result<()> {
        graph.vertices().iter().try_for_each(|vertex| moves.push(vertex))
    }

    fn apply(&self, graph: &Graph, &vertex: &u32) -> Vec<Graph> {
        vec![graph.after_taking(vertex)]
    }

    fn describe(&self, graph: &Graph, &vertex: &u32) -> String {
        format!("take vertex {}", graph.name(vertex))
    }

    fn diagram(&self, start: &Graph, graph: &Graph) -> Option<Diagram> {
        drawing::diagram(start, graph)
    }

    fn picks(&self, _: &Graph, graph: &Graph, &vertex: &u32) -> Vec<String> {
        vec![graph.name(vertex)]
    }

    fn terrain(&self) -> Terrain {
        Terrain::Graph
    }

    fn graph_size(&self, graph: &Graph) -> Option<[u32; 2]> {
        Some(graph.size())
    }
}

/// A name has a colon after its first word, and sparse6 starts with one.
fn is_named(text: &str) -> bool {
    without_header(text).find(':').is_some_and(|colon| colon > 0)
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows && self.names() == other.names()
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rows.hash(state);
    }
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        NodeKayles.parse(text, &Limits::new())
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let vertices: Vec<u32> = self.vertices().iter().collect();
        if vertices.is_empty() {
            f.pad("")
        } else if self.names().is_some() {
            f.pad(&edges::print(self))
        } else {
            f.pad(&graph6::print(&self.renumbered(&vertices)))
        }
    }
}
