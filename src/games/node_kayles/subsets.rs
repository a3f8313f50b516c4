//! Node Kayles in normal play, as a game on the sets of vertices of one graph.

use std::array;

use super::{
    Graph, Named,
    mirror::Mirror,
    named::Steps,
    set::{Set, components},
    small::{self, SmallGraph},
    symmetry::automorphisms,
};
use crate::{
    engine::{Code, Model, Options, Remodelled, Ruleset, Strategy},
    games::has_bit,
    nimber::Nimber,
    support::{Result, isa::Isa},
};

/// Graphs up to this order share one table, and do not repay a model each.
const SMALL_ORDER: u32 = 12;

/// A graph with more automorphisms does better with the search that renumbers each component.
const MOST_SYMMETRIES: usize = 256;

/// A small set that takes more is left to the search, which has a memo and heeds the limits.
const STEPS_OF_A_SMALL_GRAPH: u32 = 20_000;

/// The work of a [`SmallGraph`] more than doubles with each larger value.
const LARGEST_SMALL_VALUE: u64 = 2;

/// So many symmetries are applied side by side.
const BATCH: usize = 4;

struct Subsets<const WORDS: usize> {
    /// For each vertex, itself and its neighbours.
    rows: Vec<Set<WORDS>>,
    /// For each batch of symmetries.
    images: Vec<Images<WORDS>>,
    mirrors: Vec<Mirror<WORDS>>,
    /// If the graph is a grid, in which a set can also slide.
    grid: Option<Grid<WORDS>>,
    lone_vertex: Set<WORDS>,
    /// A set of at most so many vertices is solved as a [`SmallGraph`], and so needs no least image.
    small_order: u32,
    isa: Isa,
}

/// For each four vertices, and each subset of them: its images under a batch of symmetries.
type Images<const WORDS: usize> = Vec<[Set<WORDS>; BATCH]>;

struct Grid<const WORDS: usize> {
    columns: Vec<Set<WORDS>>,
}

pub(super) fn model(graph: &Graph) -> Option<Remodelled<Graph>> {
    if graph.vertices().len() <= SMALL_ORDER {
        return None;
    }
    let family = graph.family();
    let whole = family.map_or_else(|| Some(graph.clone()), |named| named.graph().ok())?;
    let symmetries = automorphisms(&whole, MOST_SYMMETRIES)?;
    Some(match whole.rows.len().div_ceil(64) {
        1 => Remodelled::new(Subsets::<1>::new(&whole, &symmetries, family)),
        2 => Remodelled::new(Subsets::<2>::new(&whole, &symmetries, family)),
        _ => Remodelled::new(Subsets::<4>::new(&whole, &symmetries, family)),
    })
}

impl<const WORDS: usize> Subsets<WORDS> {
    fn new(whole: &Graph, automorphisms: &[Vec<u32>], family: Option<Named>) -> Self {
        let order = whole.rows.len();
        let batches = automorphisms.chunks(BATCH).filter(|_| automorphisms.len() > 1);
        let grid = match family {
            Some(Named::Board { steps: Steps::Grid, columns, .. }) => {
                Some(Grid::new(order as u32, columns as u32))
            }
            Some(Named::Path(_)) => Some(Grid::new(order as u32, 1)),
            _ => None,
        };
        let rows = Vec::from_iter(whole.rows.iter().map(|row| row.resized()));
        Self {
            mirrors: automorphisms.iter().filter_map(|image| Mirror::new(image, &rows)).collect(),
            small_order: small::quick_order(whole.vertices().resized(), &rows),
            rows,
            images: batches.map(images).collect(),
            grid,
            lone_vertex: whole.vertices().iter().take(1).collect(),
            isa: Isa::best(),
        }
    }

    /// The least image of a set.
    #[inline]
    fn canonical(&self, set: Set<WORDS>) -> Set<WORDS> {
        let slid = |set| self.grid.as_ref().map_or(set, |grid| grid.slid(set));
        let mut least = slid(set);
        for table in &self.images {
            let mut images = [Set::EMPTY; BATCH];
            for (four, subset) in set.by_fours() {
                let pieces = &table[16 * four + subset];
                images = array::from_fn(|symmetry| images[symmetry] | pieces[symmetry]);
            }
            least = images.into_iter().map(slid).fold(least, Set::min);
        }
        least
    }
}

fn images<const WORDS: usize>(batch: &[Vec<u32>]) -> Images<WORDS> {
    let order = batch[0].len();
    let of_subset = |index: usize| {
        let first = index / 16 * 4;
        let members =
            (first..order.min(first + 4)).filter(|vertex| has_bit(index, (vertex - first) as u32));
        array::from_fn(|symmetry| {
            members.clone().map(|vertex| batch[symmetry % batch.len()][vertex]).collect()
        })
    };
    (0..order.div_ceil(4) * 16).map(of_subset).collect()
}

impl<const WORDS: usize> Grid<WORDS> {
    fn new(order: u32, width: u32) -> Self {
        let column = |first| (first..order).step_by(width as usize).collect();
        Self { columns: (0..width).map(column).collect() }
    }

    /// To the top left.
    #[inline]
    fn slid(&self, set: Set<WORDS>) -> Set<WORDS> {
        let width = self.columns.len() as u32;
        let top = set.first().unwrap_or(0) / width;
        let left = self.columns.iter().position(|&column| !(set & column).is_empty());
        set.lowered(top * width + left.unwrap_or(0) as u32)
    }
}

impl<const WORDS: usize> Ruleset for Subsets<WORDS> {
    type Position = Set<WORDS>;

    #[inline]
    fn options(&self, &left: &Set<WORDS>, options: &mut Options<Set<WORDS>>) -> Result<()> {
        options.push_each(left.iter().map(|vertex| left - self.rows[vertex as usize]))
    }

    #[inline]
    fn known_value(&self, &set: &Set<WORDS>) -> Option<Nimber> {
        (set == self.lone_vertex).then_some(Nimber::new(1))
    }

    #[inline]
    fn has_value(&self, &set: &Set<WORDS>, value: u64) -> Option<bool> {
        let is_quick = value <= LARGEST_SMALL_VALUE && set.len() <= self.small_order;
        if is_quick {
            let graph = SmallGraph::on(self.isa, set, &self.rows);
            return graph.has_value(value as u32, STEPS_OF_A_SMALL_GRAPH);
        }
        self.mirrors.iter().any(|mirror| mirror.answers_every_move(set)).then_some(value == 0)
    }

    #[inline]
    fn components(&self, left: Set<WORDS>, parts: &mut Vec<Set<WORDS>>) {
        // One vertex, or two neighbours, has the value 1.
        let mut has_odd_ones = false;
        for component in components(&self.rows, left) {
            match component.len() {
                ..=2 => has_odd_ones ^= true,
                order if order <= self.small_order => parts.push(component),
                _ => parts.push(self.canonical(component)),
            }
        }
        parts.extend(has_odd_ones.then_some(self.lone_vertex));
    }

    #[inline]
    fn size(&self, set: &Set<WORDS>) -> Option<u32> {
        Some(set.len())
    }

    fn strategy() -> Strategy<Self> {
        Strategy::PRUNED
    }
}

impl<const WORDS: usize> Model<Graph> for Subsets<WORDS> {
    fn embed(&self, graph: &Graph) -> Option<Set<WORDS>> {
        let left = graph.vertices();
        let has_same_edges = |vertex: u32| {
            let row = self.rows.get(vertex as usize);
            row.is_some_and(|row| row.resized() & left == graph.neighbourhood(vertex))
        };
        (graph.rows.len() == self.rows.len() && left.iter().all(has_same_edges))
            .then(|| left.resized())
    }

    fn encode(&self, &root: &Set<WORDS>, &set: &Set<WORDS>) -> Option<Code> {
        (set - root).is_empty().then(|| set.resized().words())
    }

    fn decode(&self, root: &Set<WORDS>, code: Code) -> Option<Set<WORDS>> {
        let set = Set(code);
        (set - root.resized()).is_empty().then(|| set.resized())
    }
}
