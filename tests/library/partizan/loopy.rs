//! Loopy values against plain play on their graphs.

use std::{cmp::Ordering, collections::HashMap};

use grundy::{
    Convention, Error, Game, Limit, Limits, Options, Outcome, Position, Result,
    analysis::{self, Question},
    partizan::{Loopy, Ruleset, Side, Solver},
    play::{Level, Match, Player, Setup},
};
use rand::{Rng, RngExt};

use super::answer;
use crate::{naive::joined, rng};

/// The options of each vertex, for Left and for Right. The game is vertex 0.
#[derive(Clone, Debug)]
pub struct Graph(pub Vec<[Vec<usize>; 2]>);

impl Ruleset for Graph {
    type Position = usize;

    fn options(&self, &vertex: &usize, side: Side, options: &mut Options<usize>) -> Result<()> {
        self.0[vertex][side as usize].iter().try_for_each(|&option| options.push(option))
    }
}

impl Graph {
    /// Most moves go forwards, so that most values are not just `on`, `off` or `dud`.
    fn random(rng: &mut impl Rng, largest: usize) -> Self {
        let order = rng.random_range(2..=largest);
        let mut options = |from: usize| {
            let chance = |to: usize| if to > from { 0.45 } else { 0.5 / order as f64 };
            Vec::from_iter((0..order).filter(|&to| from + 1 < order && rng.random_bool(chance(to))))
        };
        Self((0..order).map(|from| [0, 1].map(|_| options(from))).collect())
    }

    fn of(stopper: &Loopy) -> Self {
        let (mut followers, mut graph) = (vec![stopper.clone()], Vec::new());
        while let Some(next) = followers.get(graph.len()).cloned() {
            let mut place = |option: Loopy| {
                followers.iter().position(|known| *known == option).unwrap_or_else(|| {
                    followers.push(option);
                    followers.len() - 1
                })
            };
            graph.push(Side::BOTH.map(|side| {
                next.options(side, &Limits::new()).unwrap().into_iter().map(&mut place).collect()
            }));
        }
        Self(graph)
    }

    /// `None` if a side equals no stopper.
    fn value(&self) -> Option<Loopy> {
        match Solver::new(self.clone()).loopy_value(&0, &Limits::new()) {
            Err(Error::Limit(Limit::Reach(_))) => None,
            value => Some(value.unwrap()),
        }
    }

    fn negative(&self) -> Self {
        Self(self.0.iter().map(|[left, right]| [right.clone(), left.clone()]).collect())
    }

    fn plus(&self, other: &Self) -> Self {
        let width = other.0.len();
        let options = |g: usize, h: usize, player: usize| {
            let in_g = self.0[g][player].iter().map(|option| option * width + h);
            in_g.chain(other.0[h][player].iter().map(|option| g * width + option)).collect()
        };
        Self(
            (0..self.0.len() * width)
                .map(|both| [0, 1].map(|player| options(both / width, both % width, player)))
                .collect(),
        )
    }

    /// Whether Left, moving second in `self - other`, always has a move, and can keep endless play from staying in `-other`.
    fn is_at_least_onside(&self, other: &Self) -> bool {
        let (difference, width) = (self.plus(&other.negative()), other.0.len());
        let mut outer = vec![[true; 2]; difference.0.len()];
        loop {
            let mut inner = vec![[false; 2]; outer.len()];
            loop {
                let survives = |both: usize, player: usize| {
                    let moves_in_self = self.0[both / width][player].len();
                    let mut after =
                        difference.0[both][player].iter().enumerate().map(|(index, &to)| {
                            (if index < moves_in_self { &outer } else { &inner })[to][1 - player]
                        });
                    if player == 0 { after.any(|holds| holds) } else { after.all(|holds| holds) }
                };
                let next = Vec::from_iter(
                    (0..outer.len()).map(|both| [0, 1].map(|player| survives(both, player))),
                );
                if std::mem::replace(&mut inner, next) == inner {
                    break;
                }
            }
            if std::mem::replace(&mut outer, inner) == outer {
                return outer[0][1];
            }
        }
    }

    fn is_at_least(&self, other: &Self) -> bool {
        self.is_at_least_onside(other) && other.negative().is_at_least_onside(&self.negative())
    }

    /// For each vertex and starter, whether the starter wins. `None` is a draw.
    fn results(&self, convention: Convention) -> Vec<[Option<bool>; 2]> {
        let mut results = vec![[None; 2]; self.0.len()];
        for _ in 0..=2 * self.0.len() {
            for (vertex, player) in (0..self.0.len()).flat_map(|vertex| [(vertex, 0), (vertex, 1)])
            {
                let after = Vec::from_iter(
                    self.0[vertex][player].iter().map(|&to| results[to][1 - player]),
                );
                results[vertex][player] = match () {
                    () if after.is_empty() => Some(convention == Convention::Misere),
                    () if after.contains(&Some(false)) => Some(true),
                    () => (!after.contains(&None)).then_some(false),
                };
            }
        }
        results
    }

    fn outcome(&self, convention: Convention) -> Outcome {
        match self.results(convention)[0] {
            [Some(true), Some(true)] => Outcome::N,
            [Some(true), Some(false)] => Outcome::L,
            [Some(false), Some(true)] => Outcome::R,
            [Some(false), Some(false)] => Outcome::P,
            [Some(true), None] => Outcome::NHat,
            [None, Some(false)] => Outcome::PHat,
            [None, Some(true)] => Outcome::NCheck,
            [Some(false), None] => Outcome::PCheck,
            [None, None] => Outcome::D,
        }
    }

    /// As a rule file, in which vertex v is the heap v + 1.
    fn rules(&self) -> Game {
        let mut lines = vec!["left: 99 -> 98".to_owned()];
        for (from, options) in self.0.iter().enumerate() {
            for (side, options) in Side::BOTH.into_iter().zip(options) {
                lines
                    .extend(options.iter().map(|to| format!("{side}: {} -> {}", from + 1, to + 1)));
            }
        }
        format!("rules:{}", joined(lines, "; ")).parse().unwrap()
    }

    pub fn assert_has_value(&self, value: &Loopy) {
        let [onside, offside] = [value.onside(), value.offside()].map(|side| Self::of(&side));
        for (own, side) in [(self.clone(), onside), (self.negative(), offside.negative())] {
            assert!(
                own.is_at_least_onside(&side) && side.is_at_least_onside(&own),
                "{self:?} is not {value}"
            );
        }
    }

    /// It is a stopper in which no option is dominated or reversible, and no two positions are equal.
    fn assert_canonical(&self) {
        let at = |vertex: usize| {
            let shifted =
                |options: &Vec<usize>| Vec::from_iter(options.iter().map(|option| option + 1));
            Self(
                [&self.0[vertex]]
                    .into_iter()
                    .chain(&self.0)
                    .map(|options| options.each_ref().map(shifted))
                    .collect(),
            )
        };
        let mut known = HashMap::new();
        let mut is_as_good = |player: usize, g: usize, h: usize| {
            let (g, h) = if player == 0 { (g, h) } else { (h, g) };
            *known.entry((g, h)).or_insert_with(|| at(g).is_at_least(&at(h)))
        };
        for (vertex, sides) in self.0.iter().enumerate() {
            assert!(at(vertex).results(Convention::Normal)[0].iter().all(Option::is_some));
            assert!(
                (0..vertex)
                    .all(|other| !is_as_good(0, other, vertex) || !is_as_good(1, other, vertex))
            );
            for (player, options) in sides.iter().enumerate() {
                for &option in options {
                    assert!(
                        options
                            .iter()
                            .all(|&other| other == option || !is_as_good(player, other, option))
                    );
                    assert!(self.0[option][1 - player].iter().all(|&reply| !is_as_good(
                        1 - player,
                        reply,
                        vertex
                    )));
                }
            }
        }
    }
}

#[test]
fn the_sides_are_canonical_and_equal_their_game() {
    let (rng, limits) = (&mut rng(50), &Limits::new());
    let (mut loopy, mut unknown) = (0, 0);
    for _ in 0..1500 {
        let graph = Graph::random(rng, 8);
        let Some(value) = graph.value() else {
            unknown += 1;
            continue;
        };
        graph.assert_has_value(&value);
        Graph::of(&value.onside()).assert_canonical();
        assert_eq!(value.outcome(limits).unwrap(), graph.outcome(Convention::Normal), "{value}");
        assert_eq!(value.to_string().parse::<Loopy>().unwrap(), value);
        assert_eq!(graph.negative().value(), Some(-&value));
        loopy += usize::from(value.as_short().is_none());
    }
    assert!(loopy > 500 && unknown < 5, "{loopy} loopy, {unknown} unknown");
}

#[test]
fn comparisons_and_sums_agree_with_play() {
    let (rng, limits) = (&mut rng(51), &Limits::new());
    for _ in 0..600 {
        let [g, h] = [0, 1].map(|_| Graph::random(rng, 5));
        let [a, b] = [&g, &h].map(|graph| graph.value().unwrap());
        let order = match [g.is_at_least(&h), h.is_at_least(&g)] {
            [false, false] => None,
            [above, below] => Some(above.cmp(&below)),
        };
        assert_eq!(a.compare(&b, limits).unwrap(), order, "{a} against {b}");
        assert_eq!(a == b, order == Some(Ordering::Equal));
        let sum = a.plus(&b, limits).unwrap();
        g.plus(&h).assert_has_value(&sum);
        assert_eq!(
            [a.upsum(&b, limits).unwrap(), a.downsum(&b, limits).unwrap()],
            [sum.onside(), sum.offside()]
        );
        if a.is_stopper() {
            assert_eq!(a.degree(limits).unwrap(), g.plus(&g.negative()).value().unwrap().onside());
            let mut stacked = h.clone();
            let base = Graph::of(&a);
            let shifted = |options: &Vec<usize>| {
                Vec::from_iter(options.iter().map(|option| option + h.0.len()))
            };
            for (own, player) in stacked.0.iter_mut().flat_map(|sides| sides.iter_mut().zip(0..2)) {
                own.extend(shifted(&base.0[0][player]));
            }
            stacked.0.extend(base.0.iter().map(|sides| sides.each_ref().map(shifted)));
            stacked.assert_has_value(&a.ordinal_sum(&b, limits).unwrap());
        }
        let is_small = [("1/1024", true), ("-1/1024", false)].iter().all(|&(number, is_above)| {
            let number = Graph::of(&number.parse().unwrap());
            if is_above { number.is_at_least(&g) } else { g.is_at_least(&number) }
        });
        assert_eq!(answer(&format!("is_infinitesimal({a})")), is_small.to_string());
    }
}

#[test]
fn rules_with_cycles_get_values_outcomes_and_moves() {
    let (rng, limits) = (&mut rng(52), &Limits::new());
    for round in 0..300 {
        let [g, h] = [0, 1].map(|_| Graph::random(rng, 5));
        let alone = g.rules().position("1").unwrap();
        let (graph, position) = match round % 3 {
            0 => (g.clone(), alone),
            1 => (g.plus(&g), alone.games()[0].position("1 1").unwrap()),
            _ => (g.plus(&h), alone + h.rules().position("1").unwrap()),
        };
        for convention in [Convention::Misere, Convention::Normal] {
            let question = Question::new().convention(convention).winning_moves(99);
            let question = if round % 2 == 0 { question.outcome_only() } else { question };
            let verdict = analysis::value(&position, &question, limits).unwrap();
            assert_eq!(verdict.outcome, graph.outcome(convention), "{position} {convention}");
            if let Some(value) = verdict.value {
                assert_eq!(value.to_loopy(), graph.value(), "{position}");
            }
            let results = graph.results(convention);
            for (player, side) in Side::BOTH.into_iter().enumerate() {
                let winners =
                    graph.0[0][player].iter().filter(|&&to| results[to][1 - player] == Some(false));
                let found = verdict.winning_moves.iter().filter(|each| each.player() == Some(side));
                assert_eq!(found.count(), winners.count(), "{position} {convention} {side}");
                if results[0][player] == Some(true) {
                    assert_tough_finishes(&position, side, convention);
                }
            }
        }
    }
}

fn assert_tough_finishes(position: &Position, side: Side, convention: Convention) {
    let (mut setup, limits) = (Setup::new(position.clone()), &Limits::new());
    (setup.level, setup.first, setup.side, setup.convention) =
        (Level::Tough, Player::Human, side, convention);
    let mut game = Match::new(setup, limits).unwrap();
    while game.winner(limits).unwrap().is_none() {
        assert!(game.turns().len() < 60, "{position} goes round for {side} in {convention}");
        game.reply(limits).unwrap();
    }
    assert_eq!(game.winner(limits).unwrap(), Some(Player::Human), "{position}");
}

#[test]
fn toads_and_frogs_that_step_back_have_their_published_value() {
    let limits = &Limits::new();
    let game = Game::open(
        concat!(env!("CARGO_MANIFEST_DIR"), "/data/rules/backsliding-toads.rules"),
        limits,
    )
    .unwrap();
    let position = game.position("TTT..FFF").unwrap();
    assert_eq!(position.loopy_value(limits).unwrap().to_string(), "{on||0|-1/2} & {1/2|0||off}");
    assert!(matches!(position.partizan_value(limits), Err(Error::Invalid(_))));
}

#[test]
fn a_game_with_no_canonical_form_is_unknown_but_still_compares() {
    let carousel = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}";
    let error = carousel.parse::<Loopy>().unwrap_err();
    assert!(
        matches!(error, Error::Limit(Limit::Reach(_))) && error.to_string().contains("no stopper")
    );
    for (question, expected) in [
        ("outcome(G)", "N"),
        ("G < 2", "true"),
        ("upsum(G, on)", "on"),
        ("is_stopper(G)", "false"),
        ("{G,5|}", "6"),
    ] {
        assert_eq!(answer(&question.replace('G', carousel)), expected, "{question}");
    }
}
