// Notakto: both players put crosses on a 3x3 board, which is dead once it has three in a line. It is
// played on several boards, under the misère rule. A board is a number, with a bit for each cross.
const LINES = [7, 56, 448, 73, 146, 292, 273, 84];

fn is_dead(board) {
    for line in LINES {
        if (board & line) == line { return true; }
    }
    false
}

fn options(board) {
    let moves = [];
    if is_dead(board) { return moves; }
    for square in 0..9 {
        let cross = 1 << square;
        if (board & cross) == 0 { moves.push(board | cross); }
    }
    moves
}
