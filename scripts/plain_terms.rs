//! Computes the sequences of `data/terms` from their definitions, with no code of `grundy`, and prints a b-file.
//!
//! Usage: `rustc -O --edition 2024 scripts/plain_terms.rs && ./plain_terms A389690 LAST`

use std::{
    collections::{BTreeSet, HashMap},
    env,
    process::ExitCode,
};

/// Brent's method. The last values decide all later ones, so the least period of the window is that of the values.
fn period<W: Copy + Eq>(start: W, next: impl Fn(W) -> W) -> u64 {
    let (mut marked, mut window) = (start, next(start));
    let (mut steps, mut stride) = (1, 1);
    while window != marked {
        if steps == stride {
            (marked, steps, stride) = (window, 0, 2 * stride);
        }
        window = next(window);
        steps += 1;
    }
    steps
}

/// Bit i of a set stands for the member i + 1, and bit i of a window for a P-position i + 1 heaps back.
fn period_of_outcomes(set: u32, largest: u32) -> u64 {
    period(0, |window: u32| (window << 1 | u32::from(window & set == 0)) % (1 << largest))
}

/// There is a window for each value, and no value exceeds the number of moves.
fn period_of_values(set: u32, largest: u32) -> u64 {
    assert!(largest < 32);
    period([0; 32], |windows: [u32; 32]| {
        let value = windows.iter().take_while(|&window| window & set != 0).count();
        std::array::from_fn(|at| (windows[at] << 1 | u32::from(at == value)) % (1 << largest))
    })
}

fn longest(largest: u32, period: fn(u32, u32) -> u64) -> u64 {
    (1 << (largest - 1)..1 << largest).map(|set| period(set, largest)).max().unwrap_or(0)
}

fn sym(last: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for head in 0..=last {
        let mut reached = BTreeSet::from([0]);
        for first in 0..head {
            let mut sums = vec![values[first]];
            for (left, right) in
                (first + 1..).zip((0..head).rev()).take_while(|(left, right)| left <= right)
            {
                let pair = if left == right { values[left] } else { values[left] ^ values[right] };
                sums = sums.iter().flat_map(|sum| [*sum, sum ^ pair]).collect();
            }
            reached.extend(sums);
        }
        values.extend((0..).find(|value| !reached.contains(value)));
    }
    values
}

const FIBONACCI: [u8; 12] = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233];

/// How often each Fibonacci number occurs.
type Parts = [u8; FIBONACCI.len()];

fn wins_reversed_zeckendorf(parts: Parts, known: &mut HashMap<Parts, bool>) -> bool {
    if let Some(&wins) = known.get(&parts) {
        return wins;
    }
    // The forward game's moves, as the places of the parts that they take and of those that they give.
    let mut forward = vec![([0, 0], vec![1]), ([1, 1], vec![0, 2])];
    forward.extend((2..parts.len()).map(|at| ([at - 2, at - 1], vec![at])));
    forward.extend((2..parts.len() - 1).map(|at| ([at, at], vec![at - 2, at + 1])));
    let mut undoable = forward.iter().filter(|(_, given)| given.iter().all(|&at| parts[at] > 0));
    let wins = undoable.any(|(taken, given)| {
        let mut before = parts;
        given.iter().for_each(|&at| before[at] -= 1);
        taken.iter().for_each(|&at| before[at] += 1);
        !wins_reversed_zeckendorf(before, known)
    });
    known.insert(parts, wins);
    wins
}

fn is_lost_in_reversed_zeckendorf(mut number: u8) -> bool {
    let mut parts = Parts::default();
    for (count, part) in parts.iter_mut().zip(FIBONACCI).rev() {
        (*count, number) = (number / part, number % part);
    }
    !wins_reversed_zeckendorf(parts, &mut HashMap::new())
}

fn print(first_index: usize, terms: impl IntoIterator<Item = u64>) {
    for (index, term) in (first_index..).zip(terms) {
        println!("{index} {term}");
    }
}

fn main() -> ExitCode {
    let name = env::args().nth(1).unwrap_or_default();
    match (name.as_str(), env::args().nth(2).and_then(|last| last.parse::<u8>().ok())) {
        ("A006016", Some(last)) => print(0, sym(last.into())),
        ("A389618", Some(last)) => {
            print(1, (2..=last).filter(|&n| is_lost_in_reversed_zeckendorf(n)).map(u64::from))
        }
        ("A389689", Some(last @ ..32)) => {
            print(1, (1..=last).map(|n| longest(n.into(), period_of_outcomes)))
        }
        ("A389690", Some(last @ ..32)) => {
            print(1, (1..=last).map(|n| longest(n.into(), period_of_values)))
        }
        _ => {
            eprintln!("usage: plain_terms A006016|A389618|A389689|A389690 LAST");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
