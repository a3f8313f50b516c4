//! A Hackenbush picture as a diagram, whose elements are its edges.

use super::{Edges, notation};
use crate::diagram::{Diagram, Piece};

pub(super) fn diagram(start: &Edges, Edges(standing, ground): &Edges) -> Option<Diagram> {
    let mut vertices: Vec<u32> = start.0.iter().flat_map(|&(a, b)| [a, b]).chain([0]).collect();
    vertices.sort_unstable();
    vertices.dedup();
    let place = |vertex: u32| vertices.partition_point(|&other| other < vertex);
    let ends = start.0.iter().map(|&(a, b)| (place(a), place(b))).collect();
    let name = |&vertex: &u32| notation::swapped((vertex, vertex), *ground).0.to_string();
    // Both lists are sorted, so of several like edges the first ones stand longest.
    let mut standing = standing.iter().peekable();
    let branches = start.0.iter().map(|edge| {
        (
            notation::print_edge(*edge, *ground),
            Piece::Empty.or_gone(standing.next_if_eq(&edge).is_some()),
        )
    });
    Diagram::grounded(vertices.iter().map(name).collect(), ends, branches)
}
