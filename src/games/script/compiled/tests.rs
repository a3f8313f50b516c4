//! Compiled code against the interpreter, on seeded random programs.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    engine::Options,
    games::script::{Scripted, position::Position},
    input::Source,
    support::Limits,
};

/// In these, `I` stands for any integer, `B` a boolean, `A` an array of integers, `S` a statement,
/// and `v` and `w` for a variable that holds an integer or an array.
const INTEGERS: &[&str] = &[
    "(I + I)",
    "(I - I)",
    "(I * I)",
    "(I / 3)",
    "(I % 4)",
    "(I / I)",
    "(I ** 2)",
    "(2 ** I)",
    "(I << I)",
    "(I >> I)",
    "(I & I)",
    "(I | I)",
    "(I ^ I)",
    "(-v)",
    "min(I, I)",
    "v.max(I)",
    "abs(I)",
    "sign(I)",
    "w[0]",
    "w[-1]",
    "w[I % 2]",
    "w[w[0] % 2]",
    "grid[I % 2][0]",
    "grid[0].len()",
    "w.len",
    "len(A)",
    "w.index_of(I)",
    "(if B { I } else { I })",
    "({ let t = I; t + I })",
    "helper(I, A)",
    "down(I % 5)",
    "w.map(|k| k + v)[0]",
    "K",
    "global::K",
];
const BOOLEANS: &[&str] = &[
    "(I < I)",
    "(I <= I)",
    "(I > I)",
    "(I >= I)",
    "(I == I)",
    "(I != I)",
    "(A == A)",
    "(B != B)",
    "(!B)",
    "(B && B)",
    "(B || B || B)",
    "(I in A)",
    "(I !in A)",
    "(I in 0..v)",
    "(I in -2..=v)",
    "(A in grid)",
    "v.is_odd",
    "is_even(I)",
    "w.is_empty()",
    "w.some(|k| k > v)",
    "w.all(|k| k != 1)",
];
const ARRAYS: &[&str] = &[
    "[I, I]",
    "[I, I, I]",
    "[I]",
    "(A + A)",
    "grid[1]",
    "w.filter(|k| k % 2 == 0)",
    "w.map(|k| k * v)",
    "LIST",
    "changed(A)",
];
const STATEMENTS: &[&str] = &[
    "v = I;",
    "v += I;",
    "v -= I;",
    "v *= I;",
    "v ^= I;",
    "v %= 5;",
    "let v = I;",
    "let w = A;",
    "w = A;",
    "w[0] = I;",
    "w[-1] += I;",
    "w.push(I);",
    "w += A;",
    "w += I;",
    "w.append(A);",
    "w.sort();",
    "w.reverse();",
    "w.dedup();",
    "w.pad(I % 6, I);",
    "w.insert(I % 3, I);",
    "w.truncate(I % 4);",
    "v = w.pop();",
    "v = w.remove(I % 2);",
    "w.clear(); w.push(I);",
    "grid[0][0] = I;",
    "grid[1] = A;",
    "grid[0].push(I);",
    "{ let old = grid; grid[0][0] = I; moves += old; }",
    "moves.push(I);",
    "moves.push(A);",
    "moves.push(w); w[0] += 1;",
    "moves.push(sum([I, A]));",
    "moves += sum(A);",
    "if B { S }",
    "if B { S S } else if B { S } else { S }",
    "for v in 0..I % 4 { S S }",
    "for v in I % 3..=3 { if B { continue; } S }",
    "for (v, y) in A { S if B { break; } }",
    "for w in grid { S moves.push(w); }",
    "for v in range(I % 5, I % 7, I % 3) { S }",
    "{ let i = 0; while i < 3 { i += 1; S } }",
    "{ let i = 0; do { i += 1; S } until i > 1; }",
    "{ let i = 0; loop { i += 1; if i > 2 { break; } S } }",
    "if B && B { return moves; }",
    "if B && B && B { throw \"no\"; }",
    "v = if B { S I } else { I };",
];

fn expand(form: &str, depth: u32, rng: &mut ChaCha8Rng) -> String {
    let words = form.split_inclusive(|symbol: char| !symbol.is_alphanumeric());
    let expand_word = |word: &str| {
        let (name, after) = word
            .split_at(word.find(|symbol: char| !symbol.is_alphanumeric()).unwrap_or(word.len()));
        let is_leaf = depth == 0 || rng.random_bool(0.35);
        let choices: &[&str] = match name {
            "I" if is_leaf => &["x", "y", "n", "0", "1", "2", "3", "7", "(-1)", "(-4)", "40"],
            "B" if is_leaf => &["true", "false", "(x < y)"],
            "A" if is_leaf => &["a", "b"],
            "S" if depth == 0 => &["moves.push(x);"],
            "I" => INTEGERS,
            "B" => BOOLEANS,
            "A" => ARRAYS,
            "S" => STATEMENTS,
            "v" => &["x", "n"],
            "w" => &["a", "b"],
            _ => return word.to_owned(),
        };
        expand(choices.choose(rng).unwrap(), depth.saturating_sub(1), rng) + after
    };
    words.map(expand_word).collect()
}

const FRAME: &str = "
    const K = 3;
    const LIST = [K, 1, 4];
    fn helper(x, list) { list[0] = x; if x > K { return list.len(); } list[0] + LIST[1] }
    fn down(k) { if k <= 0 { 0 } else { k + down(k - 1) } }
    fn changed(list) { list.push(9); list }
    fn options(n) {
        let x = 2; let y = 5; let a = [n, 1]; let b = a; let grid = [a, [4, 2]]; let moves = [];
        S S S S S
        moves + grid + [a, b, x, y, n]
    }";

fn listed(options: &Options<Position>) -> Vec<Vec<Position>> {
    options.iter().map(<[_]>::to_vec).collect()
}

#[test]
fn compiled_code_gives_what_the_interpreter_does_or_gives_up() {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    let limits = Limits::new();
    let mut agreed = 0;
    let mut given_up = 0;
    for _ in 0..1500 {
        let source = Source::from_text("random.rhai", expand(FRAME, 4, &mut rng));
        let text = &source.text;
        let script =
            Scripted::new(&source, "", &limits).unwrap_or_else(|error| panic!("{error}{text}"));
        let Scripted::Impartial(script) = script else { panic!("{text}") };
        let program = script
            .program
            .as_ref()
            .unwrap_or_else(|| panic!("{:?}{text}", script.sandbox.compile("options").err()));
        for position in [0, 3, i64::MAX].map(Position::Integer) {
            let mut compiled = Options::new(&limits);
            let mut interpreted = Options::new(&limits);
            let expected = script.interpret(&position, &mut interpreted);
            if program.options(&position, &mut compiled).is_none() {
                given_up += usize::from(expected.is_ok());
                continue;
            }
            assert!(expected.is_ok(), "{position}: {expected:?}{text}");
            assert_eq!(listed(&compiled), listed(&interpreted), "{position}{text}");
            agreed += 1;
        }
    }
    assert!(agreed > 2000 && given_up < agreed / 5, "{agreed} agreed, {given_up} given up");
}
