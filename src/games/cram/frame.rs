//! Boards that fit one word, where each step of the search is a few instructions.

use std::sync::{LazyLock, OnceLock};

use super::dominoes;

/// Only at this width is a board also compared with its transpose.
pub(super) const WIDEST: u32 = 8;

/// One way to lay out squares as the bits of a word: row by row, so many to a row.
pub(super) struct Frame {
    width: u32,
    /// The squares that are not in the first column.
    inner: u64,
    /// For each column of the left half: its squares, and how far away their mirror images are.
    mirror: [(u64, u32); 4],
    /// Shifts that, one after another, bring every row onto the first.
    folds: [u32; 5],
    row_start: [u8; 64],
    /// By the last square of a rectangle at the top left.
    dominoes: [OnceLock<Vec<u64>>; 64],
}

/// A connected set of squares, pushed to the top left.
pub(super) struct Region {
    /// The least of its images under reflection and rotation.
    pub squares: u64,
    pub has_mirror_strategy: bool,
}

impl Frame {
    /// For a width from 2 to 8.
    pub fn of(width: u32) -> &'static Self {
        static FRAMES: LazyLock<Vec<Frame>> =
            LazyLock::new(|| (2..=WIDEST).map(Frame::new).collect());
        &FRAMES[width as usize - 2]
    }

    fn new(width: u32) -> Self {
        let first_column: u64 = (0..64).step_by(width as usize).map(|square| 1 << square).sum();
        let pair = |column: u32| match column < width / 2 {
            true => (first_column << column, width - 1 - 2 * column),
            false => (0, 0),
        };
        Self {
            width,
            inner: !first_column,
            mirror: [0, 1, 2, 3].map(pair),
            folds: [16, 8, 4, 2, 1].map(|rows| if rows * width < 64 { rows * width } else { 0 }),
            row_start: std::array::from_fn(|square| (square - square % width as usize) as u8),
            dominoes: [const { OnceLock::new() }; 64],
        }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    /// The squares that have a square of the set to their right, left, below and above.
    #[inline(always)]
    fn beside(&self, squares: u64) -> [u64; 4] {
        [
            (squares & self.inner) >> 1,
            squares << 1 & self.inner,
            squares >> self.width,
            squares << self.width,
        ]
    }

    #[inline(always)]
    fn neighbours(&self, squares: u64) -> u64 {
        self.beside(squares).into_iter().fold(0, |all, some| all | some)
    }

    /// The columns that have a square, as bits.
    #[inline(always)]
    fn columns(&self, squares: u64) -> u64 {
        self.folds.iter().fold(squares, |rows, shift| rows | rows >> shift)
            & ((1 << self.width) - 1)
    }

    /// The bottom right corner of the least rectangle at the top left that holds some squares.
    #[inline(always)]
    fn corner(&self, squares: u64) -> u32 {
        u32::from(self.row_start[(squares | 1).ilog2() as usize])
            + (self.columns(squares) | 1).ilog2()
    }

    /// At least the dominoes that fit, the most promising first.
    #[inline]
    pub fn dominoes(&self, free: u64) -> &[u64] {
        let corner = self.corner(free);
        self.dominoes[corner as usize].get_or_init(|| {
            let all =
                dominoes::in_order(corner / self.width + 1, corner % self.width + 1, self.width);
            all.into_iter().map(|domino| domino as u64).collect()
        })
    }

    /// Shows `visit` independent regions whose sum has the same game tree as the board.
    #[inline(always)]
    pub fn regions(&self, free: u64, mut visit: impl FnMut(u64)) {
        let mut free = self.without_spare_squares(free);
        let linked_to_right = free & self.beside(free)[0] & !self.needless_links(free);
        let grow = |region: u64| {
            let sideways = (region & linked_to_right) << 1 | region >> 1 & linked_to_right;
            region | sideways | region >> self.width | region << self.width
        };
        while free != 0 {
            let mut region = free & free.wrapping_neg();
            loop {
                // Several steps to a test, because the processor cannot predict the test.
                let before = (0..3).fold(region, |region, _| grow(region) & free);
                region = grow(before) & free;
                if region == before || region == free {
                    break;
                }
            }
            free ^= region;
            visit(region);
        }
    }

    /// A *tip* is a square with one free neighbour, its *stem*. A stem needs only one tip. And a
    /// square whose neighbours are all stems is spare: to cover it with one of them leaves the same
    /// game as to cover that one's tip instead.
    #[inline(always)]
    fn without_spare_squares(&self, free: u64) -> u64 {
        let [right, left, below, above] = self.beside(free);
        let has_two = right & left | below & above | (right | left) & (below | above);
        let [tip_right, tip_left, tip_below, tip_above] =
            self.beside(free & !has_two).map(|stems| stems & free);
        let stems = tip_right | tip_left | tip_below | tip_above;
        let tips = tip_above >> self.width
            | (tip_left & !tip_above) >> 1
            | (tip_right & !(tip_above | tip_left)) << 1
            | (tip_below & !(tip_above | tip_left | tip_right)) << self.width;
        let others = free & has_two & !stems;
        stems | tips | others & self.neighbours(others)
    }

    /// The squares whose link to the right the game does not need. If two opposite corners of a 2 by 2
    /// block have no neighbours outside it, each can serve as the tip of one of the other two, and the
    /// block falls into its two columns.
    #[inline(always)]
    fn needless_links(&self, free: u64) -> u64 {
        let [right, left, below, above] = self.beside(free);
        let top_left = free & right & below & !(left | above);
        let top_right = free & left & below & !(right | above);
        let bottom_left = free & right & above & !(left | below);
        let bottom_right = free & left & above & !(right | below);
        let blocks = top_left & bottom_right >> (self.width + 1)
            | top_right >> 1 & bottom_left >> self.width;
        blocks | blocks << self.width
    }

    #[inline(always)]
    pub fn canonical(&self, squares: u64) -> Region {
        let upright = self.least_upright(squares);
        if self.width < WIDEST {
            return upright;
        }
        let least = upright.squares.min(self.least_upright(transposed(squares)).squares);
        Region { squares: least, ..upright }
    }

    #[inline(always)]
    fn least_upright(&self, squares: u64) -> Region {
        let columns = self.columns(squares);
        let top = u32::from(self.row_start[squares.trailing_zeros() as usize % 64]);
        let bottom = u32::from(self.row_start[(squares | 1).ilog2() as usize]);
        let left = columns.trailing_zeros();
        let right = (columns | 1).ilog2();
        let corner = bottom + right - top - left;
        let half_turn = |squares: u64| squares.reverse_bits() >> (63 - corner);

        let plain = squares >> (top + left);
        let swap_columns = |image: u64, &(column, distance): &(u64, u32)| {
            let differing = (squares ^ squares >> distance) & column;
            image ^ differing ^ differing << distance
        };
        let mirrored =
            self.mirror.iter().fold(squares, swap_columns) >> (top + self.width - 1 - right);
        let turned = half_turn(plain);
        Region {
            squares: plain.min(turned).min(mirrored).min(half_turn(mirrored)),
            has_mirror_strategy: plain == turned
                && has_no_centre(
                    plain.into(),
                    corner / self.width,
                    corner % self.width,
                    self.width,
                ),
        }
    }
}

/// Whether no domino meets its own image, on a board that a half turn maps to itself. The second
/// player then wins, by answering each domino with its image.
pub(super) fn has_no_centre(free: u128, last_row: u32, last_column: u32, width: u32) -> bool {
    last_row % 2 == 1 && last_column % 2 == 1
        || free >> (last_row / 2 * width + last_column / 2) & 1 == 0
}

/// Of an 8 by 8 board. It swaps the off-diagonal blocks of side 1, then 2, then 4.
#[inline(always)]
fn transposed(free: u64) -> u64 {
    let blocks =
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)];
    blocks.into_iter().fold(free, |free, (distance, upper_right)| {
        let differing = (free ^ free >> distance) & upper_right;
        free ^ differing ^ differing << distance
    })
}
