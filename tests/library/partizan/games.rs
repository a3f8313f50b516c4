use std::{cmp::Ordering, collections::HashMap};

use grundy::{
    Convention, Error, Game, Limits, Move, Options, Position, Result,
    analysis::{self, Question},
    partizan::{Ruleset, Side, Solver},
    play::{Level, Match, Player, Setup},
};
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{naive, plain::Trees, value};
use crate::{naive::joined, published, rng};

pub const GAMES: [&str; 9] = [
    "domineering",
    "toads-and-frogs",
    "clobber",
    "col",
    "snort",
    "red-blue-hackenbush",
    "amazons",
    "konane",
    "toppling-dominoes",
];

fn grid(rng: &mut impl Rng, rows: usize, columns: usize, symbols: &[u8]) -> String {
    let row =
        |_| String::from_iter((0..columns).map(|_| char::from(*symbols.choose(rng).unwrap())));
    joined((0..rows).map(row), "/")
}

pub fn random(rng: &mut impl Rng, game: &str) -> String {
    let size = rng.random_range(1..8);
    match game {
        "domineering" => {
            let (rows, columns) =
                *[(4, 4), (3, 5), (2, 9), (9, 2), (1, 12), (5, 3)].choose(rng).unwrap();
            grid(rng, rows, columns, b"ooooox")
        }
        "toads-and-frogs" => grid(rng, 1, size + 4, b"TTFF."),
        "clobber" => {
            let (rows, columns) = *[(1, 9), (2, 4), (4, 2), (3, 3)].choose(rng).unwrap();
            grid(rng, rows, columns, b"LLLRRR.")
        }
        "amazons" => {
            let (rows, columns) = *[(1, 7), (2, 3), (3, 2), (2, 4)].choose(rng).unwrap();
            grid(rng, rows, columns, b"LR...xx")
        }
        "konane" => {
            let (rows, columns) = *[(1, 14), (4, 4), (9, 2), (3, 6)].choose(rng).unwrap();
            grid(rng, rows, columns, b"LR.")
        }
        "toppling-dominoes" => grid(rng, 1, size, b"LLRRG"),
        "red-blue-hackenbush" => {
            let mut vertices = 1;
            let edge = |_| {
                let [a, b] =
                    [vertices, 3 * vertices].map(|end| rng.random_range(0..end).min(vertices));
                vertices += usize::from(b == vertices);
                format!("{}-{}:{}", a.min(b), a.max(b), ["b", "r", "g"].choose(rng).unwrap())
            };
            joined((0..size + 2).map(edge), ",")
        }
        _ => joined(
            (0..size).map(|_| format!("{}-{}", rng.random_range(0..6), rng.random_range(0..6))),
            ",",
        ),
    }
}

fn tree(trees: &mut Trees, known: &mut HashMap<String, usize>, game: &str, text: &str) -> usize {
    if let Some(&tree) = known.get(text) {
        return tree;
    }
    let options = [0, 1].map(|player| {
        naive::options(game, text, player)
            .iter()
            .map(|option| tree(trees, known, game, option))
            .collect()
    });
    *known.entry(text.to_owned()).or_insert(trees.add(options))
}

fn assert_plain(game: &Game, text: &str) {
    let limits = &Limits::new();
    let position = game.position(text).unwrap();
    let trees = &mut Trees::default();
    let played = tree(trees, &mut HashMap::new(), game.name(), text);
    let form = trees.of(&position.partizan_value(limits).unwrap());
    assert_eq!(trees.compare(played, form), Some(Ordering::Equal), "{position}");
    for (player, side) in Side::BOTH.into_iter().enumerate() {
        let naive = naive::options(game.name(), text, player);
        let mut naive =
            Vec::from_iter(naive.iter().map(|text| game.position(text).unwrap().to_string()));
        let moves = position.moves_of(side, usize::MAX, limits).unwrap();
        let mut listed =
            Vec::from_iter(moves.iter().map(|each| each.result().unwrap().to_string()));
        naive.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, naive, "{position}");
    }
}

#[test]
fn values_and_moves_follow_the_rules() {
    let rng = &mut rng(1);
    for name in GAMES {
        let game = name.parse().unwrap();
        (0..120).for_each(|_| assert_plain(&game, &random(rng, name)));
    }
}

#[test]
fn every_partizan_game_of_the_catalog_is_tested_so() {
    let names = analysis::games().iter().map(|entry| entry.name);
    let partizan = names.filter(|name| name.parse::<Game>().is_ok_and(|game| game.is_partizan()));
    assert_eq!(Vec::from_iter(partizan), [&GAMES[..], &["partizan"]].concat());
}

#[test]
fn trees_that_carry_cycles() {
    let game = "red-blue-hackenbush".parse().unwrap();
    let rng = &mut rng(3);
    for shape in ["0-5,5-1,1-2,2-5,2-3,5-4,4-4,4-6", "0-1,1-2,2-3,2-3,3-4,4-4,1-5,5-6"].repeat(10) {
        let coloured = |edge| format!("{edge}:{}", ["b", "r", "g"].choose(rng).unwrap());
        assert_plain(&game, &joined(shape.split(',').map(coloured), ","));
    }
}

#[test]
fn regions_that_fit_no_word() {
    let game = "domineering".parse().unwrap();
    let corner = format!("{}/{}", "o".repeat(9), ["oxxxxxxxx"; 8].join("/"));
    let hook = format!("{}/{}", "o".repeat(10), ["xxxxxxxxxo"; 8].join("/"));
    for text in [corner, hook] {
        assert_plain(&game, &text);
    }
    let long = game.position("1x121").unwrap();
    assert_eq!(long.partizan_value(&Limits::new()).unwrap(), (-60).into());
}

#[test]
fn published_values() {
    let limits = &Limits::new();
    for row in published("partizan.csv") {
        let position = row["game"].parse::<Game>().unwrap().position(&row["position"]).unwrap();
        let found = position.partizan_value(limits).unwrap();
        assert_eq!(found.to_string(), row["value"], "{position}");
        if !row["mean"].is_empty() {
            assert_eq!(found.temperature(limits).unwrap().to_string(), row["temperature"]);
            assert_eq!(found.mean(limits).unwrap().to_string(), row["mean"]);
        }
    }
}

/// A stalk spells a number in binary after its first change of colour (Berlekamp's rule).
#[test]
fn long_stalks_are_exact() {
    let colours =
        (0..4000).map(|edge| format!("{edge}-{}:{}", edge + 1, if edge == 0 { "b" } else { "r" }));
    let stalk: Position = format!("red-blue-hackenbush {}", joined(colours, ",")).parse().unwrap();
    let number = stalk.partizan_value(&Limits::new()).unwrap();
    assert_eq!(number, grundy::partizan::Dyadic::new(1, 3999).into());
}

/// Whether a side wins by starting, by playing the whole sum out.
fn wins(position: &Position, side: Side, known: &mut HashMap<(Position, Side), bool>) -> bool {
    if let Some(&wins) = known.get(&(position.clone(), side)) {
        return wins;
    }
    let moves = position.moves_of(side, usize::MAX, &Limits::new()).unwrap();
    let is_won = moves.iter().any(|each| !wins(each.result().unwrap(), side.other(), known));
    *known.entry((position.clone(), side)).or_insert(is_won)
}

fn random_sum(rng: &mut impl Rng) -> Position {
    let partizan = [
        "domineering 2x3",
        "domineering 3x2",
        "domineering 2x2",
        "clobber LLR",
        "clobber LRLR",
        "col path:3",
        "snort path:2",
        "toads-and-frogs TT.FF",
        "partizan v*2",
        "partizan Tiny(1)",
        "partizan -1/2",
        "red-blue-hackenbush 0-1:g,1-2:r",
    ];
    let impartial = ["nim 1", "nim 2", "nim 6", "kayles 4", "deletions 21", "cram 2x3"];
    let terms =
        [&partizan[..], &partizan, &impartial, &impartial].map(|terms| *terms.choose(rng).unwrap());
    terms[rng.random_range(0..2)..rng.random_range(2..5)].join(" + ").parse().unwrap()
}

#[test]
fn the_winning_moves_of_mixed_sums_are_those_that_win() {
    let rng = &mut rng(2);
    let limits = &Limits::new();
    for _ in 0..150 {
        let sum = random_sum(rng);
        let known = &mut HashMap::new();
        let verdict = analysis::value(&sum, &Question::new().winning_moves(1000), limits).unwrap();
        let mut expected = sum.moves(usize::MAX, limits).unwrap();
        expected
            .retain(|each| !wins(each.result().unwrap(), each.player().unwrap().other(), known));
        let sorted = |moves: &[Move]| {
            let mut names =
                Vec::from_iter(moves.iter().map(|each| (each.player(), each.to_string())));
            names.sort_unstable();
            names
        };
        assert_eq!(sorted(&verdict.winning_moves), sorted(&expected), "{sum}");
        for side in Side::BOTH {
            assert_eq!(verdict.outcome.is_won_by_starting(side), wins(&sum, side, known), "{sum}");
        }
    }
}

#[test]
fn huge_heaps_have_winning_moves_beside_a_partizan_game() {
    let question = Question::new().winning_moves(2);
    let winners = |sum: &str| {
        let verdict = analysis::value(&sum.parse().unwrap(), &question, &Limits::new()).unwrap();
        Vec::from_iter(verdict.winning_moves.iter().map(|each| each.result().unwrap().to_string()))
    };
    assert_eq!(winners("nim 1e15 + partizan ^").len(), 2);
    assert_eq!(winners("nim 1e15 7 + col path:2"), ["nim 7 7 + col path:2"; 2]);
}

#[test]
fn the_tough_level_wins_what_can_be_won_and_the_match_replays() {
    let rng = &mut rng(3);
    let limits = &Limits::new();
    for seed in 0..60 {
        let mut setup = Setup::new(random_sum(rng));
        setup.side = Side::BOTH[seed as usize % 2];
        (setup.level, setup.first, setup.seed) = (Level::Tough, Player::Computer, seed);
        let can_win = wins(&setup.start, setup.side.other(), &mut HashMap::new());
        let mut game = Match::new(setup, limits).unwrap();
        while game.winner(limits).unwrap().is_none() {
            match game.to_move() {
                Player::Computer => assert!(game.reply(limits).unwrap()),
                Player::Human => {
                    game.play(game.moves(limits).unwrap().choose(rng).unwrap(), limits).unwrap()
                }
            }
        }
        assert!(!can_win || game.winner(limits).unwrap() == Some(Player::Computer));
        assert!(
            game.blunders(limits)
                .unwrap()
                .iter()
                .all(|slip| game.turns()[slip.turn].by == Player::Human)
        );
        let replayed = Match::from_json(&game.to_json(), &[], limits).unwrap();
        assert_eq!(
            (replayed.position(), replayed.side_to_move()),
            (game.position(), game.side_to_move())
        );
    }
}

#[test]
fn nobody_makes_the_other_sides_move() {
    let limits = &Limits::new();
    let start: Position = "domineering 2x2".parse().unwrap();
    let mut game = Match::new(Setup::new(start.clone()), limits).unwrap();
    assert!(game.play(&start.moves_of(Side::Right, 1, limits).unwrap()[0], limits).is_err());
    let sample = include_str!("../../formats/match-v2-partizan.json");
    assert_eq!(Match::from_json(sample, &[], limits).unwrap().to_json(), sample);
    assert!(Match::from_json(&sample.replace("right", "left"), &[], limits).is_err());
}

/// Left takes 1 or 2, and Right takes 1 or 3; from 100, Left may also stay put.
struct Takeaway;

impl Ruleset for Takeaway {
    type Position = u32;

    fn options(&self, &heap: &u32, side: Side, options: &mut Options<u32>) -> Result<()> {
        let takes = if side == Side::Left { [1, if heap == 100 { 0 } else { 2 }] } else { [1, 3] };
        takes
            .into_iter()
            .filter_map(|take| heap.checked_sub(take))
            .try_for_each(|left| options.push(left))
    }
}

#[test]
fn a_rust_type_is_a_game() {
    let limits = &Limits::new();
    let game = Game::partizan("takeaway", Takeaway);
    let sum = game.position("2").unwrap() + "nim 1".parse().unwrap();
    assert_eq!(Solver::new(Takeaway).value(&2, limits).unwrap(), value("{0,*|*}"));
    assert_eq!(sum.partizan_value(limits).unwrap(), value("{0,*|*} + *"));
    let beyond_cycle = Solver::new(Takeaway).loopy_value(&101, limits).unwrap();
    assert_eq!(game.position("101").unwrap().loopy_value(limits).unwrap(), beyond_cycle);
    let cycle = Solver::new(Takeaway).value(&101, limits).unwrap_err();
    assert!(cycle.to_string().contains("loopy value: 100 -> 100"), "{cycle}");
}

#[test]
fn two_playable_rules_are_a_game() {
    use grundy::games::Chomp;
    let bar = Game::partizan_playable("chomp for two", Chomp, Chomp).position("2x3").unwrap();
    let grundy_value = "chomp 2x3".parse::<Position>().unwrap().value(&Limits::new()).unwrap();
    assert_eq!(bar.partizan_value(&Limits::new()).unwrap(), value(&format!("*{grundy_value}")));
}

#[test]
fn impartial_questions_are_refused() {
    let limits = &Limits::new();
    let sum: Position = "kayles 3 + domineering 2x2".parse().unwrap();
    let errors = [
        sum.value(limits).err(),
        sum.outcome(Convention::Normal, limits).err(),
        sum.outcome(Convention::Misere, limits).err(),
        sum.winning_moves(Convention::Normal, 1, limits).err(),
        sum.genus(limits).err(),
        analysis::quotient_of(&sum, limits).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Invalid(_)))), "{errors:?}");
}

/// Left moves from `start` to the empty word, and from there only Right can move.
struct EmptyWord;

impl Ruleset for EmptyWord {
    type Position = String;

    fn options(&self, word: &String, side: Side, options: &mut Options<String>) -> Result<()> {
        match (word.as_str(), side) {
            ("start", Side::Left) => options.push(String::new()),
            ("", Side::Right) => options.push("end".to_owned()),
            _ => Ok(()),
        }
    }
}

#[test]
fn a_position_without_text_stays_if_either_side_can_move() {
    let limits = &Limits::new();
    let start = Game::partizan("empty word", EmptyWord).position("start").unwrap();
    let refusal = start.moves_of(Side::Left, 1, limits).unwrap_err();
    assert!(refusal.to_string().contains("prints as nothing"), "{refusal}");

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("empty-word.rhai");
    let script = r#"
        fn left(p) { if p == "start" { [""] } else { [] } }
        fn right(p) { if p == "" { ["end"] } else { [] } }"#;
    std::fs::write(&path, script).unwrap();
    let start = Game::open(path.to_str().unwrap(), limits).unwrap().position("start").unwrap();
    let moves = start.moves_of(Side::Left, 1, limits).unwrap();
    assert_eq!(moves[0].result().unwrap().partizan_value(limits).unwrap(), value("-1"));
}
