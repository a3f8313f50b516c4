use std::cmp::Ordering;

use grundy::{
    Error, Limit, Limits,
    partizan::{Dyadic, Side, Value, evaluate},
};
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{answer, plain::Trees, value};
use crate::rng;

const ANY: &[&str] =
    &["0", "1", "-1", "2", "-3", "1/2", "-3/4", "*", "*2", "*3", "^", "v*", "^^", "1*", "1/2v"];
const ALL_SMALL: &[&str] =
    &["0", "0", "*", "*2", "*3", "^", "v", "^*", "v*", "^^", "vv*", "^3", "v*2"];

/// A tree with these leaves, and the value that the library gives it.
fn random(rng: &mut impl Rng, trees: &mut Trees, leaves: &[&str], depth: u32) -> (usize, Value) {
    if depth == 0 || rng.random_bool(0.15) {
        let leaf = value(leaves.choose(rng).unwrap());
        return (trees.of(&leaf), leaf);
    }
    let fewest = usize::from(leaves == ALL_SMALL || rng.random_bool(0.9));
    let [(left, left_values), (right, right_values)]: [(Vec<_>, Vec<_>); 2] = [0, 1].map(|_| {
        (0..rng.random_range(fewest..4)).map(|_| random(rng, trees, leaves, depth - 1)).unzip()
    });
    (trees.add([left, right]), Value::new(&left_values, &right_values, &Limits::new()).unwrap())
}

pub fn samples(
    seed: u64,
    count: usize,
    depth: u32,
    mut check: impl FnMut(&mut Trees, [(usize, Value); 2]),
) {
    let rng = &mut rng(seed);
    for index in 0..count {
        let trees = &mut Trees::default();
        let leaves = if index % 2 == 0 { ANY } else { ALL_SMALL };
        let pair = [0, 1].map(|_| random(rng, trees, leaves, depth));
        check(trees, pair);
    }
}

#[test]
fn a_form_is_canonical_and_equals_its_game() {
    samples(1, 1500, 3, |trees, [(game, value), _]| {
        let form = trees.of(&value);
        assert_eq!(trees.compare(game, form), Some(Ordering::Equal), "{value}");
        assert!(trees.is_canonical(form), "{value}");
        assert_eq!(value.birthday(), trees.height(form).into(), "{value}");
        assert_eq!(super::value(&value.to_string()), value);
    });
}

#[test]
fn sums_and_comparisons_agree_with_play() {
    let limits = &Limits::new();
    samples(2, 1000, 2, |trees, [(g, a), (h, b)]| {
        let order = trees.compare(g, h);
        assert_eq!(a.compare(&b, limits).unwrap(), order, "{a} against {b}");
        assert_eq!(a == b, order == Some(Ordering::Equal));
        let sum = a.plus(&b, limits).unwrap();
        let (played, form) = (trees.sum(g, h), trees.of(&sum));
        assert_eq!(trees.compare(played, form), Some(Ordering::Equal), "{a} + {b}");
        assert!(trees.is_canonical(form), "{a} + {b}");
        assert_eq!(sum.plus(&-&b, limits).unwrap(), a);
        assert_eq!(value(&sum.to_string()), sum);
    });
}

#[test]
fn the_symbolic_values_are_what_their_trees_are() {
    let trees = &mut Trees::default();
    let [up, star] = ["{0|{0|0}}", "{0|0}"].map(|text| trees.of(&value(text)));
    assert_eq!(trees.options(up).map(|options| options.len()), [1, 1]);
    for number in ["0", "1", "-5/8"] {
        for nimber in 0..5 {
            let mut game = trees.of(&value(&format!("{number}*{nimber}")));
            for ups in 0..5 {
                let symbolic = value(&format!("{number}↑{ups}*{nimber}"));
                let form = trees.of(&symbolic);
                assert_eq!(trees.compare(game, form), Some(Ordering::Equal), "{symbolic}");
                assert!(trees.is_canonical(form), "{symbolic}");
                assert_eq!(symbolic.birthday(), trees.height(form).into(), "{symbolic}");
                game = trees.sum(game, up);
            }
        }
    }
    assert_eq!(trees.compare(up, star), None);
}

/// Beyond 32 both take short cuts, which a sum made in two steps does not.
#[test]
fn large_nimbers_and_ups_add_and_compare_as_small_ones_do() {
    let limits = &Limits::new();
    samples(3, 60, 2, |trees, [(game, a), _]| {
        let star = value("*33");
        let tree = trees.of(&star);
        assert_eq!(a.compare(&star, limits).unwrap(), trees.compare(game, tree), "{a}");
        let in_steps = a.plus(&value("*32"), limits).unwrap().plus(&value("*"), limits).unwrap();
        assert_eq!(a.plus(&star, limits).unwrap(), in_steps, "{a}");
        assert_eq!(answer(&format!("({a}) + v33*2")), answer(&format!("({a}) + v30 + v3*2")));
    });
    assert_eq!(answer("{2|-1} + *1e15"), "{2*1000000000000000|-1*1000000000000000}");
    assert_eq!(answer("+-1 + ^1e9"), "{1+^1000000000|-1+^1000000000}");
    assert_eq!(answer("+-1 + *40 + *33 + ^50 + v49"), "{1^*9|-1^*9}");
    assert!(evaluate("+-1 + *1e9 + *1e8", limits).is_err());
    assert_eq!(answer("{^|*} > *1e15"), "true");
}

#[test]
fn the_walls_are_the_stops_of_the_cooled_game() {
    let limits = &Limits::new();
    samples(4, 300, 3, |_, [(_, game), _]| {
        let graph = game.thermograph(limits).unwrap();
        assert_eq!(graph.temperature(), &game.temperature(limits).unwrap(), "{game}");
        assert_eq!(graph.mean(), &game.mean(limits).unwrap(), "{game}");
        for side in Side::BOTH {
            for (temperature, stop) in graph.wall(side).iter().filter(|(t, _)| *t >= 0.into()) {
                let cooled = game.cool(temperature, limits).unwrap();
                assert_eq!(&cooled.stop(side, limits).unwrap(), stop, "{game} at {temperature}");
            }
        }
    });
}

/// Cooling by its definition, in steps so fine that they meet every temperature here.
fn cooled_plainly(game: &Value, sixty_fourths: i64) -> Vec<Value> {
    let limits = &Limits::new();
    if game.to_number().is_some() {
        return vec![game.clone(); sixty_fourths as usize + 1];
    }
    let options = Side::BOTH.map(|side| game.options(side, limits).unwrap());
    let options = options
        .map(|side| Vec::from_iter(side.iter().map(|each| cooled_plainly(each, sixty_fourths))));
    let mut frozen = None;
    let at = |step: i64| {
        frozen.clone().unwrap_or_else(|| {
            let [left, right] = [(0, -step), (1, step)].map(|(side, tax)| {
                let taxed = |each: &Vec<Value>| {
                    each[step as usize].plus(&Dyadic::new(tax, 6).into(), limits).unwrap()
                };
                Vec::from_iter(options[side].iter().map(taxed))
            });
            let cooled = Value::new(&left, &right, limits).unwrap();
            let [left_stop, right_stop] = Side::BOTH.map(|side| cooled.stop(side, limits).unwrap());
            frozen = (left_stop == right_stop).then(|| left_stop.into());
            cooled
        })
    };
    (0..=sixty_fourths).map(at).collect()
}

#[test]
fn cooling_follows_its_definition_and_adds() {
    let limits = &Limits::new();
    samples(5, 120, 2, |_, [(_, a), (_, b)]| {
        let plain = cooled_plainly(&a, 200);
        for step in [0, 16, 32, 40, 64, 96, 200] {
            let by = Dyadic::new(step, 6);
            let [cool_a, cool_b] = [&a, &b].map(|game| game.cool(&by, limits).unwrap());
            assert_eq!(cool_a, plain[step as usize], "{a} by {by}");
            let sum = a.plus(&b, limits).unwrap().cool(&by, limits).unwrap();
            assert_eq!(sum, cool_a.plus(&cool_b, limits).unwrap(), "{a} + {b} by {by}");
        }
        let temperature = a.temperature(limits).unwrap();
        if let Some(hot_steps) =
            plain.iter().position(|cooled| cooled.to_number().is_some()).filter(|&steps| steps > 0)
        {
            assert_eq!(temperature, Dyadic::new(hot_steps - 1, 6), "{a}");
            assert_eq!(plain[hot_steps], a.mean(limits).unwrap().into());
        }
    });
}

/// Atomic weights add, and the rest is smaller than up beside a remote star.
#[test]
fn atomic_weights_count_ups() {
    let limits = &Limits::new();
    let rng = &mut rng(6);
    for _ in 0..300 {
        let [a, b] = [0, 1].map(|_| random(rng, &mut Trees::default(), ALL_SMALL, 2).1);
        let [weight_a, weight_b] = [&a, &b].map(|game| game.atomic_weight(limits).unwrap());
        let weight = a.plus(&b, limits).unwrap().atomic_weight(limits).unwrap();
        assert_eq!(weight, weight_a.plus(&weight_b, limits).unwrap(), "{a} + {b}");
        if let Ok(ups) = weight_a.to_string().parse::<i64>() {
            let rest = format!("({a}) {} ^{}", if ups < 0 { '+' } else { '-' }, ups.abs());
            assert_eq!(
                [answer(&format!("{rest} < ^*8")), answer(&format!("{rest} > v*8"))],
                ["true"; 2],
                "{a}"
            );
        }
    }
}

#[test]
fn the_notation_of_the_books() {
    for (expression, expected) in [
        ("{|}", "0"),
        ("{0,1|}", "2"),
        ("{|-7/2}", "-4"),
        ("{1/4|13/16}", "1/2"),
        ("{*|*}", "0"),
        ("{0,*|0,*}", "*2"),
        ("{0,*|0}", "^*"),
        ("{0|^}", "^^*"),
        ("↑ + ⇑ + ∗", "^3*"),
        ("{1|1}", "1*"),
        ("-1^ + 1", "^"),
        ("-(1^)", "-1v"),
        ("1+-1", "{2|0}"),
        ("1 + -1", "0"),
        ("+-1 + +-1", "0"),
        ("{0||0|-2}", "Tiny(2)"),
        ("-Tiny(1/2) + 3", "3+Miny(1/2)"),
        ("{3||2|1}", "{3||2|1}"),
        ("5|3||2|||-4", "{{{5|3}|2}|-4}"),
        ("0.75 + 6/24", "1"),
        ("1e12 + *", "1000000000000*"),
        ("1e30 + 1/1024 - 1e30", "1/1024"),
        ("birthday(1e12 + 1/4)", "1000000000003"),
        ("temperature(7)", "-1"),
        ("temperature(3/8)", "-1/8"),
        ("temperature(^)", "0"),
        ("left_stop({3||2|1})", "3"),
        ("right_stop({3||2|1})", "2"),
        ("mean({3||2|1})", "9/4"),
        ("cool({3|1}, 1)", "2*"),
        ("cool({3|1}, 2)", "2"),
        ("cool(1/2, -1/2)", "1/2*"),
        ("heat(^, 1)", "{1||0|-2}"),
        ("atomic_weight({^^|v*})", "1/2"),
        ("atomic_weight({^^|vv})", "*"),
        ("atomic_weight({0|v*})", "0"),
        ("outcome(^*)", "N"),
        ("^ <> *", "true"),
        ("^ > *2", "true"),
        ("* <= 0", "false"),
        ("* != 0", "true"),
        ("Tiny(2) < Tiny(1)", "true"),
    ] {
        assert_eq!(answer(expression), expected, "{expression}");
    }
}

#[test]
fn faulty_expressions_are_refused_with_their_cause() {
    for (expression, cause) in [
        ("", "expected a value"),
        ("{1|2", "expected '}'"),
        ("{1}", "expected a bar"),
        ("1,2", "needs a bar"),
        ("{1|2|3}", "longer than the others"),
        ("1/3", "power of two"),
        ("1/0", "division by zero"),
        ("1 2", "expected an operator"),
        ("1 < 2 < 3", "expected an operator"),
        ("temprature(1)", "did you mean temperature"),
        ("outcome(1) + 1", "expected an operator"),
        ("cool(*, *)", "only by a number"),
        ("cool(*, -1)", "above -1"),
        ("atomic_weight(1)", "no atomic weight"),
    ] {
        let error = evaluate(expression, &Limits::new()).unwrap_err();
        assert!(
            matches!(&error, Error::Invalid(text) if text.contains(cause)),
            "{expression}: {error}"
        );
    }
}

#[test]
fn depth_and_length_have_limits() {
    let limits = &Limits::new();
    let chain = |depth: i64| {
        (1..=depth).fold("0".to_owned(), |inner, step| format!("{{{}|{inner}}}", 3 * step))
    };
    let deepest = value(&chain(200));
    assert_eq!(value(&deepest.to_string()), deepest);
    assert_eq!(deepest.plus(&value("1/2"), limits).unwrap().birthday(), (600u32 + 2 + 1).into());
    assert!(deepest.thermograph(limits).is_ok());
    for text in [
        chain(203),
        "(".repeat(100_000),
        "-".repeat(100_000),
        "+-{".repeat(100_000),
        "mean(".repeat(100_000),
    ] {
        assert!(evaluate(&text, limits).unwrap_err().to_string().contains("200 deep"));
    }
    for brackets in [0, 195] {
        let deep_sum = format!("{}+-{{*,^}} + ^9999{}", "(".repeat(brackets), ")".repeat(brackets));
        assert!(evaluate(&deep_sum, limits).unwrap_err().to_string().contains("200 deep"));
    }
    let error = evaluate("Tiny(1) + *1e9", limits).unwrap_err();
    assert!(matches!(error, Error::Limit(Limit::Reach(_))), "{error}");

    let powers: Vec<String> = (0..16).map(|power| format!("+-{}", 1 << power)).collect();
    let long = value(&powers.join(" + ")).to_string();
    assert!(long.len() < 1000 && long.contains("...") && long.contains("abbreviated"), "{long}");
    assert!(long.parse::<Value>().unwrap_err().to_string().contains("cannot be read back"));
}

/// A long list of options is sorted, and a short one is compared pair by pair.
#[test]
fn a_long_list_of_options_keeps_just_the_best() {
    let limits = &Limits::new();
    let rng = &mut rng(7);
    for round in 0..40 {
        let option = |_| {
            let [a, b, star] = [4, 4, 6].map(|most| rng.random_range(0..most));
            let ups = if rng.random_range(0..200) == 0 { 2 } else { b % 2 };
            value(&match rng.random_range(0..=round % 4) {
                0 => format!("{}/2 + ^{ups} + *{star}", a % 2),
                1 => format!("{{{}|{}}} + *{star}", a + b, -b),
                2 => format!("1/2 + Miny({a}) + ^{ups}"),
                _ => format!("{{{a}|{{{b}|-{star}}}}}"),
            })
        };
        let mut options = Vec::from_iter((0..300).map(option));
        let mut floor = vec![value("-100")];
        if round % 8 >= 4 {
            [&mut options, &mut floor].into_iter().flatten().for_each(|each| *each = -&*each);
        }
        let game = |options: &[Value]| {
            let [left, right] = if round % 8 >= 4 { [&floor, options] } else { [options, &floor] };
            Value::new(left, right, limits).unwrap()
        };
        let mut distinct = options.clone();
        distinct.sort_by_key(Value::to_string);
        distinct.dedup();
        assert!(distinct.len() <= 256);
        assert_eq!(game(&options), game(&distinct));
    }
}
