//! A graph of a few vertices, searched with no table of positions. Where moves take many vertices, most of the search of a
//! large graph is in such ones, and they are quicker to solve again than to look up.

use std::sync::{
    LazyLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use super::set::Set;
use crate::{games::bits, support::isa::Isa};

pub(super) const MOST_VERTICES: u32 = u32::BITS;

/// Every graph on so many numbered vertices has a place in [`VALUES`].
const TINY: u32 = 7;

/// By [`SmallGraph::code`]: one more than the value, or 0 until a search needs it.
static VALUES: LazyLock<Box<[AtomicU8]>> =
    LazyLock::new(|| (0..2 << (TINY * (TINY - 1) / 2)).map(|_| AtomicU8::new(0)).collect());

/// A set of its vertices is a `u32`.
pub(super) struct SmallGraph {
    /// For each vertex, itself and its neighbours.
    rows: [u32; MOST_VERTICES as usize],
    vertices: u32,
    values: &'static [AtomicU8],
    isa: Isa,
}

/// Whether the small sets that play leads to are quick to solve. A few of them are tried.
pub(super) fn suits<const WORDS: usize>(whole: Set<WORDS>, rows: &[Set<WORDS>]) -> bool {
    const TRIALS: usize = 16;
    const STEPS_OF_A_TRIAL: u32 = 2000;
    // Any large prime spreads the moves over the graph.
    const STRIDE: usize = 7919;
    let is_quick = |trial: usize| {
        let mut left = whole;
        while left.len() > MOST_VERTICES {
            let vertex = left.iter().nth(trial * STRIDE % left.len() as usize).unwrap_or_default();
            left = left - rows[vertex as usize];
        }
        SmallGraph::on(Isa::best(), left, rows).has_value(1, STEPS_OF_A_TRIAL).is_some()
    };
    whole.len() > 2 * MOST_VERTICES && (1..=TRIALS).all(is_quick)
}

/// The members of `set` that are in `part`, by their numbers in `set`.
#[inline(always)]
fn renumbered<const WORDS: usize>(isa: Isa, part: Set<WORDS>, set: Set<WORDS>) -> u32 {
    let (part, set) = (part.words(), set.words());
    let mut numbers = 0;
    for word in (0..WORDS).rev() {
        numbers = numbers << set[word].count_ones() | isa.extract(part[word], set[word]);
    }
    numbers as u32
}

impl SmallGraph {
    /// The part of a graph that lies on a set of at most [`MOST_VERTICES`].
    pub fn on<const WORDS: usize>(isa: Isa, set: Set<WORDS>, rows: &[Set<WORDS>]) -> Self {
        let mut graph =
            Self { rows: [0; MOST_VERTICES as usize], vertices: 0, values: &VALUES, isa };
        isa.run(
            #[inline(always)]
            || {
                let mut number = 0;
                for (word, members) in set.words().into_iter().enumerate() {
                    for place in bits(members) {
                        graph.rows[number] = renumbered(isa, rows[64 * word + place as usize], set);
                        number += 1;
                    }
                }
                graph.vertices = renumbered(isa, set, set);
            },
        );
        graph
    }

    /// `None` if that takes more steps than the budget.
    pub fn has_value(&self, value: u32, mut budget: u32) -> Option<bool> {
        Some(!self.is_won(self.vertices, self.vertices.count_ones(), value, &mut budget)?)
    }

    #[inline(always)]
    fn row(&self, vertex: u32) -> u32 {
        self.rows[(vertex % MOST_VERTICES) as usize]
    }

    /// Whether the first player wins a set of so many vertices beside a Nim heap.
    #[inline(always)]
    fn is_won(&self, set: u32, order: u32, heap: u32, budget: &mut u32) -> Option<bool> {
        if order <= TINY {
            Some(self.tiny_value(set) != heap)
        } else {
            self.has_winning_move(set, heap, budget)
        }
    }

    fn has_winning_move(&self, set: u32, heap: u32, budget: &mut u32) -> Option<bool> {
        self.isa.run(
            #[inline(always)]
            || self.try_moves(set, heap, budget),
        )
    }

    /// The moves that leave the fewest vertices come first.
    #[inline(always)]
    fn try_moves(&self, set: u32, heap: u32, budget: &mut u32) -> Option<bool> {
        *budget = budget.checked_sub(1)?;
        let (mut moves_leaving, mut orders) = ([0u32; MOST_VERTICES as usize], 0u32);
        for vertex in bits(set) {
            let left = (set & !self.row(vertex)).count_ones() % MOST_VERTICES;
            moves_leaving[left as usize] |= 1 << vertex;
            orders |= 1 << left;
        }
        for left in bits(orders) {
            for vertex in bits(moves_leaving[left as usize]) {
                if !self.is_won(set & !self.row(vertex), left, heap, budget)? {
                    return Some(true);
                }
            }
        }
        for smaller in 0..heap {
            if !self.has_winning_move(set, smaller, budget)? {
                return Some(true);
            }
        }
        Some(false)
    }

    #[inline(always)]
    fn tiny_value(&self, set: u32) -> u32 {
        let place = &self.values[self.code(set)];
        match place.load(Relaxed) {
            0 => self.find_tiny_value(set, place),
            known => u32::from(known - 1),
        }
    }

    #[cold]
    fn find_tiny_value(&self, set: u32, place: &AtomicU8) -> u32 {
        let values = bits(set)
            .fold(0u32, |values, vertex| values | 1 << self.tiny_value(set & !self.row(vertex)));
        place.store(values.trailing_ones() as u8 + 1, Relaxed);
        values.trailing_ones()
    }

    /// A 1, and then a bit for each pair of vertices. With no vertex, it is 0.
    #[inline(always)]
    fn code(&self, set: u32) -> usize {
        let (mut code, mut later) = (u32::from(set != 0), set);
        // A fixed count of rounds spares the processor a guess. Those past the last vertex add nothing.
        for _ in 1..TINY {
            let row = self.row(later.trailing_zeros());
            later &= later.wrapping_sub(1);
            code = code << later.count_ones() | self.isa.extract(row.into(), later.into()) as u32;
        }
        code as usize
    }
}

#[cfg(test)]
mod tests {
    use hashbrown::HashMap;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn plain_value(set: u64, rows: &[Set<1>], known: &mut HashMap<u64, u32>) -> u32 {
        if let Some(&value) = known.get(&set) {
            return value;
        }
        let options = Vec::from_iter(
            bits(set)
                .map(|vertex| plain_value(set & !rows[vertex as usize].words()[0], rows, known)),
        );
        let value = (0..).find(|value| !options.contains(value)).unwrap();
        known.insert(set, value);
        value
    }

    #[test]
    fn a_small_graph_has_just_the_value_of_the_definition() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        for round in 0..400 {
            let (order, density) =
                (round % 33, if round % 33 < 12 { rng.random_range(0.1..0.9) } else { 0.4 });
            let mut rows = Vec::from_iter((0..64).map(Set::<1>::of));
            for (a, b) in (0..64).flat_map(|b| (0..b).map(move |a| (a, b))) {
                if rng.random_bool(density) {
                    rows[a as usize] = rows[a as usize] | Set::of(b);
                    rows[b as usize] = rows[b as usize] | Set::of(a);
                }
            }
            let set: Set<1> = (0..order).map(|pair| 2 * pair + rng.random_range(0..2)).collect();
            let expected = plain_value(set.words()[0], &rows, &mut HashMap::new());
            for value in 0..3 {
                for isa in Isa::available() {
                    let verdict = SmallGraph::on(isa, set, &rows).has_value(value, u32::MAX);
                    assert_eq!(verdict, Some(value == expected), "{isa:?}");
                }
            }
        }
    }

    #[test]
    fn a_graph_with_long_play_is_left_to_the_search() {
        let lone_vertices = Vec::from_iter((0..100).map(Set::<2>::of));
        assert!(!suits((0..100).collect(), &lone_vertices));
        assert_eq!(
            SmallGraph::on(Isa::best(), (0..32).collect(), &lone_vertices).has_value(0, 1000),
            None
        );
    }
}
