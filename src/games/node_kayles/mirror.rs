//! The second player's oldest strategy: to answer each move with its mirror image.

use super::set::Set;

/// An automorphism that is its own inverse.
pub(super) struct Mirror<const WORDS: usize> {
    image: Vec<u32>,
    /// The vertices whose move takes their own image.
    spoilers: Set<WORDS>,
}

impl<const WORDS: usize> Mirror<WORDS> {
    /// `None` if the automorphism is not its own inverse.
    pub fn new(image: &[u32], rows: &[Set<WORDS>]) -> Option<Self> {
        let vertices = || (0..).zip(image);
        let spoilers = vertices().filter(|&(vertex, &to)| rows[to as usize].contains(vertex));
        vertices().all(|(vertex, &to)| image[to as usize] == vertex).then(|| Self {
            image: image.to_vec(),
            spoilers: spoilers.map(|(vertex, _)| vertex).collect(),
        })
    }

    /// If so, the set has the value 0: a move and its image leave a set of which this holds again.
    #[inline]
    pub fn answers_every_move(&self, set: Set<WORDS>) -> bool {
        (set & self.spoilers).is_empty()
            && set.iter().all(|vertex| set.contains(self.image[vertex as usize]))
    }
}

#[cfg(test)]
mod tests {
    use hashbrown::HashMap;

    use super::{
        super::{Graph, small::tests::plain_value, symmetry::automorphisms},
        *,
    };

    #[test]
    fn every_set_that_a_mirror_answers_is_lost() {
        for name in ["grid:3x4", "queens:4", "cycle:12", "petersen:6,2"] {
            let graph: Graph = name.parse().unwrap();
            let images = automorphisms(&graph, 256).unwrap();
            let mirrors =
                Vec::from_iter(images.iter().filter_map(|image| Mirror::new(image, &graph.rows)));
            let sets = (1..1 << graph.rows.len()).map(|word| Set([word, 0, 0, 0]));
            let answered = Vec::from_iter(
                sets.filter(|&set| mirrors.iter().any(|mirror| mirror.answers_every_move(set))),
            );
            assert!(!answered.is_empty(), "{name}");
            let mut known = HashMap::new();
            assert!(
                answered.into_iter().all(|set| plain_value(set, &graph.rows, &mut known) == 0),
                "{name}"
            );
        }
    }
}
