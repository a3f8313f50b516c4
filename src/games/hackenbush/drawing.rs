//! A Hackenbush picture as a diagram, whose elements are its edges.

use super::{Edge, Edges, notation};
use crate::diagram::{Diagram, Piece};

pub(super) fn diagram(start: &Edges, Edges(standing, ground): &Edges) -> Option<Diagram> {
    // Both lists are sorted, so of several like edges the first ones stand longest.
    let mut standing = standing.iter().peekable();
    let branches = start.0.iter().map(|edge| {
        (
            notation::print_edge(*edge, *ground),
            Piece::Empty.or_gone(standing.next_if_eq(&edge).is_some()),
        )
    });
    on_ground(&start.0, *ground, branches)
}

/// There is one of the `branches` for each edge.
pub(crate) fn on_ground(
    edges: &[Edge],
    ground: u32,
    branches: impl Iterator<Item = (String, Piece)>,
) -> Option<Diagram> {
    let mut vertices: Vec<u32> = edges.iter().flat_map(|&(a, b)| [a, b]).chain([0]).collect();
    vertices.sort_unstable();
    vertices.dedup();
    let place = |vertex: u32| vertices.partition_point(|&other| other < vertex);
    let ends = edges.iter().map(|&(a, b)| (place(a), place(b))).collect();
    let name = |&vertex: &u32| notation::swapped((vertex, vertex), ground).0.to_string();
    Diagram::grounded(vertices.iter().map(name).collect(), ends, branches)
}
