// Cutcake: Left cuts a cake between two columns, and Right between two rows.

fn left(cake) {
    let cuts = [];
    for cut in 1..cake[1] {
        cuts.push(sum([[cake[0], cut], [cake[0], cake[1] - cut]]));
    }
    cuts
}

fn right(cake) {
    let cuts = [];
    for cut in 1..cake[0] {
        cuts.push(sum([[cut, cake[1]], [cake[0] - cut, cake[1]]]));
    }
    cuts
}
