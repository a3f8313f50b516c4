//! The places for a domino, in the order in which the search should try them.

/// Dominoes near a centre line tend to cut the board in two, and a sum is far easier than one large
/// region.
#[derive(Clone, Copy)]
pub(super) enum Nearest {
    EitherLine,
    /// For a long board, on which a cut the other way is out of reach.
    MiddleRow,
}

/// The dominoes of a rectangle at the top left of a board.
pub(super) fn in_order(rows: u32, columns: u32, width: u32, first: Nearest) -> Vec<u128> {
    let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let all = squares.flat_map(|(row, column)| {
        [(0, 1), (1, 0)].map(|(down, across)| (row, column, down, across))
    });
    let mut dominoes: Vec<_> = all
        .filter(|&(row, column, down, across)| row + down < rows && column + across < columns)
        .collect();
    dominoes.sort_by_key(|&(row, column, down, across)| {
        let y = (2 * row + down).abs_diff(rows - 1);
        let x = (2 * column + across).abs_diff(columns - 1);
        match first {
            Nearest::EitherLine => (x.min(y), x * x + y * y, down),
            Nearest::MiddleRow => (y, x, down),
        }
    });
    dominoes
        .into_iter()
        .map(|(row, column, down, across)| {
            (1 | 1 << (down * width + across)) << (row * width + column)
        })
        .collect()
}
