//! The calculator: reads an expression and works it out as it goes. `docs/calculator.md` has the notation.

mod braces;
mod literal;
mod words;

use std::fmt;

use num_bigint::BigUint;

use super::{
    Dyadic, Loopy, Outcome, Value,
    loopy::{LoopyStore, Sides},
    store::MAX_HEIGHT,
};
use crate::support::{
    Limits, Result,
    calculator::{Calculator, Operator, Operators, factor},
    cursor::Cursor,
    relation::Relation,
    spelling::{MINUS, PLUS_OR_MINUS, Sign},
    text::{joined, refuse_abbreviated},
};
use braces::Braces;
pub(crate) use words::CONSTANTS;

/// The last two are also a double bar, as a paper prints it.
const CONFUSED: Sign = &["<>", "≹", "‖", "∥"];

/// What an expression comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A short game, which may be a number.
    Value(Value),
    /// Whether a comparison or a test holds.
    Truth(bool),
    /// Who wins.
    Outcome(Outcome),
    /// A game that equals no short one.
    Loopy(Loopy),
    /// Games, or for a thermograph lists of numbers.
    List(Vec<Answer>),
}

/// Works out an expression in games, as `grundy partizan` does.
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
    let mut reader = Reader::new(expression, limits)?;
    let answer = reader.answer()?;
    reader.cursor.expect_end()?;
    Ok(answer)
}

/// An expression that comes to a game.
pub(super) fn read(text: &str, limits: &Limits) -> Result<Loopy> {
    let mut reader = Reader::new(text, limits)?;
    let game = reader.bare_game()?;
    reader.cursor.expect_end()?;
    reader.store().export(game)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    store: LoopyStore,
    /// Every game that has been written by its options.
    braces: Vec<Braces>,
    /// Those of the braces that are open, each with its place among them.
    labels: Vec<(&'a str, usize)>,
}

#[derive(Clone, Copy)]
enum Term {
    Value(Sides),
    /// By its place among the reader's. It may have no value until the braces around it close.
    Braces(usize),
    Pass,
}

impl<'a> Calculator<'a> for Reader<'a> {
    type Value = Term;

    /// Whatever is printed reads back, even if it ends in `+-(1+^3)`.
    const DEEPEST: u32 = MAX_HEIGHT + 3;
    /// `*` and `^` are values here.
    const PRODUCTS: Operators = &[];
    const HAS_POWERS: bool = false;

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn too_deep() -> String {
        format!("it is nested over {MAX_HEIGHT} deep")
    }

    /// As in the books, the sign of `-1^` belongs to the number alone, and that of `-G:H` to G.
    fn is_at_signed_operand(&mut self) -> bool {
        let mut ahead = self.cursor;
        ahead.is_at(PLUS_OR_MINUS)
            || ahead.eat_any(MINUS) && !ahead.is_at(MINUS) && !ahead.is_at(&["+"])
    }

    /// Ordinal sums group to the right, since only the value of the top matters.
    fn operand(&mut self) -> Result<Term> {
        let base = self.signed_term()?;
        let place = self.cursor.next_place();
        if !self.cursor.eat(":") {
            return Ok(base);
        }
        let top = factor(self)?;
        self.ordinal_sum(base, top).map(Term::Value).map_err(|error| place.blame(error))
    }

    fn natural(&mut self, number: BigUint) -> Result<Term> {
        Ok(Term::Value(self.store.shorts.number(Dyadic::new(number, 0)).into()))
    }

    fn negative(&mut self, term: Term) -> Result<Term> {
        let game = self.value_of(term)?;
        self.store().negative(game).map(Term::Value)
    }

    fn apply(&mut self, left: Term, _: Operator, right: Term) -> Result<Term> {
        let [left, right] = [self.value_of(left)?, self.value_of(right)?];
        self.store().sum(left, right).map(Term::Value)
    }
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, limits: &Limits) -> Result<Self> {
        refuse_abbreviated(text)?;
        let (cursor, store) = (Cursor::new(text), LoopyStore::new(limits));
        Ok(Self { cursor, store, braces: Vec::new(), labels: Vec::new() })
    }

    /// The store, which shares its stack with the brackets that are open.
    fn store(&mut self) -> &mut LoopyStore {
        self.store.shorts.set_brackets(self.cursor.depth);
        &mut self.store
    }

    fn answer(&mut self) -> Result<Answer> {
        if let Some(answer) = self.question()? {
            return Ok(answer);
        }
        let mut barred = self.barred()?;
        if let Some(place) = barred.lone_double_bar().filter(|place| place.is_at(CONFUSED)) {
            self.cursor = place;
            barred.bars.clear();
        }
        let game = self.unbraced(&barred).and_then(|term| self.value_here(term))?;
        let is_confusion = self.cursor.eat_any(CONFUSED);
        let relation = if is_confusion { None } else { Relation::eat(&mut self.cursor) };
        if relation.is_none() && !is_confusion {
            self.cursor.expect_end()?;
            return self.store().export(game).map(Answer::from);
        }
        let other = self.bare_game()?;
        let order = self.store().compare(game, other)?;
        Ok(Answer::Truth(relation.map_or(order.is_none(), |relation| relation.holds(order))))
    }

    /// A sum, or options with bars and no braces around them.
    fn bare_term(&mut self) -> Result<Term> {
        let barred = self.barred()?;
        self.unbraced(&barred)
    }

    fn bare_game(&mut self) -> Result<Sides> {
        self.bare_term().and_then(|term| self.value_here(term))
    }

    /// The value of what has just been read.
    fn value_here(&mut self, term: Term) -> Result<Sides> {
        self.value_of(term).map_err(|error| self.cursor.blame(error))
    }

    /// A sum, or two with `&` between them.
    fn option(&mut self) -> Result<Term> {
        let onside = self.sum()?;
        let place = self.cursor.next_place();
        if !self.cursor.eat("&") {
            return Ok(onside);
        }
        let offside = self.sum()?;
        let [onside, offside] = [self.value_here(onside)?, self.value_here(offside)?];
        self.store().sided(onside, offside).map(Term::Value).map_err(|error| place.blame(error))
    }

    fn signed_term(&mut self) -> Result<Term> {
        let (place, mut ahead) = (self.cursor.next_place(), self.cursor);
        if !ahead.eat_any(MINUS) || ahead.is_at_number() {
            return self.term();
        }
        self.cursor = ahead.next_place();
        let term = self.term()?;
        self.negative(term).map_err(|error| place.blame(error))
    }

    fn term(&mut self) -> Result<Term> {
        if self.cursor.eat_any(PLUS_OR_MINUS) {
            self.switch()
        } else if self.cursor.eat("(") {
            let term = self.bare_term()?;
            self.cursor.expect(")")?;
            Ok(term)
        } else if self.cursor.eat("{") {
            self.braced()
        } else if self.cursor.peek().is_some_and(|next| next.is_alphabetic() && next != 'v') {
            self.word()
        } else {
            self.literal().map(Term::Value)
        }
    }
}

impl Answer {
    /// The game that it is, if it is one.
    pub(crate) fn into_game(self) -> Option<Loopy> {
        match self {
            Self::Value(value) => Some(value.into()),
            Self::Loopy(value) => Some(value),
            _ => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Loopy(value) => value.fmt(f),
            Self::List(items) => f.pad(&format!("[{}]", joined(items, ", "))),
        }
    }
}
