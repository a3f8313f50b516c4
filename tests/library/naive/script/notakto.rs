//! Notakto. Square `3 * row + column` is that bit of the board.

pub fn options(&board: &usize) -> Vec<Vec<usize>> {
    let has = |row: usize, column: usize| board >> (3 * row + column) & 1 == 1;
    let is_line = |square: &dyn Fn(usize) -> bool| (0..3).all(square);
    let is_dead = (0..3)
        .any(|at| is_line(&|column| has(at, column)) || is_line(&|row| has(row, at)))
        || is_line(&|step| has(step, step))
        || is_line(&|step| has(step, 2 - step));
    let free = (0..9).filter(|square| !is_dead && !has(square / 3, square % 3));
    free.map(|square| vec![board + (1 << square)]).collect()
}
