//! The calculator: reads an expression and works it out as it goes. `docs/partizan.md` has the notation.

use std::{cmp::Ordering, fmt};

use num_bigint::BigUint;

use super::{Dyadic, Id, Outcome, Pair, Side, Store, Value, simple::Simple, store::MAX_HEIGHT};
use crate::support::{
    Error, Limits, Result,
    cursor::Cursor,
    relation::Relation,
    text::{closest, quoted, refuse_abbreviated},
};

/// Whatever is printed reads back: a switch takes a sign and a pair of braces for each level.
const MAX_DEPTH: u32 = MAX_HEIGHT + 2;

const MOST_BARS: usize = 100;

const FUNCTIONS: [&str; 11] = [
    "temperature",
    "mean",
    "left_stop",
    "right_stop",
    "birthday",
    "atomic_weight",
    "outcome",
    "cool",
    "heat",
    "tiny",
    "miny",
];

/// What an expression comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A game, which may be a number.
    Value(Value),
    /// Whether a comparison holds.
    Truth(bool),
    /// Who wins.
    Outcome(Outcome),
}

/// Works out an expression in short games, as `grundy partizan` does.
///
/// ```
/// use grundy::{Limits, partizan::evaluate};
///
/// let limits = &Limits::new();
/// assert_eq!(evaluate("{0|^} + *", limits)?.to_string(), "^^");
/// assert_eq!(evaluate("^ <> *", limits)?.to_string(), "true");
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// If the text makes no sense, and then the error points at the character; if it is nested over 200
/// deep; or if a limit is reached.
pub fn evaluate(expression: &str, limits: &Limits) -> Result<Answer> {
    let store = &mut Store::new(limits);
    let mut reader = Reader::new(expression, store)?;
    let answer = reader.answer()?;
    reader.expect_end().map(|()| answer)
}

/// An expression that comes to a value.
pub(super) fn read(text: &str, store: &mut Store) -> Result<Id> {
    let mut reader = Reader::new(text, store)?;
    let game = reader.bare_game()?;
    reader.expect_end().map(|()| game)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    store: &'a mut Store,
    depth: u32,
}

/// Lists of options, with the number of bars between each two.
struct Barred<'a> {
    lists: Vec<Vec<Id>>,
    bars: Vec<(usize, Cursor<'a>)>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, store: &'a mut Store) -> Result<Self> {
        refuse_abbreviated(text)?;
        Ok(Self { cursor: Cursor::new(text), store, depth: 0 })
    }

    fn answer(&mut self) -> Result<Answer> {
        let start = self.cursor;
        if self.name() == "outcome" {
            self.expect("(")?;
            let game = self.bare_game()?;
            self.expect(")")?;
            return self.store.outcome(game).map(Answer::Outcome);
        }
        self.cursor = start;
        let game = self.bare_game()?;
        let is_confusion = self.cursor.eat_any(&["<>"]);
        let relation = if is_confusion { None } else { Relation::eat(&mut self.cursor) };
        if relation.is_none() && !is_confusion {
            return self.store.export(game).map(Answer::Value);
        }
        let other = self.bare_game()?;
        let order: Option<Ordering> = self.store.compare(game, other)?;
        Ok(Answer::Truth(relation.map_or(order.is_none(), |relation| relation.holds(order))))
    }

    /// A sum, or options with bars and no braces around them.
    fn bare_game(&mut self) -> Result<Id> {
        let barred = self.barred()?;
        self.game_of(&barred)
    }

    fn game_of(&mut self, barred: &Barred<'_>) -> Result<Id> {
        match self.options_of(&barred.lists, &barred.bars)?[..] {
            [game] => Ok(game),
            [] => Err(self.cursor.error("expected a value, such as 1/2, *2, ^ or {1|0}")),
            _ => Err(self.cursor.error("a list of options needs a bar, as in {0,*|-1}")),
        }
    }

    fn barred(&mut self) -> Result<Barred<'a>> {
        let mut barred = Barred { lists: Vec::new(), bars: Vec::new() };
        loop {
            self.cursor.skip_spaces();
            let mut list = Vec::new();
            if self.cursor.peek().is_some_and(|next| !"|})".contains(next)) {
                list.push(self.sum()?);
                while self.cursor.eat_any(&[","]) {
                    list.push(self.sum()?);
                }
            }
            barred.lists.push(list);
            let place = self.cursor;
            match self.cursor.eat_while(|symbol| symbol == '|').len() {
                0 => return Ok(barred),
                bars @ ..=MOST_BARS => barred.bars.push((bars, place)),
                _ => return Err(place.error(format!("at most {MOST_BARS} bars stand together"))),
            }
        }
    }

    /// With no bar, the one list. Otherwise the one game that the longest bar divides.
    fn options_of(&mut self, lists: &[Vec<Id>], bars: &[(usize, Cursor<'_>)]) -> Result<Vec<Id>> {
        let Some(longest) = (0..bars.len()).max_by_key(|&index| bars[index].0) else {
            return Ok(lists[0].clone());
        };
        let (length, place) = bars[longest];
        if bars[..longest].iter().any(|bar| bar.0 == length) {
            return Err(place.error("one bar must be longer than the others, as in {3||2|1}"));
        }
        let left = self.options_of(&lists[..=longest], &bars[..longest])?;
        let right = self.options_of(&lists[longest + 1..], &bars[longest + 1..])?;
        Ok(vec![self.store.game(Pair([left, right]))?])
    }

    fn sum(&mut self) -> Result<Id> {
        let mut sum = self.term()?;
        loop {
            let term = if self.cursor.eat_any(&["+-", "±"]) {
                self.nested(Self::switch)?
            } else if self.cursor.eat_any(&["+"]) {
                self.term()?
            } else if self.cursor.eat_any(&["-", "−"]) {
                let term = self.term()?;
                self.store.negative(term)?
            } else {
                return Ok(sum);
            };
            sum = self.store.sum(sum, term)?;
        }
    }

    fn term(&mut self) -> Result<Id> {
        if self.cursor.eat_any(&["+-", "±"]) {
            self.nested(Self::switch)
        } else if self.cursor.eat_any(&["-", "−"]) {
            // As in the books, the sign of `-1^` belongs to the number alone.
            if self.cursor.peek().is_some_and(|next| next.is_ascii_digit()) {
                return self.simple(Side::Right);
            }
            let term = self.nested(Self::term)?;
            self.store.negative(term)
        } else if self.cursor.eat_any(&["+"]) {
            self.nested(Self::term)
        } else if self.cursor.eat_any(&["("]) {
            let game = self.nested(Self::bare_game)?;
            self.expect(")").map(|()| game)
        } else if self.cursor.eat_any(&["{"]) {
            let barred = self.nested(Self::barred)?;
            if barred.bars.is_empty() {
                return Err(self.cursor.error("expected a bar, as in {1|0}"));
            }
            self.expect("}")?;
            self.game_of(&barred)
        } else if self.cursor.peek().is_some_and(|next| next.is_alphabetic() && next != 'v') {
            self.nested(Self::call)
        } else {
            self.simple(Side::Left)
        }
    }

    /// What follows `+-`: Left's options, whose negatives are Right's.
    fn switch(&mut self) -> Result<Id> {
        let left = if self.cursor.eat_any(&["{"]) {
            let Barred { lists, bars } = self.barred()?;
            self.expect("}")?;
            self.options_of(&lists, &bars)?
        } else {
            vec![self.term()?]
        };
        let right =
            left.iter().map(|&option| self.store.negative(option)).collect::<Result<_>>()?;
        self.store.game(Pair([left, right]))
    }

    fn call(&mut self) -> Result<Id> {
        let start = self.cursor;
        let name = self.name();
        if name == "outcome" {
            return Err(start.error("an outcome is no game, so it must stand alone"));
        }
        if !FUNCTIONS.contains(&name.as_str()) {
            let hint = closest(&name, FUNCTIONS).map(|near| format!(" (did you mean {near}?)"));
            let cause = format!("there is no function {}", quoted(&name));
            return Err(start.error(cause + hint.as_deref().unwrap_or("")));
        }
        self.expect("(")?;
        let result = if name == "cool" || name == "heat" {
            let game = self.sum()?;
            self.expect(",")?;
            let by = self.sum()?;
            match self.store.as_number(by).cloned() {
                _ if name == "heat" => self.store.heat(game, by),
                Some(by) => self.store.cool(game, &by),
                None => Err(start.error("a game can be cooled only by a number")),
            }
        } else {
            self.bare_game().and_then(|game| apply(&name, game, self.store))
        }?;
        self.expect(")").map(|()| result)
    }

    /// A number, ups and a star, of which any may be missing: `1/2`, `^^`, `1v3*2`.
    fn simple(&mut self, sign: Side) -> Result<Id> {
        let start = self.cursor;
        let mut simple = Simple::from(self.number()?.unwrap_or_default().towards(sign));
        let arrows = [('^', 1), ('↑', 1), ('⇑', 2), ('v', -1), ('↓', -1), ('⇓', -2)];
        let ups_of = |symbol| arrows.iter().find(|arrow| arrow.0 == symbol).map(|arrow| arrow.1);
        if let Some(ups) = self.cursor.eat_with(ups_of) {
            let repeats = self.cursor.eat_while(|symbol| ups_of(symbol) == Some(ups));
            simple.ups = ups * (1 + repeats.chars().count() as i64);
            if simple.ups.abs() == 1 {
                simple.ups *= self.count::<i64>("under 2^63 ups")?.unwrap_or(1);
            }
        }
        if self.cursor.eat("*") || self.cursor.eat("∗") {
            simple.star = self.count("a nimber under 2^64")?.unwrap_or(1);
        }
        if self.cursor.since(start).is_empty() {
            return Err(start.error("expected a value, such as 1/2, *2, ^ or {1|0}"));
        }
        Ok(self.store.simple(simple))
    }

    fn number(&mut self) -> Result<Option<Dyadic>> {
        let start = self.cursor;
        let Some((numerator, mut denominator)) = self.cursor.eat_decimal()? else {
            return Ok(None);
        };
        if self.cursor.eat("/") {
            let divisor = self.cursor.eat_natural()?;
            denominator *= divisor.ok_or_else(|| self.cursor.error("expected a denominator"))?;
        }
        if denominator == BigUint::ZERO {
            return Err(start.error("division by zero"));
        }
        let not_short =
            "the denominator of a short game is a power of two; `surreal` has all fractions";
        Dyadic::of_fraction(numerator, &denominator).map(Some).ok_or_else(|| start.error(not_short))
    }

    fn count<T: TryFrom<BigUint>>(&mut self, most: &str) -> Result<Option<T>> {
        let too_large = |_| Error::out_of_reach(format!("a value may have {most}"));
        self.cursor.eat_natural()?.map(|count| count.try_into().map_err(too_large)).transpose()
    }

    fn name(&mut self) -> String {
        self.cursor.skip_spaces();
        self.cursor.eat_while(|symbol| symbol.is_alphabetic() || symbol == '_').to_lowercase()
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.cursor.error(format!("it is nested over {MAX_HEIGHT} deep")));
        }
        self.depth += 1;
        self.store.set_brackets(self.depth);
        let result = read(self);
        self.depth -= 1;
        self.store.set_brackets(self.depth);
        result
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.cursor.eat_any(&[token]) {
            Ok(())
        } else {
            Err(self.cursor.error(format!("expected '{token}'")))
        }
    }

    fn expect_end(&mut self) -> Result<()> {
        self.cursor.skip_spaces();
        self.cursor.peek().map_or(Ok(()), |_| Err(self.cursor.error("expected an operator")))
    }
}

/// A function of one game.
fn apply(function: &str, game: Id, store: &mut Store) -> Result<Id> {
    let number = match function {
        "atomic_weight" => return store.atomic_weight(game),
        "tiny" | "miny" => {
            let negative = store.negative(game)?;
            let threat = store.game(Pair([vec![Id::ZERO], vec![negative]]))?;
            let tiny = store.game(Pair([vec![Id::ZERO], vec![threat]]))?;
            return if function == "tiny" { Ok(tiny) } else { store.negative(tiny) };
        }
        "temperature" => store.temperature_and_mean(game)?.0,
        "mean" => store.temperature_and_mean(game)?.1,
        "left_stop" => store.stop(game, Side::Left).clone(),
        "right_stop" => store.stop(game, Side::Right).clone(),
        _ => Dyadic::new(store.export(game)?.birthday(), 0),
    };
    Ok(store.number(number))
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Outcome(outcome) => outcome.fmt(f),
        }
    }
}
