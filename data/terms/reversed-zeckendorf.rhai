// The reversed Zeckendorf game (Batterman and others, arXiv:2309.12748). A position counts the parts 1, 2, 3, 5, 8, ...
// of a number, and starts as its Zeckendorf sum. A move splits a part into the two before it, or makes two equal parts
// of the one after them and the one two before them. So 2 becomes 1 + 1, and 1 + 3 becomes 2 + 2.

fn parse(text) {
    if text.contains(",") { return; }
    let left = parse_int(text);
    let parts = [1, 2];
    while parts[-1] + parts[-2] <= left { parts.push(parts[-1] + parts[-2]); }
    let counts = [];
    parts.reverse();
    for part in parts {
        counts.insert(0, left / part);
        left %= part;
    }
    counts
}

fn moved(counts, taken, given) {
    for place in taken { counts[place] -= 1; }
    for place in given { counts[place] += 1; }
    while counts.len() > 2 && counts[-1] == 0 { counts.pop(); }
    counts
}

fn options(counts) {
    let moves = [];
    for place in 1..counts.len() {
        if counts[place] == 0 { continue; }
        moves.push(moved(counts, [place], [place - 1, max(place - 2, 0)]));
        let partner = max(place - 3, 0);
        if place >= 2 && counts[partner] > 0 {
            moves.push(moved(counts, [place, partner], [place - 1, place - 1]));
        }
    }
    moves
}
