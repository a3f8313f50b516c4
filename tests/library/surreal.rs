//! The surreal numbers against the laws of an ordered field.

use std::hash::{BuildHasher, RandomState};

use grundy::{
    Limits,
    surreal::{Surreal, evaluate},
};
use rand::{Rng, RngExt};

use crate::{naive::joined, rng};

#[track_caller]
fn answer(expression: &str) -> String {
    evaluate(expression, &Limits::new())
        .unwrap_or_else(|error| panic!("{expression}: {error}"))
        .to_string()
}

/// A sum or a quotient, whose exponents are such numbers too.
fn random(rng: &mut impl Rng, depth: u32) -> String {
    if depth == 0 {
        return format!(
            "({}/{})",
            [-3, -1, 1, 2, 4][rng.random_range(0..5)],
            rng.random_range(1..3)
        );
    }
    let term = |rng: &mut _| {
        let inner = RngExt::random_range(rng, 0..depth);
        format!("{}*w^{}", random(rng, 0), random(rng, inner))
    };
    let sum = joined((0..rng.random_range(1..3)).map(|_| term(rng)), " + ");
    if rng.random_bool(0.3) {
        format!("(({sum})/(1/7 + {}))", term(rng))
    } else {
        format!("({sum} + {})", rng.random_range(0..2))
    }
}

#[test]
#[ignore = "slow"]
fn they_form_an_ordered_field() {
    let rng = &mut rng(1);
    let hasher = RandomState::new();
    for _ in 0..80 {
        let [a, b, c] = [0; 3].map(|_| random(rng, 2));
        let number = |formula: &str| {
            let text = formula.replace('a', &a).replace('b', &b).replace('c', &c);
            text.parse::<Surreal>().unwrap_or_else(|error| panic!("{text}: {error}"))
        };
        let zero = number("0");
        let mut laws = vec![
            ("a + b", "b + a"),
            ("a * b", "b * a"),
            ("(a + b) + c", "a + (b + c)"),
            ("(a * b) * c", "a * (b * c)"),
            ("a * (b + c)", "a * b + a * c"),
            ("a + b - b", "a"),
            ("a * 1 + 0", "a"),
            ("a^3", "a * a * a"),
            ("w^a * w^b", "w^(a + b)"),
        ];
        if number("b") != zero {
            laws.extend([("a * b / b", "a"), ("b^-2 * b", "1/b")]);
        }
        for (left, right) in laws {
            let [left, right] = [left, right].map(number);
            assert_eq!(left, right);
            assert_eq!(left.to_string(), right.to_string(), "both are in lowest terms");
            assert_eq!(hasher.hash_one(&left), hasher.hash_one(&right));
            assert_eq!(left.to_string().parse::<Surreal>().unwrap(), left);
        }
        let order = number("a").cmp(&number("b"));
        assert_eq!(number("a - b").cmp(&zero), order);
        assert_eq!(number("a + c").cmp(&number("b + c")), order);
        assert_eq!(number("a * (c^2 + 1)").cmp(&number("b * (c^2 + 1)")), order);
        assert_eq!(number("w^a").cmp(&number("w^b")), order);
        assert_eq!(
            number("a * b").cmp(&zero) as i8,
            number("a").cmp(&zero) as i8 * number("b").cmp(&zero) as i8
        );
    }
}

/// With whole exponents, a large enough integer in place of ω gives the same order.
#[test]
fn omega_behaves_like_a_large_integer() {
    let rng = &mut rng(2);
    for _ in 0..300 {
        let mut polynomial = || {
            let terms = (0..3)
                .map(|_| format!("{}*w^{}", rng.random_range(-3..4), rng.random_range(-2..3)));
            format!("({} + 1/2)", joined(terms, " + "))
        };
        let [a, b, c, d] = [0; 4].map(|_| polynomial());
        let quotient = format!("{a}*{c}/({b}*{c}) - {d}");
        for (text, plain) in [(format!("{quotient} > 0"), "true"), (quotient.clone(), "")] {
            let printed = answer(&text);
            let at_large = |text: &str| answer(&text.replace('w', "1e9"));
            assert_eq!(
                at_large(&text),
                if plain.is_empty() { at_large(&printed) } else { printed }
            );
        }
    }
}

#[test]
fn normal_forms() {
    for (expression, expected) in [
        ("1 + w", "w + 1"),
        ("w - 1 < w", "true"),
        ("w/2 + w/2", "w"),
        ("1/w", "w^(-1)"),
        ("0 < 1/w", "true"),
        ("1/w < 1/1e100", "true"),
        ("w^(1/2) * w^(1/2)", "w"),
        ("-w^w^2", "-w^(w^2)"),
        ("2^100/3", "1267650600228229401496703205376/3"),
        ("1/(w^w - w)", "1/(w^w - w)"),
        ("(w^w - 1)/(w - 1)", "(w^w - 1)/(w - 1)"),
        ("(w^(2*w) - w)/(w^w - w^(1/2))", "w^w + w^(1/2)"),
        ("(w^2 - 1)/(2*w^2 + 4*w + 2)", "(w - 1)/(2*w + 2)"),
        ("w^(1/(w + 1)) * w^(w/(w + 1))", "w"),
        ("ω^0 + 0.5", "3/2"),
    ] {
        assert_eq!(answer(expression), expected, "{expression}");
    }
    let series = "1/(w^w - w)".parse::<Surreal>().unwrap().first_terms(3, &Limits::new()).unwrap();
    assert_eq!(series, "w^-w + w^(1 - 2*w) + w^(2 - 3*w)".parse().unwrap());
}

#[test]
fn what_has_no_answer_is_refused() {
    for (expression, cause) in [
        ("1/(w - w)", "division by zero"),
        ("0^-1", "division by zero"),
        ("2^w", "only w"),
        ("(w + 1)^(1/2)", "only w"),
        ("1/2w", "needs its *"),
        ("(w", "expected ')'"),
        ("9^9^9", "bits"),
        ("(w + 1)^1e6", "pairs of terms"),
        (&"(".repeat(100_000), "500 deep"),
        (&format!("{}2", "w^".repeat(101)), "100 deep"),
    ] {
        let error = evaluate(expression, &Limits::new()).unwrap_err().to_string();
        assert!(error.contains(cause), "{expression}: {error}");
    }
    let tower = answer(&format!("{}w{}", "w^(1 - ".repeat(99), ")".repeat(99)));
    assert_eq!(answer(&tower), tower);
    assert!(
        answer("(w + 1)^999").ends_with("(abbreviated: in full it has over 100,000 characters)")
    );
}

#[test]
fn a_long_sum_is_what_adding_term_by_term_gives() {
    let rng = &mut rng(3);
    for length in (1..20).chain([300]) {
        let mut text = "0".to_owned();
        let mut sum = Surreal::from(0);
        for _ in 0..length {
            let sign = if rng.random() { '+' } else { '-' };
            let term = format!("{sign} w^{}/{}", rng.random_range(-9..40), rng.random_range(1..7));
            sum = sum.plus(&term.parse().unwrap(), &Limits::new()).unwrap();
            text.push_str(&term);
        }
        assert_eq!(answer(&text), sum.to_string());
    }
}

/// The way down the tree of numbers to this one, for at most so many steps.
fn descent(number: &Surreal, most: usize) -> Vec<Surreal> {
    let (mut left, mut right, mut way) = (Vec::new(), Vec::new(), Vec::new());
    while way.len() < most && way.last() != Some(number) {
        let next = Surreal::between(&left, &right, &Limits::new()).unwrap();
        if next < *number { &mut left } else { &mut right }.push(next.clone());
        way.push(next);
    }
    way
}

#[test]
fn dyadic_numbers_are_simplest_as_short_games_say() {
    let limits = &Limits::new();
    for (low, high) in (-20..20).flat_map(|low| (low + 1..=20).map(move |high| (low, high))) {
        let game = format!("{{{low}/8|{high}/8}}");
        assert_eq!(answer(&game), grundy::partizan::evaluate(&game, limits).unwrap().to_string());
        let number: Surreal = game.parse().unwrap();
        assert_eq!(
            number.birthday(limits).unwrap(),
            (descent(&number, 99).len() as i64 - 1).into()
        );
    }
}

/// The figures are from *On Numbers and Games*, chapters 1 and 3, or follow from its rule for sign expansions.
#[test]
fn simplest_numbers_and_birthdays_are_as_in_the_book() {
    for (typed, expected) in [
        ("{|}", "0"),
        ("{2|w}", "3"),
        ("{w|}", "w + 1"),
        ("{|-w}", "-w - 1"),
        ("{w|2*w}", "w + 1"),
        ("{w-1|w}", "w - 1/2"),
        ("{0|1/w}", "1/(2*w)"),
        ("{1/w|1}", "1/2"),
        ("{1/w|1/3}", "1/4"),
        ("{1/3-1/w|1/3+1/w}", "1/3"),
        ("{w^(1/2)|w}", "w - 1"),
        ("{1/3|1/3+1/w}", "1/3 + 1/(2*w)"),
        ("{1/w^2|1/w}", "1/(2*w)"),
        ("{w+1/w, 5|w^2, w^3}", "w + 1"),
        ("{1/(w+1)|}", "1"),
        ("{w/3|2*w/3}", "w/2"),
        ("{w^(1/3)|w^(2/3)}", "w^(1/2)"),
        ("{1|1+w^-w}", "1 + w^-w/2"),
        ("birthday(1/3)", "w"),
        ("birthday(1/w)", "w"),
        ("birthday(w-1)", "w + 1"),
        ("birthday(w/2)", "2*w"),
        ("birthday(2/w)", "w + 1"),
        ("birthday(sqrt(w))", "w^2"),
        ("birthday(1/w^2)", "2*w"),
        ("birthday(1/3+1/w)", "w + 1"),
        ("birthday(w^-w)", "w^2"),
        ("birthday(1/w+1/w^2)", "2*w"),
        ("birthday(w^w-5*w^19+w^2+1)", "w^w+5*w^19+w^2+1"),
        ("birthday(w^(1/3))", "w^w"),
        ("birthday(w/3)", "w^2"),
        ("birthday(-3/16)", "5"),
        ("birthday(w^(1/w))", "w^3"),
    ] {
        assert_eq!(answer(typed), answer(expected), "{typed}");
    }
    assert!(
        evaluate("{1|1}", &Limits::new()).unwrap_err().to_string().contains("each Left option")
    );
    assert!(matches!(evaluate("birthday(1/(w+1))", &Limits::new()), Err(grundy::Error::Limit(_))));
}

/// Between any two numbers of one birthday lies an older one. So the simplest is older than every other in its gap.
#[test]
fn the_simplest_number_is_born_before_all_others_between_the_bounds() {
    let (rng, limits) = (&mut rng(60), &Limits::new());
    let exponents = ["w", "2", "1", "1/2", "1/3", "1/w", "0", "-1/2", "-1", "-2", "-w", "w-1"];
    let mut numbers = Vec::new();
    for _ in 0..250 {
        let mut sum = numbers
            .get(rng.random_range(0..2 * numbers.len() + 1))
            .map_or("0".to_owned(), Surreal::to_string);
        let coefficient = ["1", "-1", "2", "1/2", "-3/4", "1/3"][rng.random_range(0..6)];
        sum += &format!(" + {coefficient}*w^({})", exponents[rng.random_range(0..exponents.len())]);
        numbers.push(sum.parse().unwrap());
    }
    numbers.sort();
    numbers.dedup();
    let birthdays = Vec::from_iter(numbers.iter().map(|number| number.birthday(limits).unwrap()));
    for low in 0..numbers.len() {
        for high in
            [1, 2, 3, 7, 30].map(|step| low + step).into_iter().filter(|&high| high < numbers.len())
        {
            let simplest =
                Surreal::between(&numbers[low..=low], &numbers[high..=high], limits).unwrap();
            let born = simplest.birthday(limits).unwrap();
            assert!(numbers[low] < simplest && simplest < numbers[high]);
            assert!(
                (low + 1..high).all(|other| numbers[other] == simplest || born < birthdays[other]),
                "{simplest}"
            );
            assert!(
                born <= birthdays[low]
                    .clone()
                    .max(birthdays[high].clone())
                    .plus(&1.into(), limits)
                    .unwrap(),
                "{simplest}"
            );
            assert!(birthdays[low] != birthdays[high] || born < birthdays[low], "{simplest}");
        }
    }
}

#[test]
fn a_square_has_its_root_and_nothing_else_is_given_one() {
    let (rng, limits) = (&mut rng(61), &Limits::new());
    for _ in 0..200 {
        let Ok(number) = random(rng, 2).parse::<Surreal>() else { continue };
        let square = number.times(&number, limits).unwrap();
        assert_eq!(square.sqrt(limits).unwrap(), number.clone().max(-&number));
    }
    for inexact in ["sqrt(2)", "sqrt(w + 1)", "sqrt(2*w)", "sqrt(1 + 1/w + w^-w)"] {
        assert!(matches!(evaluate(inexact, limits), Err(grundy::Error::Limit(_))), "{inexact}");
    }
    assert!(matches!(evaluate("sqrt(1 - w)", limits), Err(grundy::Error::Invalid(_))));
}
