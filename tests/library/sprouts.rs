use std::{
    collections::{BTreeSet, HashMap},
    hash::Hash,
};

use grundy::{
    Convention, Game, Limits, Nimber, Outcome, Position,
    play::{Match, Setup},
};
use rand::{RngExt, seq::IndexedRandom};
use serde_json::json;

use crate::{classics::value, naive::sprouts::Drawing, options, rng};

/// Numbers game trees, so that two positions get one number just when their sets of options do.
#[derive(Default)]
struct Trees {
    numbers: HashMap<BTreeSet<usize>, usize>,
    /// The value of each, and whether it is won in misère play.
    verdicts: Vec<(Nimber, bool)>,
}

impl Trees {
    fn of<P: Clone + Eq + Hash>(
        &mut self,
        position: &P,
        options: &impl Fn(&P) -> Vec<P>,
        seen: &mut HashMap<P, usize>,
    ) -> usize {
        if let Some(&number) = seen.get(position) {
            return number;
        }
        let set: BTreeSet<usize> =
            options(position).iter().map(|option| self.of(option, options, seen)).collect();
        let verdicts = || set.iter().map(|&option| self.verdicts[option]);
        let verdict = (
            Nimber::mex(verdicts().map(|each| each.0)),
            set.is_empty() || verdicts().any(|each| !each.1),
        );
        let number = *self.numbers.entry(set).or_insert(self.verdicts.len());
        self.verdicts.extend((number == self.verdicts.len()).then_some(verdict));
        seen.insert(position.clone(), number);
        number
    }
}

fn sprouts(text: &str) -> Position {
    format!("sprouts {text}").parse().unwrap()
}

/// The counts were computed with SPOTS.
#[test]
#[ignore = "slow"]
fn the_game_trees_are_those_of_the_rules() {
    for (spots, count) in (1..).zip([3, 10, 55, 713, 10_461]) {
        let mut trees = Trees::default();
        let tree = trees.of(&sprouts(&spots.to_string()), &options, &mut HashMap::new());
        assert_eq!(trees.verdicts.len(), count);
        if spots <= 3 {
            assert_eq!(
                trees.of(&Drawing::new(spots), &Drawing::options, &mut HashMap::new()),
                tree
            );
        }
    }
}

#[test]
fn every_position_of_four_spots_reads_back_and_is_judged_by_its_tree() {
    let limits = &Limits::new();
    let game: Game = "sprouts".parse().unwrap();
    let mut trees = Trees::default();
    let mut seen = HashMap::new();
    trees.of(&sprouts("4"), &options, &mut seen);
    let mut positions: Vec<_> =
        seen.iter().map(|(position, &tree)| (position.text().into_owned(), tree)).collect();
    positions.sort_unstable();
    for (text, tree) in positions {
        let read = game.position(&text).unwrap();
        assert_eq!(trees.of(&read, &options, &mut seen), tree, "{text}");
        let (value, wins) = trees.verdicts[tree];
        assert_eq!(
            read.outcome(Convention::Normal, limits).unwrap() == Outcome::P,
            value == Nimber::ZERO
        );
        assert_eq!(read.value(limits).unwrap(), value.into(), "{text}");
        assert_eq!(read.outcome(Convention::Misere, limits).unwrap() == Outcome::N, wins, "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn published_values_and_misere_outcomes() {
    let values: Vec<u64> = (1..=11).map(|spots| value(&format!("sprouts {spots}"))).collect();
    assert_eq!(values, [0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1]);
    // OEIS A164950.
    let outcome = |spots: u8| {
        sprouts(&spots.to_string()).outcome(Convention::Misere, &Limits::new()).unwrap().to_string()
    };
    assert_eq!((1..=10).map(outcome).collect::<String>(), "NPPPNNPPPN");
}

#[test]
fn moves_are_said_in_words() {
    let moves = sprouts("0*3").moves(usize::MAX, &Limits::new()).unwrap();
    let expected = [
        "join a free spot to itself, leaving 0*2.AB|AB",
        "join a free spot to itself, leaving 0.AB|0.AB",
        "join a free spot to another, leaving 0.1a1a",
    ];
    assert_eq!(Vec::from_iter(moves.iter().map(|each| each.name())), expected);
    assert_eq!(value("sprouts 0*3+0*4+22."), 1);
}

#[test]
fn a_malformed_position_is_explained() {
    for (text, cause) in [
        ("0*2.AB", "capital A"),
        ("AB.AB", "capital A"),
        ("AB+AB", "capital A"),
        ("A1|A1|A1", "capital A"),
        ("1a1.a1", "small letter a"),
        ("1a1a1a", "small letter a"),
        ("1a1b1a1b", "alternate"),
        ("01.2", "of its own"),
        ("0..1", "empty"),
        ("1.3", "'3' is no spot"),
        ("1[27", "'[' is no spot"),
        ("0*x", "whole number"),
        ("81", "240 lives"),
        ("0*80.1", "240 lives"),
    ] {
        let error = format!("sprouts {text}").parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_paper_has_just_the_options_of_its_lands_whatever_lines_are_drawn() {
    let limits = &Limits::new();
    let game: Game = "sprouts".parse().unwrap();
    let (mut trees, mut seen) = (Trees::default(), HashMap::new());
    let mut tree_of =
        |left: &Position| trees.of(&game.position(&left.text()).unwrap(), &options, &mut seen);
    for seed in 0..80 {
        let rng = &mut rng(seed);
        let mut on_paper =
            Match::new(Setup::new(sprouts(&(1 + seed % 4).to_string())), limits).unwrap();
        while on_paper.winner(limits).unwrap().is_none() {
            let position = on_paper.position();
            let plain = options(&game.position(&position.text()).unwrap());
            let expected = BTreeSet::from_iter(plain.iter().map(&mut tree_of));
            assert_eq!(BTreeSet::from_iter(options(position).iter().map(&mut tree_of)), expected);
            let names =
                on_paper.moves(limits).unwrap().into_iter().map(|each| each.name().to_owned());
            assert_eq!(BTreeSet::from_iter(names).len(), options(position).len());

            let spots = 4 + on_paper.turns().len();
            let drawn = std::iter::repeat_with(|| {
                let [from, to, around] = [(); 3].map(|()| rng.random_range(1..=spots));
                let [first, second] = [(); 2].map(|()| ["", "a", "b"].choose(rng).unwrap());
                let around = if rng.random() { format!(" around {around}") } else { String::new() };
                on_paper.read_move(&format!("join {from}{first} {to}{second}{around}"), limits)
            });
            let drawn = drawn.flatten().next().unwrap();
            assert!(expected.contains(&tree_of(drawn.result().unwrap())), "{drawn}");
            on_paper.play(&drawn, limits).unwrap();
        }
        let saved = on_paper.to_json();
        assert_eq!(Match::from_json(&saved, &[], limits).unwrap().to_json(), saved);
    }
}

#[test]
fn a_match_in_codes_opens_whole_and_as_a_rule_on_paper() {
    let limits = &Limits::new();
    let mut on_paper = 0;
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let start = format!("sprouts {} + kayles 3", 2 + seed % 5);
        let mut position: Position = start.parse().unwrap();
        let mut moves = Vec::new();
        while let Some(played) = position.moves(usize::MAX, limits).unwrap().choose(rng) {
            moves.push(json!({ "part": played.part() + 1, "move": played.name() }));
            position = played.result().unwrap().clone();
        }
        let saved = json!({
            "format": "grundy-match", "version": 2, "start": start, "convention": "normal",
            "level": "easy", "first": "human", "seed": "1", "moves": moves,
        });
        let game = Match::from_json(&saved.to_string(), &[], limits).unwrap();
        assert_eq!(game.turns().len(), moves.len());
        assert!(game.winner(limits).unwrap().is_some());
        on_paper += u32::from(game.to_json().contains("\"version\": 4"));
    }
    assert!(on_paper >= 36, "{on_paper}");
}
