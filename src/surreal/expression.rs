//! The calculator: reads an expression and works it out as it goes.

use std::{fmt, str::FromStr};

use super::{MAX_HEIGHT, Surreal, rational::fraction};
use crate::support::{
    Error, Limits, Result, cursor::Cursor, relation::Relation, text::refuse_abbreviated,
};

/// Whatever is printed reads back: each exponent may take a power, two brackets and a sign.
const MAX_DEPTH: u32 = 5 * MAX_HEIGHT;

/// What an expression comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A number.
    Number(Surreal),
    /// Whether a comparison holds.
    Truth(bool),
}

/// Works out an expression with `+ - * / ^`, `w` for ω, and at most one comparison, as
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
    let mut reader = Reader { cursor: Cursor::new(expression), limits, depth: 0 };
    let number = reader.sum()?;
    let answer = match Relation::eat(&mut reader.cursor) {
        Some(relation) => {
            Answer::Truth(relation.holds(Some(number.compare(&reader.sum()?, limits)?)))
        }
        None => Answer::Number(number),
    };
    reader.cursor.peek().map_or(Ok(answer), |_| Err(reader.cursor.error("expected an operator")))
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    limits: &'a Limits,
    depth: u32,
}

impl Reader<'_> {
    fn sum(&mut self) -> Result<Surreal> {
        let mut sum = self.product()?;
        loop {
            self.limits.check()?;
            if self.cursor.eat_any(&["+"]) {
                sum = sum.plus(&self.product()?, self.limits)?;
            } else if self.cursor.eat_any(&["-", "−"]) {
                sum = sum.minus(&self.product()?, self.limits)?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<Surreal> {
        let mut product = self.factor()?;
        loop {
            self.cursor.skip_spaces();
            let place = self.cursor;
            if self.cursor.eat_any(&["*", "·", "×"]) {
                product = product.times(&self.factor()?, self.limits)?;
            } else if self.cursor.eat_any(&["/"]) {
                product = product
                    .over(&self.factor()?, self.limits)
                    .map_err(|error| place.blame(error))?;
            } else {
                return Ok(product);
            }
        }
    }

    /// Powers group to the right, and bind more tightly than a sign: `-w^w^2` is `-(w^(w^2))`.
    fn factor(&mut self) -> Result<Surreal> {
        if self.depth == MAX_DEPTH {
            return Err(self.cursor.error(format!("it is nested over {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let factor = if self.cursor.eat_any(&["-", "−"]) {
            -&self.factor()?
        } else if self.cursor.eat_any(&["+"]) {
            self.factor()?
        } else {
            let base = self.atom()?;
            self.cursor.skip_spaces();
            let place = self.cursor;
            match self.cursor.eat_any(&["^", "**"]) {
                true => {
                    base.power(&self.factor()?, self.limits).map_err(|error| place.blame(error))?
                }
                false => base,
            }
        };
        self.depth -= 1;
        Ok(factor)
    }

    fn atom(&mut self) -> Result<Surreal> {
        if self.cursor.eat_any(&["omega", "w", "W", "ω"]) {
            return Ok(Surreal::omega());
        }
        if self.cursor.eat_any(&["("]) {
            let inside = self.sum()?;
            return if self.cursor.eat_any(&[")"]) {
                Ok(inside)
            } else {
                Err(self.cursor.error("expected ')'"))
            };
        }
        let start = self.cursor;
        let Some((numerator, denominator)) = self.cursor.eat_decimal()? else {
            return Err(start.error("expected a number, w or ("));
        };
        // `1/2w` could be either of two numbers.
        if self.cursor.peek().is_some_and(|next| "wWω(".contains(next)) {
            return Err(self.cursor.error("a product needs its *, as in 2*w"));
        }
        Ok(Surreal::of_rational(fraction(numerator.into(), denominator.into())))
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
