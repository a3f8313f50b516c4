//! The library's shortcuts against plain search, and against published values.

mod board_rules;
mod cgsuite;
mod chomp;
mod classics;
mod codes;
#[cfg(feature = "plot")]
mod columns;
mod deletions;
mod documented;
mod engine;
mod families;
mod far_heaps;
mod graph_notation;
mod graph_rules;
mod heaps;
mod levels;
mod misere;
mod moves;
mod naive;
mod nimbers;
mod own_games;
mod partizan;
mod periods;
mod plain;
mod playouts;
#[cfg(feature = "plot")]
mod plots;
mod quotients;
mod random;
mod remoteness;
mod round_trips;
mod rule_library;
mod rust_games;
mod search;
mod sprouts;
mod stats;
mod sums;
mod surreal;
mod theories;

use std::collections::HashMap;

use grundy::{Limits, Position};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// The results of the library's own moves.
fn options(position: &Position) -> Vec<Position> {
    let moves = position.moves(usize::MAX, &Limits::new()).unwrap();
    moves.iter().map(|each| each.result().unwrap().clone()).collect()
}

/// The rows of a table under `data/published`.
fn published(name: &str) -> Vec<HashMap<String, String>> {
    let path = format!("{}/data/published/{name}", env!("CARGO_MANIFEST_DIR"));
    let rows: Vec<_> =
        csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}
