//! A graph of a few vertices, searched with no table of positions. Where moves take many vertices, most of the search of a
//! large graph is in such ones, and they are quicker to solve again than to look up.

use super::{
    set::Set,
    tiny::{self, Table, TinyGraph},
};
use crate::{
    games::{bits, has_bit},
    support::isa::Isa,
};

const MOST_VERTICES: u32 = 44;

const ROOM: usize = u64::BITS as usize;

/// A set of its vertices is a `u64`.
pub(super) struct SmallGraph {
    /// For each vertex, itself and its neighbours.
    rows: [u64; ROOM],
    vertices: u64,
    table: Table,
    isa: Isa,
}

/// The moves from a set, by how many vertices they leave.
struct Moves {
    leaving: [u64; MOST_VERTICES as usize],
    /// The counts that some move leaves.
    orders: u64,
}

/// The size up to which the sets that play leads to are quick to solve, or 0. A few of them are tried.
pub(super) fn quick_order<const WORDS: usize>(whole: Set<WORDS>, rows: &[Set<WORDS>]) -> u32 {
    const ORDERS: [u32; 2] = [MOST_VERTICES, 32];
    const TRIALS: usize = 16;
    const STEPS_OF_A_TRIAL: u32 = 4000;
    // Any large prime spreads the moves over the graph.
    const STRIDE: usize = 7919;
    let is_quick = |order: u32, trial: usize| {
        let mut left = whole;
        while left.len() > order {
            let vertex = left.iter().nth(trial * STRIDE % left.len() as usize).unwrap_or_default();
            left = left - rows[vertex as usize];
        }
        SmallGraph::on(Isa::best(), left, rows).has_value(1, STEPS_OF_A_TRIAL).is_some()
    };
    let suits =
        |&order: &u32| whole.len() > 2 * order && (1..=TRIALS).all(|trial| is_quick(order, trial));
    ORDERS.into_iter().find(suits).unwrap_or(0)
}

/// The members of `set` that are in `part`, by their numbers in `set`.
#[inline(always)]
fn renumbered<const WORDS: usize>(isa: Isa, part: Set<WORDS>, set: Set<WORDS>) -> u64 {
    let (part, set) = (part.words(), set.words());
    let mut numbers = 0;
    for word in (0..WORDS).rev() {
        numbers = numbers << set[word].count_ones() | isa.extract(part[word], set[word]);
    }
    numbers
}

impl SmallGraph {
    /// The part of a graph that lies on a set of at most [`MOST_VERTICES`].
    pub fn on<const WORDS: usize>(isa: Isa, set: Set<WORDS>, rows: &[Set<WORDS>]) -> Self {
        let mut graph = Self { rows: [0; ROOM], vertices: 0, table: Table::shared(), isa };
        isa.run_on_bits(
            #[inline(always)]
            |isa| {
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
        self.search(self.vertices, value, &mut budget, &mut 0)
    }

    #[inline(always)]
    fn row(&self, vertex: u32) -> u64 {
        self.rows[vertex as usize % ROOM]
    }

    /// For a set of so many vertices, which is no more than a [`TinyGraph`] has.
    #[inline(always)]
    fn tiny_has_value(
        &self,
        isa: Isa,
        set: u64,
        order: u32,
        value: u32,
        budget: &mut u32,
    ) -> Option<bool> {
        let verdict = if order <= tiny::MOST_IN_TABLE {
            self.table.get(self.code(isa, set)).map(|known| known == value)
        } else {
            TinyGraph::on(isa, self.table, set, &self.rows).has_value(value)
        };
        match verdict {
            None => Some(self.tiny_value(set, budget)? == value),
            known => known,
        }
    }

    fn search(&self, set: u64, value: u32, budget: &mut u32, replies: &mut u64) -> Option<bool> {
        self.isa.run_on_bits(
            #[inline(always)]
            |isa| self.is_mex(isa, set, value, budget, replies),
        )
    }

    /// Whether no option has the value, and some option has each smaller one. A move that leaves the value joins `replies`.
    #[inline(always)]
    fn is_mex(
        &self,
        isa: Isa,
        set: u64,
        value: u32,
        budget: &mut u32,
        replies: &mut u64,
    ) -> Option<bool> {
        *budget = budget.checked_sub(1)?;
        let mut moves = Moves { leaving: [0; MOST_VERTICES as usize], orders: 0 };
        for vertex in bits(set) {
            let order = (set & !self.row(vertex)).count_ones();
            moves.leaving[order as usize] |= 1 << vertex;
            moves.orders |= 1 << order;
        }
        if let Some(vertex) = self.move_to(isa, set, &moves, value, budget)? {
            *replies |= 1 << vertex;
            return Some(false);
        }
        for smaller in (0..value).rev() {
            if self.move_to(isa, set, &moves, smaller, budget)?.is_none() {
                return Some(false);
            }
        }
        Some(true)
    }

    /// A move that leaves the value, if there is one. Those that leave the fewest vertices are tried first.
    #[inline(always)]
    fn move_to(
        &self,
        isa: Isa,
        set: u64,
        moves: &Moves,
        value: u32,
        budget: &mut u32,
    ) -> Option<Option<u32>> {
        // Two moves can be made in either order. So a reply that refutes a move is itself refuted by that move.
        let mut refuted = 0;
        for order in bits(moves.orders) {
            for vertex in bits(moves.leaving[order as usize]) {
                let left = set & !self.row(vertex);
                let has_value = if order <= tiny::MOST_VERTICES {
                    self.tiny_has_value(isa, left, order, value, budget)?
                } else {
                    !has_bit(refuted, vertex) && self.search(left, value, budget, &mut refuted)?
                };
                if has_value {
                    return Some(Some(vertex));
                }
            }
        }
        Some(None)
    }

    #[cold]
    fn tiny_value(&self, set: u64, budget: &mut u32) -> Option<u32> {
        TinyGraph::on(self.isa, self.table, set, &self.rows).value(budget)
    }

    /// The place of a set in the [`Table`].
    #[inline(always)]
    fn code(&self, isa: Isa, set: u64) -> u64 {
        let (mut code, mut later) = (u64::from(set != 0), set);
        // A fixed count of rounds spares the processor a guess. Those past the last vertex add nothing.
        for _ in 1..tiny::MOST_IN_TABLE {
            let row = self.row(later.trailing_zeros());
            later &= later.wrapping_sub(1);
            code = code << later.count_ones() | isa.extract(row, later);
        }
        code
    }
}

#[cfg(test)]
pub(super) mod tests {
    use hashbrown::HashMap;
    use rand::{RngExt, SeedableRng};

    use super::*;

    pub(in crate::games::node_kayles) fn plain_value<const WORDS: usize>(
        set: Set<WORDS>,
        rows: &[Set<WORDS>],
        known: &mut HashMap<Set<WORDS>, u32>,
    ) -> u32 {
        if let Some(&value) = known.get(&set) {
            return value;
        }
        let options = Vec::from_iter(
            set.iter().map(|vertex| plain_value(set - rows[vertex as usize], rows, known)),
        );
        let value = (0..).find(|value| !options.contains(value)).unwrap();
        known.insert(set, value);
        value
    }

    #[test]
    fn a_small_graph_has_just_the_value_of_the_definition() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        for round in 0..400 {
            let order = round % (MOST_VERTICES + 1);
            let density = rng.random_range(f64::from(order) / 80.0..0.9);
            let mut rows = Vec::from_iter((0..128).map(Set::<2>::of));
            for (a, b) in (0..128).flat_map(|b| (0..b).map(move |a| (a, b))) {
                if rng.random_bool(density) {
                    rows[a as usize] = rows[a as usize] | Set::of(b);
                    rows[b as usize] = rows[b as usize] | Set::of(a);
                }
            }
            let set: Set<2> = (0..order).map(|pair| 2 * pair + rng.random_range(0..2)).collect();
            let expected = plain_value(set, &rows, &mut HashMap::new());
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
        assert_eq!(quick_order((0..100).collect(), &lone_vertices), 0);
        assert_eq!(
            SmallGraph::on(Isa::best(), (0..32).collect(), &lone_vertices).has_value(0, 1000),
            None
        );
    }
}
