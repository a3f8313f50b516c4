//! Remoteness against its definition.

use grundy::{
    Convention, Game, Limits, Position, Remoteness,
    play::{Level, Match, Player, Setup},
};
use rand::RngExt;

use crate::{moves::position, options, plain::Plain, random, rng};

const BOTH: [Convention; 2] = [Convention::Normal, Convention::Misere];

fn remoteness(position: &Position, convention: Convention) -> Remoteness {
    position.remoteness(convention, &Limits::new()).unwrap()
}

fn assert_lasts_as_in_plain_play(sum: &Position, plain: &mut Plain) {
    for convention in BOTH {
        let expected = Remoteness::Moves(plain.remoteness(sum, convention));
        assert_eq!(remoteness(sum, convention), expected, "{sum}");
    }
}

#[test]
fn sums_of_any_games_last_as_long_as_plain_play_says() {
    let (mut rng, mut plain) = (rng(70), Plain::default());
    for _ in 0..150 {
        let terms = Vec::from_iter((0..rng.random_range(1..=2)).map(|_| random::term(&mut rng)));
        let sum = position(&terms);
        assert_lasts_as_in_plain_play(&sum, &mut plain);
    }
}

#[test]
fn what_a_game_has_kept_changes_no_answer() {
    let (mut rng, mut plain) = (rng(71), Plain::default());
    for name in ["kayles", "deletions", "nim", "grundys-game"] {
        let game: Game = name.parse().unwrap();
        for _ in 0..30 {
            let text = format!("{} {}", rng.random_range(0..16), rng.random_range(0..9));
            let sum = game.position(&text).unwrap();
            assert_lasts_as_in_plain_play(&sum, &mut plain);
        }
    }
}

/// Each position follows from its options. Among cycles only the least such numbers are right, but a finite one is
/// proved by this descent, and a draw has no lost option.
#[test]
fn among_cycles_a_draw_lasts_for_ever() {
    let (mut rng, folder, mut draws) = (rng(72), tempfile::tempdir().unwrap(), 0);
    for _ in 0..40 {
        let game: Game =
            random::graph(&mut rng, &folder.path().join("moves.csv"), true).parse().unwrap();
        for (text, convention) in
            ["v7", "v5", "v6 v3"].into_iter().flat_map(|text| BOTH.map(|each| (text, each)))
        {
            let sum = game.position(text).unwrap();
            let after =
                options(&sum).into_iter().map(|option| match remoteness(&option, convention) {
                    Remoteness::Moves(moves) => Some(moves + 1),
                    _ => None,
                });
            let after = Vec::from_iter(after);
            let wins = after
                .iter()
                .flatten()
                .filter(|&moves| (moves % 2 == 1) == (convention == Convention::Normal));
            let longest = after.iter().try_fold(0, |longest, moves| Some(longest.max((*moves)?)));
            let expected =
                wins.min().copied().or(longest).map_or(Remoteness::Endless, Remoteness::Moves);
            assert_eq!(remoteness(&sum, convention), expected, "{sum}");
            draws += usize::from(expected == Remoteness::Endless);
        }
    }
    assert!(draws > 10);
}

/// In Epstein's game the largest square that fits is put or taken, so heaps grow without bound.
#[test]
fn a_quick_end_is_found_in_a_vast_game() {
    for (text, moves) in [("nim 1e100", 1), ("deletions 0123456789012345", 1)] {
        assert_eq!(
            remoteness(&text.parse().unwrap(), Convention::Normal),
            Remoteness::Moves(moves)
        );
    }
    let epstein: Game =
        "rules:n -> n - isqrt(n)**2 if n > 0; n -> n + isqrt(n)**2 if n > 0".parse().unwrap();
    for (heap, moves) in [("5", 2), ("11", 3), ("20", 2), ("29", 4)] {
        assert_eq!(
            remoteness(&epstein.position(heap).unwrap(), Convention::Normal),
            Remoteness::Moves(moves),
            "{heap}"
        );
    }
}

#[test]
fn tough_wins_as_quickly_as_it_can() {
    let (mut rng, limits) = (rng(73), &Limits::new());
    for seed in 0..100 {
        let start = position(&[random::term(&mut rng), random::term(&mut rng)]);
        let convention = BOTH[seed % 2];
        let Remoteness::Moves(moves @ 1..) = remoteness(&start, convention) else { continue };
        let mut setup = Setup::new(start.clone());
        (setup.level, setup.convention, setup.first) = (Level::Tough, convention, Player::Computer);
        let mut game = Match::new(setup, limits).unwrap();
        game.reply(limits).unwrap();
        if (moves % 2 == 1) == (convention == Convention::Normal) {
            assert_eq!(
                remoteness(game.position(), convention),
                Remoteness::Moves(moves - 1),
                "{start}"
            );
        }
    }
}
