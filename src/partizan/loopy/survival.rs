//! The order of loopy games in which draws go to Left (Siegel, *Combinatorial Game Theory*, VI.4).
//!
//! G ≥ H if Left, moving second, *survives* G - H: she is never left without a move, and endless play does not stay in -H.

use super::graph::Graph;
use crate::{
    partizan::Side,
    support::{Limits, Result, meter::Meter},
};

const AS_FIRST: u8 = 1;
const AS_SECOND: u8 = 2;

/// For each vertex g of one graph and h of another, whether Left survives g - h.
pub(super) struct Survival {
    cells: Vec<u8>,
    width: usize,
}

/// The graph of the games that are subtracted.
struct Columns<'a> {
    graph: &'a Graph,
    sources: Graph,
}

impl Survival {
    /// Moves in g may go on for ever, so the rows start full, and are lowered until they agree with each other.
    pub fn of(rows: &Graph, columns: &Graph, limits: &Limits) -> Result<Self> {
        let (width, meter) = (columns.order(), Meter::every(1 << 16, limits));
        meter.reserve(rows.order() * width)?;
        let mut table = Self { cells: vec![AS_FIRST | AS_SECOND; rows.order() * width], width };
        let columns = Columns { graph: columns, sources: columns.reversed() };
        let (sources, mut is_stale) = (rows.reversed(), vec![true; rows.order()]);
        for component in rows.components() {
            while component.iter().any(|&g| is_stale[g]) {
                for &g in component.iter().rev() {
                    if std::mem::take(&mut is_stale[g]) && table.lower(g, rows, &columns, &meter)? {
                        for &source in sources.0[g].0.iter().flatten() {
                            is_stale[source] = true;
                        }
                    }
                }
            }
        }
        Ok(table)
    }

    pub fn as_first(&self, g: usize, h: usize) -> bool {
        self.row(g)[h] & AS_FIRST != 0
    }

    /// Whether g ≥ h.
    pub fn as_second(&self, g: usize, h: usize) -> bool {
        self.row(g)[h] & AS_SECOND != 0
    }

    fn row(&self, g: usize) -> &[u8] {
        &self.cells[g * self.width..][..self.width]
    }

    /// Finds a row anew from those of its options, and says whether it has changed.
    fn lower(&mut self, g: usize, rows: &Graph, columns: &Columns, meter: &Meter) -> Result<bool> {
        meter.spend(self.width)?;
        // What holds as far as the moves in g go.
        let mut by_moves_in_g = vec![AS_SECOND; self.width];
        for &option in rows.options(g, Side::Left) {
            for (cell, after) in by_moves_in_g.iter_mut().zip(self.row(option)) {
                *cell |= if after & AS_SECOND != 0 { AS_FIRST } else { 0 };
            }
        }
        for &option in rows.options(g, Side::Right) {
            for (cell, after) in by_moves_in_g.iter_mut().zip(self.row(option)) {
                *cell &= if after & AS_FIRST != 0 { u8::MAX } else { AS_FIRST };
            }
        }
        let row = columns.row(&by_moves_in_g);
        let has_changed = row != self.row(g);
        self.cells[g * self.width..][..self.width].copy_from_slice(&row);
        Ok(has_changed)
    }
}

impl Columns<'_> {
    /// Moves in -h must come to an end, so a row starts empty, and is filled backwards.
    fn row(&self, by_moves_in_g: &[u8]) -> Vec<u8> {
        let mut row = vec![0; by_moves_in_g.len()];
        // Right's moves in -h that Left is not yet known to survive.
        let mut threats = Vec::from_iter(self.graph.0.iter().map(|each| each[Side::Left].len()));
        let mut found = Vec::new();
        for (h, cell) in by_moves_in_g.iter().enumerate() {
            found.extend((cell & AS_FIRST != 0).then_some((h, AS_FIRST)));
            found.extend((cell & AS_SECOND != 0 && threats[h] == 0).then_some((h, AS_SECOND)));
        }
        while let Some((h, turn)) = found.pop() {
            if row[h] & turn != 0 {
                continue;
            }
            row[h] |= turn;
            if turn == AS_SECOND {
                let sources = self.sources.options(h, Side::Right);
                found.extend(sources.iter().map(|&source| (source, AS_FIRST)));
                continue;
            }
            for &source in self.sources.options(h, Side::Left) {
                threats[source] -= 1;
                if threats[source] == 0 && by_moves_in_g[source] & AS_SECOND != 0 {
                    found.push((source, AS_SECOND));
                }
            }
        }
        row
    }
}
