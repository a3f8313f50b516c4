// Sym (Winning Ways, chapter 14). Turn any symmetric arrangement of coins whose rightmost goes from heads to tails.
// Position n is one head after n tails.

fn options(n) {
    let moves = [sum([])];
    for first in 0..n {
        let inner = (n - first) / 2;
        for chosen in 0..1 << inner {
            let heads = [first];
            for step in 1..=inner {
                if (chosen >> (step - 1)).is_even() { continue; }
                heads.push(first + step);
                if first + step != n - step { heads.push(n - step); }
            }
            moves.push(sum(heads));
        }
    }
    moves
}
