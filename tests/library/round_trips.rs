//! Whatever is printed or saved reads back as the same thing.

use grundy::{
    Convention, Game, HeapGame, HeapStats, Limits, Position,
    analysis::{self, Checkpoint, Family, Question, evaluate},
    play::{Match, Player, Setup},
};
use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{cgsuite::mixed_code, moves::position, options, random, rng};

fn any_code(rng: &mut impl Rng) -> String {
    match rng.random_range(0..5) {
        0 => format!("0.{}", random::digits(rng, 8, 3)),
        1 => format!("subtraction:{}", random::set(rng, 9)),
        2 => format!("allbut:{}", random::set(rng, 9)),
        3 => mixed_code(rng),
        _ => random::code(rng),
    }
}

fn any_sum(rng: &mut impl Rng) -> Position {
    let terms = [random::term(rng), random::term_with_twin_moves(rng), random::term(rng)];
    position(&terms[..rng.random_range(1..=3)])
}

#[track_caller]
fn assert_reads_back(position: &Position) {
    let read: Position = position.to_string().parse().unwrap();
    assert!(read.parts().eq(position.parts()), "{position}");
}

#[test]
fn codes() {
    let mut rng = rng(41);
    for _ in 0..2000 {
        let code: HeapGame = any_code(&mut rng).parse().unwrap();
        assert_eq!(code.to_string().parse::<HeapGame>().unwrap(), code);
        assert_eq!(code.to_string().parse::<Game>().unwrap(), Game::from(code));
    }
}

#[test]
fn a_pattern_lists_what_nested_loops_do() {
    let mut rng = rng(42);
    let limits = Limits::new();
    for _ in 0..200 {
        let [first, length, width, factor, shift, modulus] =
            [(); 6].map(|()| rng.random_range(1..5));
        let last = first + length;
        let mut expected = Vec::new();
        for n in first..=last {
            for a in n..=n + width {
                for b in 0..=a % modulus {
                    expected.push((format!("{a} {} {b}", factor * (a - n) + shift), vec![n, a, b]));
                }
            }
        }
        let pattern = format!("{{n}}..{{n+{width}}} {{{factor}*(a-n)+{shift}}} 0..{{a%{modulus}}}");
        let family = Family::open("nim", &pattern, &[&format!("n={first}..{last}")], &limits);
        let rows = analysis::table(&family.unwrap(), &Question::new(), &limits).unwrap();
        let rows = rows.iter().map(|row| (row.position().to_owned(), row.coordinates().to_vec()));
        assert_eq!(Vec::from_iter(rows), expected, "{pattern}");
    }
}

#[test]
fn positions_of_every_game() {
    let mut rng = rng(43);
    let examples = analysis::games().iter().map(|entry| entry.example.parse().unwrap());
    let sums: Vec<Position> = (0..200).map(|_| any_sum(&mut rng)).collect();
    for start in examples.chain(sums) {
        let mut line = Some(start);
        for _ in 0..4 {
            let Some(position) = line else { break };
            assert_reads_back(&position);
            let moves = position.moves(30, &Limits::new()).unwrap();
            line = moves.choose(&mut rng).and_then(|chosen| chosen.result().cloned());
        }
    }
}

#[test]
fn forms() {
    let mut rng = rng(44);
    let game: Game = "form".parse().unwrap();
    for _ in 0..200 {
        let form = game.position(&random::form(&mut rng, 3)).unwrap();
        let genus = form.genus(&Limits::new()).unwrap();
        assert_eq!(genus.canonical(), form.text());
        let read = game.position(genus.canonical()).unwrap();
        assert_eq!(read.genus(&Limits::new()).unwrap(), genus);
        assert_eq!(options(&read), options(&form));
    }
}

/// A sum of terms below w^(w^4).
fn ordinal(rng: &mut impl Rng) -> String {
    let mut term = |_| {
        let coefficient = rng.random::<u128>() >> rng.random_range(0..128);
        let [power, factor, rest] = [(); 3].map(|()| rng.random_range(0..4));
        format!("w^(w^{power}*{factor}+{rest})*{coefficient}")
    };
    [(); 3].map(&mut term).join("+")
}

#[test]
fn nimbers() {
    let mut rng = rng(45);
    let limits = Limits::new();
    for _ in 0..500 {
        let sum = format!("[{}] + [{}]", ordinal(&mut rng), ordinal(&mut rng));
        let answer = evaluate(&sum, &limits).unwrap();
        assert_eq!(evaluate(&answer.to_string(), &limits).unwrap(), answer, "{sum}");
    }
}

#[test]
fn saved_matches() {
    let mut rng = rng(46);
    let limits = Limits::new();
    for _ in 0..100 {
        let mut setup = Setup::new(any_sum(&mut rng));
        setup.convention = *[Convention::Normal, Convention::Misere].choose(&mut rng).unwrap();
        setup.first = *[Player::Human, Player::Computer].choose(&mut rng).unwrap();
        setup.seed = rng.random();
        let mut played = Match::new(setup, &limits).unwrap();
        for _ in 0..rng.random_range(0..6) {
            if let Some(chosen) = played.moves(&limits).unwrap().choose(&mut rng) {
                played.play(chosen, &limits).unwrap();
            }
        }
        let read = Match::from_json(&played.to_json(), &[], &limits).unwrap();
        assert_eq!(read.to_json(), played.to_json());
        assert!(read.position().parts().eq(played.position().parts()));
    }
}

#[test]
fn checkpoints() {
    let mut rng = rng(47);
    let limits = Limits::new();
    let folder = tempfile::tempdir().unwrap();
    for number in 0..40 {
        let game: Game = any_code(&mut rng).parse().unwrap();
        let checkpoint = Checkpoint::new(folder.path().join(number.to_string()));
        for last in [rng.random_range(0..30), rng.random_range(0..60), 60] {
            let resumed = checkpoint.heap_stats(&game, 0..=last, &limits).unwrap();
            let unbroken = HeapStats::new(&game, 0..=last, &limits).unwrap();
            assert_eq!(resumed.counts(), unbroken.counts(), "{game} to {last}");
        }
    }
}

#[test]
fn a_senseless_checkpoint_with_a_right_checksum_is_refused() {
    // Each has the game, a reach of 1, the values of some heaps, no sets, and perhaps counts.
    let huge_count = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1];
    let overflowing = [&[1, 0, 2, 0][..], &huge_count, &[0, 0, 1, 1, 1, 1]].concat();
    let bodies: [(&str, &[u8], &[u8], &str); 4] = [
        ("allbut:2", &[2, 0, 0xff, 0xff, 0xff, 0xff, 0x0f], &[0], "values do not fit"),
        ("0.77", &[3, 0, 1, 3], &[0], "values do not fit"),
        ("0.77", &[2, 0, 1], &overflowing, "counts do not add up"),
        ("0.77", &[2, 0, 1], &[1, 0, 1, 0, 1, 7, 7], "counts do not add up"),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for (game, values, counts, cause) in bodies {
        let head = [b"grundy checkpoint\n\x01", &[game.len() as u8][..], game.as_bytes()].concat();
        let mut bytes = [&head[..], &[1, 0], values, &[0], counts].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        std::fs::write(&file, bytes).unwrap();
        let checkpoint = Checkpoint::new(file.path());
        let error = checkpoint.period(&game.parse().unwrap(), None, &Limits::new()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// Such text has two readings if it is typed, but only one where a match has stored it.
#[test]
fn a_stored_match_keeps_its_reading() {
    for (start, name, after) in [
        ("chomp 7 5 5", "bite at row 1, column 7", "chomp 6 + chomp 5 + chomp 5"),
        (
            "turning-turtles H T H",
            "turn 1",
            "turning-turtles T + turning-turtles T + turning-turtles H",
        ),
        ("partizan {1/2^10|-1} 2^3", "move to 1/2^10", "partizan 1/2+^10 2+^3"),
        ("partizan {{^|*}|-1}", "move to {^|*}", "partizan ^[2]"),
        ("partizan {+-1^3|-5}", "move to +-1^3", "partizan +-(1+^3)"),
    ] {
        let saved = format!(
            r#"{{"format": "grundy-match", "version": 2, "start": "{start}", "convention": "normal",
                "level": "easy", "first": "human", "seed": "1", "side": "left",
                "moves": [{{"part": 1, "move": "{name}"}}]}}"#
        );
        let game = Match::from_json(&saved, &[], &Limits::new()).unwrap();
        assert_eq!(game.position().to_string(), after);
        assert_reads_back(game.position());
        let again = Match::from_json(&game.to_json(), &[], &Limits::new()).unwrap();
        assert_eq!(again.position(), game.position());
    }
}
