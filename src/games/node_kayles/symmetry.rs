//! The automorphisms of a graph, found by backtracking.

use super::{Graph, set::Vertices};

/// The search gives up after trying this many images for a vertex.
const MOST_TRIALS: u32 = 100_000;

struct Backtrack<'a> {
    graph: &'a Graph,
    /// Each vertex comes as soon as it can after its neighbours, which pin its image down.
    order: Vec<u32>,
    /// For each vertex, those that could be its image, to judge by the degrees near it.
    alike: Vec<Vertices>,
    image: Vec<u32>,
    found: Vec<Vec<u32>>,
    most: usize,
    trials: u32,
}

/// Each automorphism, as the image of every vertex; or `None` if there may be more than `most`.
pub(super) fn automorphisms(graph: &Graph, most: usize) -> Option<Vec<Vec<u32>>> {
    let vertices = graph.vertices();
    let all = 0..graph.rows.len() as u32;
    let ranks: Vec<_> = all.clone().map(|vertex| graph.rank(vertex)).collect();
    let alike = |rank| vertices.iter().filter(|&other| ranks[other as usize] == rank).collect();

    let mut order = Vec::new();
    let mut placed = Vertices::EMPTY;
    while let Some(next) = (vertices - placed)
        .iter()
        .max_by_key(|&vertex| (graph.neighbourhood(vertex) & placed).len())
    {
        order.push(next);
        placed = placed | Vertices::of(next);
    }
    let mut search = Backtrack {
        graph,
        order,
        alike: ranks.iter().copied().map(alike).collect(),
        image: all.collect(),
        found: Vec::new(),
        most,
        trials: 0,
    };
    search.extend(0, Vertices::EMPTY)?;
    Some(search.found)
}

impl Backtrack<'_> {
    /// Tries every image for the vertices from this place in the order on. Those before it have the
    /// images `used`.
    fn extend(&mut self, place: usize, used: Vertices) -> Option<()> {
        let Some(&vertex) = self.order.get(place) else {
            self.found.push(self.image.clone());
            return (self.found.len() <= self.most).then_some(());
        };
        let neighbours = self.graph.neighbourhood(vertex);
        let earlier = self.order[..place].iter().filter(|&&other| neighbours.contains(other));
        let wanted: Vertices = earlier.map(|&other| self.image[other as usize]).collect();
        let near = wanted
            .first()
            .map_or(self.alike[vertex as usize], |image| self.graph.neighbourhood(image));
        for candidate in ((self.alike[vertex as usize] & near) - used).iter() {
            self.trials += 1;
            if self.trials > MOST_TRIALS {
                return None;
            }
            if self.graph.neighbourhood(candidate) & used == wanted {
                self.image[vertex as usize] = candidate;
                self.extend(place + 1, used | Vertices::of(candidate))?;
            }
        }
        Some(())
    }
}
