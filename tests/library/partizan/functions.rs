//! The functions of short games, each against its definition on bare trees.

use std::{cmp::Ordering, collections::HashMap};

use grundy::{
    Error, Limits,
    partizan::{Answer, Side, Value, evaluate},
};
use rand::{RngExt, seq::IndexedRandom};

use super::{answer, plain::Trees, value, values::samples};
use crate::{published, rng};

fn options(game: &Value) -> [Vec<Value>; 2] {
    Side::BOTH.map(|side| game.options(side, &Limits::new()).unwrap())
}

fn game([left, right]: [Vec<Value>; 2]) -> Value {
    Value::new(&left, &right, &Limits::new()).unwrap()
}

fn sum(terms: &[&Value]) -> Value {
    terms.iter().fold(0.into(), |sum, term| sum.plus(term, &Limits::new()).unwrap())
}

fn is_at_most(g: &Value, h: &Value) -> bool {
    g.compare(h, &Limits::new()).unwrap().is_some_and(Ordering::is_le)
}

fn stops(game: &Value) -> [String; 2] {
    Side::BOTH.map(|side| game.stop(side, &Limits::new()).unwrap().to_string())
}

#[test]
fn the_figures_of_cgsuite_are_ours() {
    let limits = &Limits::new();
    for row in published("calculator.csv") {
        let (expression, expected) = (&row["expression"], &row["answer"]);
        match evaluate(expression, limits) {
            Err(Error::Invalid(_) | Error::Limit(_)) if expected == "none" => {}
            Ok(Answer::List(items)) => {
                let listed = expected[1..expected.len() - 1].split_terminator("; ");
                let listed = Vec::from_iter(listed.map(|item| evaluate(item, limits).unwrap()));
                assert!(
                    items.len() == listed.len() && items.iter().all(|item| listed.contains(item)),
                    "{expression}"
                );
            }
            Ok(found @ (Answer::Value(_) | Answer::Loopy(_))) => {
                assert_eq!(Some(&found), evaluate(expected, limits).ok().as_ref(), "{expression}");
                assert_eq!(evaluate(&found.to_string(), limits).unwrap(), found);
            }
            found => assert_eq!(found.unwrap().to_string(), *expected, "{expression}"),
        }
    }
}

#[test]
fn short_names_print_as_they_are_typed() {
    for text in [
        "{3||2|1}",
        "9/4*",
        "{^^*|v*}",
        "{^^*||0|v4}",
        "{^6|^^}",
        "^[3]",
        "^<3>",
        "Tiny({3|1})",
        "2+Miny({3|1*})",
        "+-(1^[2])",
        "3/2under",
        "dud",
        "1 & 0",
        "2 & +-1",
        "^ & v*",
        "{on||0|-1/2} & {1/2|0||off}",
        "v[on]*",
        "-1/4v[on]",
        "5^<on>*",
        "+-over",
        "+-(5over)",
        "Tiny(on)",
        "Miny(over)",
        "1+Tiny(2under)",
        "{0||0|-2,pass}",
        "a{0|{0|{{a|*}|*}}}",
    ] {
        assert_eq!(answer(text), text);
    }
    for (typed, plain) in [
        ("3Tiny(1)", "3 + Tiny(1)"),
        ("+-(1*)", "{1*|-1*}"),
        ("↑[2]", "{^|*}"),
        ("^<2", "^ < 2"),
        ("-1^3", "-1 + ^3"),
    ] {
        assert_eq!(answer(typed), answer(plain));
    }
}

/// ^<1>, ^<2>, ... by their definition.
fn powers_of_up(count: usize) -> Vec<Value> {
    let (mut powers, mut reply) = (Vec::new(), value("*"));
    for _ in 0..count {
        powers.push(game([vec![0.into()], vec![reply.clone()]]));
        reply = sum(&[&reply, &-&powers[powers.len() - 1]]);
    }
    powers
}

#[test]
fn powers_of_up_have_their_names() {
    let powers = powers_of_up(5);
    for (n, star) in (2..=5).flat_map(|n| ["", "*", "*2", "*3", "*4", "*5"].map(|star| (n, star))) {
        let run = sum(&Vec::from_iter(&powers[..n]));
        for (number, arrow) in [("", "^"), ("", "v"), ("-3/4", "^"), ("2", "v")] {
            let rest = value(&format!("0 + {number}{star} + 0").replace("+  +", "+"));
            for (ups, exponent) in [(&powers[n - 1], format!("<{n}>")), (&run, format!("[{n}]"))] {
                let expected = sum(&[&rest, &if arrow == "^" { ups.clone() } else { -ups }]);
                let name = format!("{number}{arrow}{exponent}{star}");
                assert_eq!((expected.to_string(), value(&name)), (name, expected));
            }
        }
    }
}

#[test]
fn every_uptimal_gives_back_its_coefficients() {
    let (rng, powers, limits) = (&mut rng(40), powers_of_up(5), &Limits::new());
    for _ in 0..600 {
        let mut expected = vec![value(["0", "*", "*2", "*3", "1/2", "-1*4"].choose(rng).unwrap())];
        let mut total = expected[0].clone();
        for power in &powers[..rng.random_range(1..=5)] {
            let count = Value::from(rng.random_range(-2..=2));
            total = sum(&[&total, &count.norton(power, limits).unwrap()]);
            expected.push(count);
        }
        while expected.len() > 1 && expected.pop_if(|last| *last == 0.into()).is_some() {}
        assert_eq!(total.uptimal(limits).unwrap(), Some(expected));
    }
}

#[test]
fn an_expansion_adds_up_to_its_game() {
    let (powers, limits, mut others) = (powers_of_up(8), &Limits::new(), 0);
    samples(41, 400, 2, |_, [(_, g), _]| {
        let Some(terms) = g.uptimal(limits).unwrap() else { return others += 1 };
        let ups = terms[1..]
            .iter()
            .zip(&powers)
            .map(|(count, power)| count.norton(power, limits).unwrap());
        assert_eq!(ups.fold(terms[0].clone(), |total, each| sum(&[&total, &each])), g);
    });
    assert!(others > 50);
}

/// No option can go, or be bypassed, at the cost of an infinitesimal.
fn assert_reduced(g: &Value) {
    let is_nearly_as_good = |player: usize, a: &Value, b: &Value| {
        let stop = sum(&[a, &-b]).stop(Side::BOTH[1 - player], &Limits::new()).unwrap();
        if player == 0 { stop >= 0.into() } else { stop <= 0.into() }
    };
    if stops(g)[0] == stops(g)[1] {
        return assert!(g.to_number().is_some(), "{g}");
    }
    for (player, own) in options(g).iter().enumerate() {
        for option in own {
            assert!(
                own.iter()
                    .all(|other| other == option || !is_nearly_as_good(player, other, option)),
                "{g}"
            );
            assert!(
                options(option)[1 - player].iter().all(|reply| !is_nearly_as_good(
                    1 - player,
                    reply,
                    g
                )),
                "{g}"
            );
            assert_reduced(option);
        }
    }
}

#[test]
fn a_reduced_form_is_the_simplest_game_near_its_own() {
    let limits = &Limits::new();
    samples(42, 1200, 3, |_, [(_, g), (_, h)]| {
        let g = g.heat(&"1/2".parse().unwrap(), limits).unwrap();
        let reduced = g.reduced(limits).unwrap();
        assert_eq!(stops(&sum(&[&g, &-&reduced])), ["0", "0"], "{g}");
        assert_reduced(&reduced);
        if h.is_infinitesimal(limits).unwrap() {
            assert_eq!(sum(&[&g, &h]).reduced(limits).unwrap(), reduced);
        }
    });
}

fn ordinal_sum(trees: &mut Trees, base: usize, top: usize) -> usize {
    let mut options = trees.options(base);
    for (player, tops) in trees.options(top).into_iter().enumerate() {
        options[player].extend(tops.into_iter().map(|option| ordinal_sum(trees, base, option)));
    }
    trees.add(options)
}

#[test]
fn an_ordinal_sum_is_played_as_defined() {
    let check = |trees: &mut Trees, base: &Value, (top_tree, top): (usize, &Value)| {
        let (found, base_tree) = (base.ordinal_sum(top, &Limits::new()).unwrap(), trees.of(base));
        let [played, form] = [ordinal_sum(trees, base_tree, top_tree), trees.of(&found)];
        assert_eq!(trees.compare(played, form), Some(Ordering::Equal), "{base} : {top}");
    };
    samples(43, 400, 2, |trees, [(_, base), (tree, top)]| check(trees, &base, (tree, &top)));
    let (trees, numbers) =
        (&mut Trees::default(), Vec::from_iter((-20..=20).map(|n| value(&format!("{n}/8")))));
    for (base, top) in numbers.iter().flat_map(|base| numbers.iter().map(move |top| (base, top))) {
        let tree = trees.of(top);
        check(trees, base, (tree, top));
        if !is_at_most(top, &0.into()) {
            assert_eq!(answer(&format!("pow_to(1, {top})")), top.to_string());
        }
    }
    for (typed, expected) in [
        ("{*|*}:1", "^"),
        ("ordinal_sum({*|*}, 1)", "1"),
        ("*:1:1", "^[2]*"),
        ("-*:1", "^*"),
        ("1:off", "over"),
    ] {
        assert_eq!(answer(typed), expected);
    }
}

fn product(g: &Value, h: &Value, known: &mut HashMap<[Value; 2], Value>) -> Value {
    if let Some(product) = known.get(&[g.clone(), h.clone()]) {
        return product.clone();
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (g_player, h_player) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        for (a, b) in options(g)[g_player]
            .iter()
            .flat_map(|a| options(h)[h_player].clone().into_iter().map(move |b| (a, b)))
        {
            let terms = [product(a, h, known), product(g, &b, known), -&product(a, &b, known)];
            sides[g_player ^ h_player].push(sum(&terms.each_ref()));
        }
    }
    known.entry([g.clone(), h.clone()]).or_insert(game(sides)).clone()
}

#[test]
fn conways_product_follows_its_formula() {
    let games =
        ["0", "2", "-3", "1/2", "-3/4", "*", "*2", "*3", "^", "v*", "1*", "{1|0}", "{2|-1}"]
            .map(value);
    let known = &mut HashMap::new();
    for (g, h) in games.iter().flat_map(|g| games.iter().map(move |h| (g, h))) {
        assert_eq!(g.product(h, &Limits::new()).unwrap(), product(g, h, known), "{g} times {h}");
    }
}

/// An integer is so many units, and every other move earns one of the rewards.
fn scaled(g: &Value, unit: &Value, rewards: &[Value]) -> Value {
    if let Ok(count) = g.to_string().parse::<i32>() {
        let total = sum(&vec![unit; count.unsigned_abs() as usize]);
        return if count < 0 { -&total } else { total };
    }
    game([0, 1].map(|player| {
        let rewarded = |option: Value| {
            let rewards = rewards
                .iter()
                .map(move |reward| if player == 0 { reward.clone() } else { -reward });
            rewards.map(move |reward| (option.clone(), reward))
        };
        let all = options(g)[player]
            .iter()
            .map(|option| scaled(option, unit, rewards))
            .flat_map(rewarded)
            .collect::<Vec<_>>();
        all.iter().map(|(option, reward)| sum(&[option, reward])).collect()
    }))
}

fn gains(g: &Value) -> Vec<Value> {
    let [left, right] = options(g);
    left.iter()
        .map(|option| sum(&[option, &-g]))
        .chain(right.iter().map(|option| sum(&[g, &-option])))
        .collect()
}

#[test]
fn overheating_and_nortons_product_follow_their_formulas() {
    let (limits, rng) = (&Limits::new(), &mut rng(44));
    let units = ["^", "^*", "1*", "1/2", "2", "{2|1}"].map(value);
    samples(44, 150, 1, |_, [(_, g), (_, h)]| {
        let [unit, to] = [0, 1].map(|_| units.choose(rng).unwrap());
        assert_eq!(
            g.overheat(unit, to, limits).unwrap(),
            scaled(&g, unit, std::slice::from_ref(to)),
            "{g}"
        );
        let rewards = Vec::from_iter(gains(unit).iter().map(|gain| sum(&[unit, gain])));
        assert_eq!(g.norton(unit, limits).unwrap(), scaled(&g, unit, &rewards), "{g} of {unit}");
        if is_at_most(&0.into(), unit) {
            let [a, b, both] =
                [&g, &h, &sum(&[&g, &h])].map(|each| each.norton(unit, limits).unwrap());
            assert_eq!(sum(&[&a, &b]), both);
        }
    });
}

fn companion(g: &Value) -> Value {
    let (mut sides, zero) =
        (options(g).map(|side| Vec::from_iter(side.iter().map(companion))), Value::from(0));
    sides[0].extend(is_at_most(&zero, g).then(|| zero.clone()));
    sides[1].extend(is_at_most(g, &zero).then(|| zero.clone()));
    game(sides)
}

#[test]
fn companions_incentives_and_kinds_follow_their_definitions() {
    fn is_dicotic(g: &Value) -> bool {
        let [left, right] = options(g);
        left.is_empty() == right.is_empty() && left.iter().chain(&right).all(is_dicotic)
    }
    let limits = &Limits::new();
    samples(45, 500, 2, |_, [(_, g), _]| {
        assert_eq!(g.companion(limits).unwrap(), companion(&g));
        assert_eq!(g.is_all_small(limits).unwrap(), is_dicotic(&g));
        let is_between = is_at_most(&value("-1/1024"), &g) && is_at_most(&g, &value("1/1024"));
        assert_eq!(g.is_infinitesimal(limits).unwrap(), is_between);

        let (all, best) = (gains(&g), g.incentives(limits).unwrap());
        for gain in &all {
            let is_best = all.iter().all(|other| other == gain || !is_at_most(gain, other));
            assert_eq!(best.contains(gain), is_best, "{g}");
        }
        assert!(best.iter().all(|gain| all.contains(gain)));

        let frozen = g.freeze(limits).unwrap();
        assert_eq!(stops(&frozen), [0, 1].map(|_| g.mean(limits).unwrap().to_string()));
        assert_eq!(frozen.to_number().is_some(), g.to_number().is_some());
        for [t, left, right] in g.thermograph(limits).unwrap().corners().into_iter().skip(1) {
            assert_eq!(stops(&g.cool(&t, limits).unwrap()), [left.to_string(), right.to_string()]);
        }
    });
}

/// G has the weight W just if G - W.^ lies between v and ^, each with a remote star.
#[test]
fn an_atomic_weight_is_given_wherever_one_fits() {
    let (limits, up) = (&Limits::new(), value("^"));
    let fits = |g: &Value, weight: &Value| {
        let difference = sum(&[g, &-&weight.norton(&up, limits).unwrap()]);
        is_at_most(&value("v*16"), &difference) && is_at_most(&difference, &value("^*16"))
    };
    let tried = [
        "0", "1", "2", "3", "-1", "-2", "*", "1*", "1/2", "3/2", "^", "v", "+-1", "{1|0}", "{2|1}",
    ]
    .map(value);
    let mut counts = [0, 0];
    samples(46, 400, 2, |_, [(_, g), (_, h)]| {
        let small = if h.is_all_small(limits).unwrap() { h } else { up.clone() };
        let g = game([vec![game([vec![g], vec![small.clone()]])], vec![small]]);
        let weight = g.atomic_weight(limits);
        if g.is_infinitesimal(limits).unwrap() && !g.is_all_small(limits).unwrap() {
            counts[usize::from(weight.is_ok())] += 1;
        }
        match weight {
            Ok(weight) => assert!(fits(&g, &weight), "{g}"),
            Err(_) => assert!(!tried.iter().any(|weight| fits(&g, weight)), "{g}"),
        }
    });
    assert!(counts[1] > 20, "{counts:?}");
}

#[test]
fn what_is_too_large_is_unknown_and_what_is_wrong_is_refused() {
    let limits = &Limits::new();
    for vast in [
        "^[1000]",
        "*:1e9",
        "1:-1e9",
        "over + 1e9",
        "{1e9|pass}",
        "norton(1e30, ^)",
        "norton(1e30, Tiny(1))",
    ] {
        assert!(matches!(evaluate(vast, limits), Err(Error::Limit(_))), "{vast}");
    }
    for wrong in [
        "pass",
        "{1|0+pass}",
        "a{0|a+1}",
        "a{0|mean(a)}",
        "{0|a}",
        "a{0|1} + a",
        "0 & 1",
        "mean(on)",
        "left_options(1 & 0)",
        "degree(dud)",
        "pow(*2, 2)",
        "pow(^, 1/2)",
        "^[-1]",
        "^[*]",
        "uptimal(+-1)",
        "1 + is_number(1)",
        "norton(1)",
        "+-pass",
    ] {
        assert!(matches!(evaluate(wrong, limits), Err(Error::Invalid(_))), "{wrong}");
    }
    for (large, expected) in [
        ("on + 1e30", "on"),
        ("off < -1e30", "true"),
        ("product(1e30, 1/2*)", "5e29"),
        ("1e9:1e9", "2e9"),
    ] {
        assert_eq!(
            answer(large),
            if expected == "true" { expected.to_owned() } else { answer(expected) }
        );
    }
}
