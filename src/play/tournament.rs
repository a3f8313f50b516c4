//! Seeded matches between the levels.

use super::{
    Level, Offer, Player, Setup, after,
    strategy::{Haste, choose},
};
use crate::{
    catalog::{Game, Mover},
    engine::{Convention, Outcome},
    support::{Limits, Result},
};

/// How one level did against another, moving first in half of the matches.
#[derive(Default)]
pub(crate) struct Score {
    pub matches: u64,
    pub wins: u64,
    /// The matches that were this level's to win from the start, and how many of them it won.
    pub won_starts: u64,
    pub won_starts_kept: u64,
}

/// Plays each of `starts` random starts twice, once with each level moving first. A string has
/// 6 to 18 digits.
pub(crate) fn contest(
    game: &Game,
    convention: Convention,
    [level, rival]: [Level; 2],
    starts: u64,
    limits: &Limits,
) -> Result<Score> {
    let mover = Mover { convention, side: None };
    let mut score = Score::default();
    for seed in 0..starts {
        let digits = game.has_lengths().then_some(6 + seed as usize % 13);
        let start = game.draw_start(digits, seed, limits)?;
        let first_should_win = start.outcome(convention, limits)? == Outcome::N;
        // `level` takes the human's seat.
        for first in [Player::Human, Player::Computer] {
            let mut rng = Setup { seed, ..Setup::new(start.clone()) }.rng(0);
            let mut position = start.clone();
            let mut to_move = first;
            while let moves = position.moves(usize::MAX, limits)?
                && !moves.is_empty()
            {
                let level = if to_move == Player::Human { level } else { rival };
                let offer = Offer { moves, is_complete: true };
                let (chosen, _) =
                    choose(level, &position, &offer, mover, Haste::Needless, &mut rng, limits)?;
                position = after(&chosen).clone();
                to_move = to_move.other();
            }
            let has_won = (to_move == Player::Human) == (convention == Convention::Misere);
            let was_won = first_should_win == (first == Player::Human);
            score.matches += 1;
            score.wins += u64::from(has_won);
            score.won_starts += u64::from(was_won);
            score.won_starts_kept += u64::from(was_won && has_won);
        }
    }
    Ok(score)
}
