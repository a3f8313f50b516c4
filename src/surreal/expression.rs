//! The calculator: reads an expression and works it out as it goes.

use std::{fmt, str::FromStr};

use num_bigint::{BigInt, BigUint};

use super::{MAX_HEIGHT, Surreal, rational::fraction};
use crate::support::{
    Error, Limits, Result,
    calculator::{Calculator, Operator},
    cursor::Cursor,
    relation::Relation,
    spelling::OMEGA,
    text::refuse_abbreviated,
};

/// What an expression comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A number.
    Number(Surreal),
    /// Whether a comparison holds.
    Truth(bool),
}

/// Works out an expression with `+ - * / ^`, `w` for ω, `{0|1}`, `sqrt`, `birthday`, and at most one comparison, as
/// `grundy surreal` does.
///
/// ```
/// use grundy::{Limits, surreal::evaluate};
///
/// assert_eq!(evaluate("(w^2 - 1)/(w - 1)", &Limits::new())?.to_string(), "w + 1");
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// If the text makes no sense, divides by zero or is nested over 500 deep, and then the error points
/// at the character; or if a result is far too large, or a limit is reached.
pub fn evaluate(expression: &str, limits: &Limits) -> Result<Answer> {
    refuse_abbreviated(expression)?;
    let mut reader = Reader { cursor: Cursor::new(expression), limits };
    let number = reader.sum()?;
    let answer = match Relation::eat(&mut reader.cursor) {
        Some(relation) => {
            Answer::Truth(relation.holds(Some(number.compare(&reader.sum()?, limits)?)))
        }
        None => Answer::Number(number),
    };
    reader.cursor.expect_end()?;
    Ok(answer)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    limits: &'a Limits,
}

impl<'a> Calculator<'a> for Reader<'a> {
    type Value = Surreal;

    /// Whatever is printed reads back: each exponent may take a power, two brackets and a sign.
    const DEEPEST: u32 = 5 * MAX_HEIGHT;
    const ADDS_BY_HALVES: bool = true;

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn operand(&mut self) -> Result<Surreal> {
        self.limits.check()?;
        if self.cursor.eat_any(OMEGA) {
            return Ok(Surreal::omega());
        }
        let start = self.cursor;
        if self.cursor.is_at(&["("]) {
            return self.in_parentheses();
        }
        if self.cursor.eat("{") {
            let (left, right) = (self.list("|")?, self.list("}")?);
            return Surreal::between(&left, &right, self.limits)
                .map_err(|error| start.blame(error));
        }
        if self.cursor.eat("sqrt") {
            return self.in_parentheses()?.sqrt(self.limits).map_err(|error| start.blame(error));
        }
        if self.cursor.eat("birthday") {
            return self.in_parentheses()?.birthday(self.limits);
        }
        let Some((numerator, denominator)) = self.cursor.eat_decimal()? else {
            return Err(self.cursor.error("expected a number, w, (, {, sqrt or birthday"));
        };
        // `1/2w` could be either of two numbers.
        if self.cursor.is_at(OMEGA) || self.cursor.is_at(&["("]) {
            return Err(self.cursor.error("a product needs its *, as in 2*w"));
        }
        fraction(numerator.into(), denominator.into(), self.limits).map(Surreal::of_rational)
    }

    fn natural(&mut self, number: BigUint) -> Result<Surreal> {
        Ok(BigInt::from(number).into())
    }

    fn negative(&mut self, number: Surreal) -> Result<Surreal> {
        Ok(-&number)
    }

    fn apply(&mut self, left: Surreal, operator: Operator, right: Surreal) -> Result<Surreal> {
        match operator {
            Operator::Plus => left.plus(&right, self.limits),
            Operator::Times => left.times(&right, self.limits),
            Operator::Over => left.over(&right, self.limits),
            _ => left.power(&right, self.limits),
        }
    }
}

impl Reader<'_> {
    fn in_parentheses(&mut self) -> Result<Surreal> {
        self.cursor.expect("(")?;
        let inside = self.sum()?;
        self.cursor.expect(")").and(Ok(inside))
    }

    /// The options of one side, and the sign that ends them.
    fn list(&mut self, end: &str) -> Result<Vec<Surreal>> {
        let mut options = Vec::new();
        while !self.cursor.eat_any(&[end]) {
            if !options.is_empty() && !self.cursor.eat_any(&[","]) {
                return Err(self.cursor.error(format!("expected ',' or '{end}'")));
            }
            options.push(self.sum()?);
        }
        Ok(options)
    }
}

impl FromStr for Surreal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match evaluate(text, &Limits::new())? {
            Answer::Number(number) => Ok(number),
            Answer::Truth(_) => Err(Error::invalid("a comparison is no number")),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
        }
    }
}
