//! Random formulas against plain arithmetic, and every rule of the language.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    syntax::{Form, Operation},
    *,
};
use crate::partizan::Loopy;

/// With `a = 7`, `b = -3`, and `value` the game `{2|1}`.
fn holds(text: &str) -> Result<bool> {
    let limits = Limits::new();
    let scope = Scope {
        inputs: vec![("a", Type::Integer), ("b", Type::Integer), ("value", Type::Game)],
        withheld: Vec::new(),
        value_type: Type::Game,
        read: &|text, kind| match kind {
            Type::Game => Loopy::read(text, &limits).map(Datum::from),
            _ => invalid("no such thing"),
        },
    };
    let game = Loopy::read("{2|1}", &limits)?;
    let inputs = [Datum::integer(7i64), Datum::integer(-3i64), game.into()];
    let condition = Formula::read(text, &scope, &|_, _| invalid("no rows"))?.into_condition()?;
    let result = condition.evaluate(&|input: usize| inputs[input].clone(), &limits)?;
    Ok(matches!(result, Datum::Truth(true)))
}

#[track_caller]
fn assert_all_hold(formulas: &[&str]) {
    for text in formulas {
        assert!(holds(text).unwrap_or_else(|error| panic!("{error}")), "{text}");
        assert!(!holds(&format!("!({text})")).unwrap(), "{text}");
    }
}

/// An integer formula, with no more parentheses than it needs.
struct Random {
    text: String,
    /// With every operation in parentheses, and its operator first.
    shape: String,
    /// `None` if it divides by 0.
    value: Option<BigInt>,
    strength: u8,
}

const OPERATORS: [(&str, Operation, u8); 8] = [
    ("|", Operation::BitOr, 1),
    ("^", Operation::Xor, 2),
    ("&", Operation::BitAnd, 3),
    ("+", Operation::Add, 4),
    ("-", Operation::Subtract, 4),
    ("*", Operation::Multiply, 5),
    ("/", Operation::Divide, 5),
    ("%", Operation::Remainder, 5),
];

fn random(rng: &mut ChaCha8Rng, depth: u32) -> Random {
    if depth == 0 || rng.random_ratio(1, 6) {
        let bits = *[0, 0, 31, 32, 62, 63, 64, 130].choose(rng).unwrap();
        let number: BigInt = (BigInt::from(1) << bits) + rng.random_range(-1..4);
        let (text, value) = match rng.random_range(0..6) {
            0 => ("a".to_owned(), 7.into()),
            1 => ("b".to_owned(), (-3).into()),
            _ => (number.to_string(), number),
        };
        return Random { shape: text.clone(), text, value: Some(value), strength: 9 };
    }
    let enclosed = |part: &Random, is_needed: bool| {
        if is_needed { format!("({})", part.text) } else { part.text.clone() }
    };
    let left = random(rng, depth - 1);
    if rng.random_ratio(1, 5) {
        let text = format!("-{}", enclosed(&left, left.strength < 6));
        let shape = format!("(Negate {})", left.shape);
        return Random { text, shape, value: left.value.map(|value| -value), strength: 6 };
    }
    let right = random(rng, depth - 1);
    let &(sign, operation, strength) = OPERATORS.choose(rng).unwrap();
    let is_unclear = sign == "|" && right.strength == 2;
    let text = format!(
        "{} {sign} {}",
        enclosed(&left, left.strength < strength),
        enclosed(&right, right.strength <= strength || is_unclear)
    );
    let shape = format!("({operation:?} {} {})", left.shape, right.shape);
    let value = left.value.zip(right.value).and_then(|(a, b)| match sign {
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "&" => Some(a & b),
        "+" => Some(a + b),
        "-" => Some(a - b),
        "*" => Some(a * b),
        _ if b.is_zero() => None,
        "/" => Some(a / b),
        _ => Some(a % b),
    });
    Random { text, shape, value, strength }
}

fn shape(term: &Term) -> String {
    let mut operands = term.operands.iter().map(shape);
    match (&term.form, term.operands.len()) {
        (Form::Name(name), _) => name.clone(),
        (Form::Constant(Datum::Integer(integer)), _) => integer.to_string(),
        (Form::Apply(operation), 1) => format!("({operation:?} {})", operands.next().unwrap()),
        (Form::Apply(operation), _) => {
            operands.reduce(|left, right| format!("({operation:?} {left} {right})")).unwrap()
        }
        _ => panic!("no random formula has this"),
    }
}

#[test]
fn a_printed_tree_reads_back_and_has_its_value() {
    let mut rng = ChaCha8Rng::seed_from_u64(26);
    for _ in 0..3000 {
        let Random { text, shape: expected, value, .. } = random(&mut rng, 4);
        assert_eq!(shape(&parse::parse(Source::new(&text)).unwrap().term), expected, "{text}");
        match value {
            Some(value) => assert!(holds(&format!("{text} == {value}")).unwrap(), "{text}"),
            None => assert!(holds(&format!("{text} == 0")).is_err(), "{text}"),
        }
    }
}

#[test]
fn integer_functions_agree_with_big_integers_around_the_size_of_a_word() {
    for bits in [1u32, 5, 62, 63, 64, 65, 200] {
        for n in (-1..=1).map(|step: i32| (BigInt::from(1) << bits) + step) {
            let (root, ones, twos) = (n.sqrt(), n.magnitude().count_ones(), n.trailing_zeros());
            let formulas = [
                format!("isqrt({n}) == {root} == floor(sqrt({n}))"),
                format!("popcount({n}) == {ones} && bit_length(-{n}) == {}", n.bits()),
                format!("v2(-{n}) == {} && abs(-{n}) == {n}", twos.unwrap()),
                format!("{n} << 3 == {} && -{n} >> 3 == {}", &n << 3, -&n >> 3),
                format!("(-{n}) ** 3 == {} && gcd(-6 * {n}, 10 * {n}) == 2 * {n}", -n.pow(3)),
                format!("floor(-{n} / 4) == {} == -ceil({n} / 4)", -&n >> 2),
            ];
            assert_all_hold(&formulas.each_ref().map(String::as_str));
        }
    }
}

/// A real formula, and its value times 2^400.
fn random_real(rng: &mut ChaCha8Rng, depth: u32) -> (String, BigInt) {
    const BITS: u32 = 400;
    if depth == 0 {
        let radicand: u32 = *[1, 2, 3, 8, 9, 12, 18].choose(rng).unwrap();
        let factor = rng.random_range(-9..=9);
        let root = (BigInt::from(radicand) << (2 * BITS)).sqrt();
        return (format!("({factor} * sqrt({radicand}))"), root * factor);
    }
    let ((left, a), (right, b)) = (random_real(rng, depth - 1), random_real(rng, depth - 1));
    match rng.random_range(0..4) {
        0 if b.bits() > u64::from(BITS) - 20 => (format!("({left} / {right})"), (a << BITS) / b),
        1 => (format!("({left} * {right})"), (a * b) >> BITS),
        2 => (format!("({left} - {right})"), a - b),
        _ => (format!("({left} + {right})"), a + b),
    }
}

#[test]
fn roots_agree_with_400_binary_places() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..400 {
        let (text, scaled) = random_real(&mut rng, 3);
        // A value within 2^-300 of a multiple of 2^-100 is that multiple.
        let floor = (&scaled + (BigInt::from(1) << 100)) >> 300;
        let sign = if scaled.bits() < 100 {
            "=="
        } else if scaled.is_negative() {
            "<"
        } else {
            ">"
        };
        assert_all_hold(&[&format!("floor({text} * 2 ** 100) == {floor} && {text} {sign} 0")]);
    }
}

/// A formula that mixes integers and decimals, and its numerator and positive denominator.
fn random_fraction(rng: &mut ChaCha8Rng, depth: u32) -> (String, i128, i128) {
    if depth == 0 {
        let whole = rng.random_range(1..9);
        let is_decimal = rng.random_ratio(1, 4);
        return if is_decimal {
            (format!("{whole}.5"), 2 * whole + 1, 2)
        } else {
            (whole.to_string(), whole, 1)
        };
    }
    let (left, a, b) = random_fraction(rng, depth - 1);
    let (right, c, d) = random_fraction(rng, depth - 1);
    match rng.random_range(0..7) {
        0 => (format!("({left} + {right})"), a * d + c * b, b * d),
        1 => (format!("({left} * {right})"), a * c, b * d),
        2 => (format!("({left} / {right})"), a * d, b * c),
        3 => (format!("({left} / 3 / {right})"), a * d, 3 * b * c),
        4 => (format!("({left} ** -1)"), b, a),
        5 if a * d < c * b => (format!("min({left}, {right})"), a, b),
        _ => (format!("(if a > 0 {{ {right} }} else {{ {left} }})"), c, d),
    }
}

#[test]
fn nothing_beside_a_real_is_rounded() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for _ in 0..1000 {
        let (text, numerator, denominator) = random_fraction(&mut rng, 3);
        assert_all_hold(&[&format!("{text} * {denominator} == {numerator}.0")]);
    }
}

#[test]
fn reals_are_exact() {
    assert_all_hold(&[
        "phi * phi == phi + 1 == 1 / phi + 2 == (3 + sqrt(5)) / 2",
        "0.1 + 0.2 == 0.3 && 1e-3 * 1_000 == 1 && 2.5e1 == 25",
        "sqrt(8) == 2 * sqrt(2) && 1 / (sqrt(8) + 2 * sqrt(2)) == sqrt(1/32)",
        "floor(phi * 1e30) == 1618033988749894848204586834365",
        "floor(phi ** 100 / sqrt(5) + 1/2) == 354224848179261915075",
        "min(phi, 3/2, sqrt(3)) == 1.5 && max(phi, 1) == abs(-phi) && phi ** -1 == phi - 1",
    ]);
}

#[test]
fn division_rounds_between_integers_and_nowhere_else() {
    assert_all_hold(&[
        "a / 2 == 3 && -a / 2 == -3 && -a % 2 == -1 && a % b == 1",
        "a / 2 == 3.5 && ceil(a / 2) == 4 && floor(-a / 2) == -4 && 2 ** -1 == 0.5",
        "let half = 1/2; half == 0 && half == 0.5",
        "a / 2 < 15 / 4 < phi * 3",
        "(if a > 0 { 1/2 } else { 0 }) == 0.5 && abs(min(-1/2, 0)) == 0.5",
        "a / 2 % 2 == 1.0 && floor(phi) + 1/2 == 1",
        "value - \"+-(1/2)\" == 3/2",
    ]);
}

#[test]
fn games_are_partly_ordered_against_any_number() {
    assert_all_hold(&[
        "2/3 < value < sqrt(5) && value != 3/2 && value + value == 3",
        "!(value <= 4/3) && !(value >= phi) && !(value <= 1) && !value.is_number()",
        "value == if a == 7 { \"{2|1}\" } else { 0 }",
        "-value in [0, '{-1|-2}'] && (value + value).to_float() * 2 == 6",
    ]);
}

#[test]
fn the_notation_means_what_it_says() {
    assert_all_hold(&[
        "0 <= a <= 9 && !(0 <= a <= 6) && 9 > a >= 7 > b",
        "4 == a ^ 3 && a & 1 == 1 && 2 ** 3 ** 2 == 512 && 0b101 + 0x10 == 21",
        "(a == 7) ^ (b == 7) && (a > 0) == (b < 0) && a.is_odd && b.abs() == 3",
        "let a = a + 1; let c = a * a; if c < 9 { false } else if c == 64 { true } else { false }",
        "a == 7 || 1 / 0 == 0",
        "a in [1, 7,] && !(a in []) && a ≥ 2 × 3 − 1",
        "(-1) ** 1e30 == 1 && 0 ** 0 == 1 && 0 << 1e30 == 0 && b >> 1e30 == -1",
    ]);
    assert_all_hold(&[&format!("{} == 5000", vec!["1"; 5000].join(" + "))]);
}

#[test]
fn a_mistake_is_shown_at_its_character_with_what_was_meant() {
    let mistakes = [
        ("a = 7", 3, "write == to compare"),
        ("a == 7 and b < 0", 8, "write &&"),
        ("2a == 14", 2, "needs its *"),
        ("valeu == 0", 1, "you may mean value"),
        ("flor(a) == 0", 1, "you may mean floor"),
        ("min(a) == 0", 1, "two arguments or more"),
        ("a // 2 == 3", 3, "floor(a / b)"),
        ("value == *", 10, "in quotes"),
        ("a == \"7\"", 3, "never alike"),
        ("\"1\" == \"1\"", 5, "only beside"),
        ("a + 1", 3, "true or false"),
        ("a % 2 && true", 3, "expected a condition"),
        ("phi ^ 2 > 2", 5, "a power is written **"),
        ("a ** (1/2) > 2", 3, "sqrt"),
        ("value * 2 == 3", 1, "to_float"),
        ("if a > 0 { true }", 18, "expected else"),
        ("let x = c; true", 9, "means nothing"),
        ("(a == 7", 8, "expected )"),
        ("a == 1 | b == 2", 8, "Join comparisons"),
        ("a < b == 1 < 2", 7, "two ways"),
        ("a != b != 7", 8, "two ways"),
        ("1 << a - 1 == 64", 3, "two ways"),
        ("a | b ^ 1 == 0", 3, "two ways"),
        ("-a ** 2 < 0", 1, "two ways"),
        ("true == false == false", 6, "two ways"),
        ("1 + a / (b + 3) == 0", 7, "division by zero"),
        ("v2(0) == 0", 1, "undefined"),
        ("2 ** b == 0", 3, "cannot be negative"),
        ("sqrt(phi) > 1", 1, "irrational"),
        ("value + 1/3 > 0", 7, "power of 2"),
        ("9 ** 9 ** 9 > 0", 3, "2^23 bits"),
        ("1 << 1e30 > 0", 3, "2^23 bits"),
    ];
    for (text, place, advice) in mistakes {
        let message = holds(text).expect_err(text).to_string();
        let is_shown = message.contains(&format!("at character {place}\n"));
        assert!(is_shown && message.contains(advice), "{message}");
    }
}

#[test]
fn a_formula_past_the_limits_is_refused() {
    let refusal = |text: String| holds(&text).unwrap_err().to_string();
    for piece in
        ["(", "-", "!", "abs(", "2 ** ", "1 + 1 - ", "if ", "if true { 1 } else ", "(let x = "]
    {
        assert!(refusal(piece.repeat(100_000)).contains("100 deep"), "{piece}");
    }
    assert!(refusal(format!("a{}", ".abs".repeat(100_000))).contains("100 deep"));
    assert!(refusal("let a = a + a; ".repeat(50)).contains("100,000 terms"));
    let roots = [2, 3, 5, 7, 11, 13, 17].map(|prime| format!("sqrt({prime})")).join("+");
    assert!(refusal(format!("{roots} > 0")).contains("6 different square roots"));
}
