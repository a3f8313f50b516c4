//! The fast searches, on positions large enough for pruning and threads, against a plain memo.

use std::collections::HashMap;

use grundy::{Convention, Game, Limits, Options, Position, Result, Ruleset, Solver};
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::{classics::value, random, rng};

/// A game on a graph, in which each move takes some of the vertices that are left.
struct Memo {
    neighbours: Vec<Vec<usize>>,
    takes_edges: bool,
    values: HashMap<Vec<usize>, u64>,
}

impl Memo {
    fn solve(order: usize, edges: &[(usize, usize)], left: Vec<usize>, takes_edges: bool) -> u64 {
        let mut neighbours = vec![Vec::new(); order];
        for &(a, b) in edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        Self { neighbours, takes_edges, values: HashMap::new() }.sum(left)
    }

    fn sum(&mut self, mut left: Vec<usize>) -> u64 {
        let mut total = 0;
        while let Some(first) = left.pop() {
            let mut component = vec![first];
            let mut next = 0;
            while let Some(&vertex) = component.get(next) {
                component
                    .extend(left.extract_if(.., |other| self.neighbours[vertex].contains(other)));
                next += 1;
            }
            component.sort_unstable();
            total ^= self.connected(component);
        }
        total
    }

    fn connected(&mut self, left: Vec<usize>) -> u64 {
        if let Some(&value) = self.values.get(&left) {
            return value;
        }
        let mut moves = Vec::new();
        for &vertex in &left {
            let near = self.neighbours[vertex].iter().copied().filter(|other| left.contains(other));
            if self.takes_edges {
                moves.extend(near.filter(|&other| other > vertex).map(|other| vec![vertex, other]));
            } else {
                moves.push(near.chain([vertex]).collect());
            }
        }
        let after =
            |taken: &Vec<usize>| left.iter().copied().filter(|v| !taken.contains(v)).collect();
        let options: Vec<u64> = moves.iter().map(|taken| self.sum(after(taken))).collect();
        let value = (0..).find(|value| !options.contains(value)).unwrap();
        self.values.insert(left, value);
        value
    }
}

fn grid(rows: usize, columns: usize) -> Vec<(usize, usize)> {
    let squares = 0..rows * columns;
    let across =
        squares.clone().filter(|square| square % columns > 0).map(|square| (square - 1, square));
    across.chain(squares.skip(columns).map(|square| (square - columns, square))).collect()
}

/// A blot of free squares, grown from one.
fn blot(rng: &mut impl Rng, rows: usize, columns: usize, size: usize) -> Vec<usize> {
    let edges = grid(rows, columns);
    let mut free = vec![rng.random_range(0..rows * columns)];
    while free.len() < size {
        let (a, b) = edges[rng.random_range(0..edges.len())];
        if free.contains(&a) != free.contains(&b) {
            free.push(if free.contains(&a) { b } else { a });
        }
    }
    free
}

fn board(rows: usize, columns: usize, free: &[usize]) -> String {
    let symbol = |square| if free.contains(&square) { 'o' } else { 'x' };
    let row = |row| (row * columns..(row + 1) * columns).map(symbol).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join("/")
}

fn edge_list(order: usize, edges: &[(usize, usize)]) -> String {
    let loops = (0..order).map(|vertex| (vertex, vertex));
    loops
        .chain(edges.iter().copied())
        .map(|(a, b)| format!("{a}-{b}"))
        .collect::<Vec<_>>()
        .join(",")
}

fn random_edges(rng: &mut impl Rng, order: usize, density: f64) -> Vec<(usize, usize)> {
    let pairs = (0..order).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.filter(|_| rng.random_bool(density)).collect()
}

#[test]
#[ignore = "slow"]
fn cram_in_every_frame() {
    let mut rng = rng(40);
    let shapes = [(2, 32), (21, 3), (4, 16), (12, 5), (6, 10), (9, 7), (8, 8), (2, 60), (11, 11)];
    for (round, (rows, columns)) in shapes.repeat(20).into_iter().enumerate() {
        let squares = rows * columns;
        let mut free = match round % 4 {
            0 => (0..squares).filter(|_| rng.random_bool(0.5)).collect(),
            1 => (0..squares).filter(|square| square % columns == 0 || *square < columns).collect(),
            _ => blot(&mut rng, rows, columns, 10 + round % 12),
        };
        if round % 4 == 1 {
            free.extend((0..4).map(|_| rng.random_range(0..squares)));
        }
        // A board that a half turn maps to itself tests the mirror strategy.
        if round % 5 == 0 && round % 4 != 1 {
            free.retain(|&square| square <= squares / 2);
            free.truncate(12);
            free.extend(free.clone().iter().map(|square| squares - 1 - square));
        }
        free.sort_unstable();
        free.dedup();
        let text = board(rows, columns, &free);
        let expected = Memo::solve(squares, &grid(rows, columns), free, true);
        assert_eq!(value(&format!("cram {text}")), expected, "{text}");
    }
}

/// Uiterwijk and Glop for three rows; Beling for the rest.
#[test]
#[ignore = "slow"]
fn published_values_of_cram_and_queens() {
    let three_rows: Vec<u64> = (3..=15).map(|n| value(&format!("cram 3x{n}"))).collect();
    assert_eq!(three_rows, [0, 1, 1, 4, 1, 3, 1, 2, 0, 1, 2, 3, 1]);
    assert_eq!(
        ["4x9", "9x4", "5x8", "10x12"].map(|size| value(&format!("cram {size}"))),
        [1, 1, 1, 0]
    );
    // OEIS A344227.
    let queens: Vec<u64> = (1..=13).map(|n| value(&format!("node-kayles queens:{n}"))).collect();
    assert_eq!(queens, [1, 1, 2, 1, 3, 1, 2, 3, 1, 0, 1, 0, 1]);
}

#[test]
#[ignore = "slow"]
fn node_kayles_on_random_and_symmetric_graphs() {
    let mut rng = rng(41);
    let mut graphs = Vec::new();
    for (order, density) in
        [(13, 0.2), (24, 0.1), (33, 0.2), (64, 0.6), (65, 0.6), (129, 0.8), (256, 0.92)]
    {
        graphs.push((order, random_edges(&mut rng, order, density)));
    }
    for order in 13..30 {
        // Circulants, in a random numbering.
        let mut names: Vec<usize> = (0..order).collect();
        names.shuffle(&mut rng);
        let steps = [1, rng.random_range(1..order)];
        let edges =
            (0..order).flat_map(|a| steps.map(|step| (names[a], names[(a + step) % order])));
        graphs.push((order, edges.collect()));
        // Trees, of which some have too many automorphisms for a model.
        graphs.push((
            order,
            (1..order).map(|b| (rng.random_range(0..b.min(order - 11)), b)).collect(),
        ));
    }
    for (order, edges) in graphs {
        let text = edge_list(order, &edges);
        let expected = Memo::solve(order, &edges, (0..order).collect(), false);
        assert_eq!(value(&format!("node-kayles {text}")), expected, "{text}");
    }
    for (rows, columns) in [(2, 9), (7, 2), (3, 7), (6, 4), (5, 5), (2, 34), (1, 130)] {
        let order = rows * columns;
        let expected = Memo::solve(order, &grid(rows, columns), (0..order).collect(), false);
        assert_eq!(value(&format!("node-kayles grid:{rows}x{columns}")), expected);
    }
}

#[test]
fn the_largest_graph_is_written_and_read_back() {
    let game: Game = "node-kayles".parse().unwrap();
    let code = "queens:16".parse::<grundy::games::Graph>().unwrap().to_string();
    assert_eq!(game.position(&code).unwrap().moves(999, &Limits::new()).unwrap().len(), 256);
    assert!(game.position("queens:17").unwrap_err().to_string().contains("256 vertices"));
}

/// Chomp on the lengths of the rows, with a size and nothing else.
struct Rows;

impl Ruleset for Rows {
    type Position = Vec<u32>;

    fn options(&self, rows: &Vec<u32>, options: &mut Options<Vec<u32>>) -> Result<()> {
        for row in 0..rows.len() {
            for kept in u32::from(row == 0)..rows[row] {
                let cut = rows[row..].iter().map(|&length| length.min(kept));
                options.push(rows[..row].iter().copied().chain(cut).collect())?;
            }
        }
        Ok(())
    }

    fn size(&self, rows: &Vec<u32>) -> Option<u32> {
        Some(rows.iter().sum())
    }
}

fn commas(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

#[test]
fn the_table_of_chomp_agrees_with_search() {
    let mut rng = rng(42);
    let chomp: Game = "chomp".parse().unwrap();
    let mut solver = Solver::new(Rows);
    for round in 0..300 {
        let (count, longest) = [(7, 7), (2, 40), (12, 3), (4, 12), (9, 2)][round % 5];
        let mut rows: Vec<u32> =
            (0..rng.random_range(1..=count)).map(|_| rng.random_range(1..=longest)).collect();
        rows.sort_unstable_by(|a, b| b.cmp(a));
        rows[0] += if round % 7 == 0 { 30 } else { 0 };
        let found = chomp.position(&commas(&rows)).unwrap().value(&Limits::new()).unwrap();
        assert_eq!(found.to_u64(), Some(solver.value(&rows).unwrap().get()), "{rows:?}");
    }
}

fn answers(position: &Position, threads: usize) -> String {
    let limits = Limits::new().threads(threads);
    let moves = position.winning_moves(Convention::Normal, 5, &limits).unwrap();
    let names: Vec<_> = moves.iter().map(|each| each.name()).collect();
    format!("{:?} {names:?}", position.value(&limits).unwrap())
}

#[test]
#[ignore = "slow"]
fn threads_change_no_answer() {
    let mut rng = rng(43);
    let mut positions = Vec::new();
    for round in 0..6 {
        let (rows, columns) = [(6, 6), (3, 14), (4, 9)][round % 3];
        let free = blot(&mut rng, rows, columns, 32);
        positions.push(format!("cram {} + nim {round}", board(rows, columns, &free)));
        let order = 40 + 3 * round;
        let edges = random_edges(&mut rng, order, 0.12 + 0.04 * round as f64);
        positions.push(format!("node-kayles {}", edge_list(order, &edges)));
        positions.push(format!("chomp {},6,4,3{}", rng.random_range(20..30), ",1".repeat(16)));
        positions.push(format!("sprouts {}", round + 2));
        positions.push(format!("wythoff {}", random::pair(&mut rng, 200)));
        positions.push(format!("hackenbush {}", random::hackenbush(&mut rng, 8)));
        positions.push(format!("form {}", random::form(&mut rng, 2)));
        positions.push(format!("deletions {}", random::digits(&mut rng, 10, 12)));
        positions.push(format!("silver-dollar 3,{},99", rng.random_range(4..99)));
        positions.push(format!("data/rules/wythoff.rhai {}", random::pair(&mut rng, 120)));
        for game in ["0.007", "ruler", "mock-turtles", "turnips"] {
            positions.push(format!("{game} {}", rng.random_range(1..300)));
        }
    }
    for text in positions {
        // Each reading makes new games, which share nothing.
        let with = |threads| answers(&text.parse().unwrap(), threads);
        assert_eq!(with(1), with(5), "{text}");
    }
    let own =
        |threads| answers(&Game::new("rows", Rows).position("9,9,9,8,8,8,7,7").unwrap(), threads);
    assert_eq!(own(1), own(5));
}
