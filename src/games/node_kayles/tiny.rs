//! A graph so tiny that its edges fit in a word. One instruction then finds the part that a move leaves in a table of values.

use std::sync::{
    LazyLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use crate::{games::bits, support::isa::Isa};

pub(super) const MOST_VERTICES: u32 = 11;

/// Every graph on so many numbered vertices has a place in the [`Table`].
pub(super) const MOST_IN_TABLE: u32 = 7;

/// The codes of those graphs are less than this.
const CODES: usize = 2 << (MOST_IN_TABLE * (MOST_IN_TABLE - 1) / 2);

/// For each set of vertices, the bits of [`TinyGraph::edges`] that make its code.
static PLACES: [u64; 1 << MOST_VERTICES] = {
    let mut places = [0; 1 << MOST_VERTICES];
    let mut set = 1;
    while set < places.len() {
        let (mut vertex, mut pairs) = (0, 1);
        while vertex < MOST_VERTICES {
            pairs = with_row(pairs, vertex, if set >> vertex & 1 == 1 { set as u32 } else { 0 });
            vertex += 1;
        }
        places[set] = pairs;
        set += 1;
    }
    places
};

/// The values of graphs, by their codes. A code is a 1, and then for each vertex a bit for each later one, which tells
/// whether they are neighbours. With no vertex, it is 0.
#[derive(Clone, Copy)]
pub(super) struct Table(&'static [AtomicU8; CODES + 1]);

impl Table {
    pub fn shared() -> Self {
        static ENTRIES: LazyLock<Vec<AtomicU8>> =
            LazyLock::new(|| (0..=CODES).map(|_| AtomicU8::new(0)).collect());
        Self(ENTRIES[..].try_into().expect("it has that length"))
    }

    /// One more than the value, or 0 until a search needs it. All larger graphs share a place that stays 0.
    #[inline(always)]
    fn entry(self, code: u64) -> u32 {
        self.0[code.min(CODES as u64) as usize].load(Relaxed).into()
    }

    #[inline(always)]
    pub fn get(self, code: u64) -> Option<u32> {
        self.entry(code).checked_sub(1)
    }

    fn set(self, code: u64, value: u32) {
        if code < CODES as u64 {
            self.0[code as usize].store(value as u8 + 1, Relaxed);
        }
    }
}

pub(super) struct TinyGraph {
    /// For each vertex, itself and its neighbours. The last is repeated to the end.
    rows: [u32; MOST_VERTICES as usize],
    vertices: u32,
    /// The code, as if there were [`MOST_VERTICES`].
    edges: u64,
    table: Table,
    isa: Isa,
}

#[inline(always)]
const fn with_row(edges: u64, vertex: u32, row: u32) -> u64 {
    edges << (MOST_VERTICES - 1 - vertex) | (row >> (vertex + 1)) as u64
}

impl TinyGraph {
    /// The part of a graph that lies on a set of at most [`MOST_VERTICES`].
    #[inline(always)]
    pub fn on(isa: Isa, table: Table, set: u64, rows: &[u64; u64::BITS as usize]) -> Self {
        let vertices = (1 << set.count_ones()) - 1;
        let mut graph = Self { rows: [0; MOST_VERTICES as usize], vertices, edges: 1, table, isa };
        let (mut later, last) = (set, 1 << (set | 1).ilog2());
        // A fixed count of rounds spares the processor a guess.
        for vertex in 0..MOST_VERTICES {
            let row = rows[(later | last).trailing_zeros() as usize];
            later &= later.wrapping_sub(1);
            let row = isa.extract(row, set) as u32;
            graph.rows[vertex as usize] = row;
            graph.edges = with_row(graph.edges, vertex, row);
        }
        graph
    }

    /// `None` if the table does not know enough of the options.
    #[inline(always)]
    pub fn has_value(&self, value: u32) -> Option<bool> {
        let mut entries = 0u32;
        for row in &self.rows {
            entries |= 1 << self.table.entry(self.code(self.vertices & !row));
        }
        let (knows_all, values) = (entries & 1 == 0, entries >> 1);
        (knows_all || values >> value & 1 == 1).then_some(values.trailing_ones() == value)
    }

    /// Finds the value, and fills the table on the way. `None` if that takes more steps than the budget.
    pub fn value(&self, budget: &mut u32) -> Option<u32> {
        self.value_of(self.vertices, budget)
    }

    fn value_of(&self, set: u32, budget: &mut u32) -> Option<u32> {
        *budget = budget.checked_sub(1)?;
        let mut values = 0u32;
        for vertex in bits(set) {
            let left = set & !self.rows[vertex as usize];
            let known = self.table.get(self.code(left));
            values |= 1 << known.or_else(|| self.value_of(left, budget))?;
        }
        self.table.set(self.code(set), values.trailing_ones());
        Some(values.trailing_ones())
    }

    #[inline(always)]
    fn code(&self, set: u32) -> u64 {
        self.isa.extract(self.edges, PLACES[set as usize % PLACES.len()])
    }
}
