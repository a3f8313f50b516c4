//! The expressions of `grundy nimber`. Square brackets hold ordinary ordinal arithmetic, and
//! everything outside them is nim arithmetic.

use num_bigint::BigUint;

use super::{
    Nimber, Ordinal,
    answer::{Answer, Element},
    division_by_zero,
    meter::Meter,
};
use crate::support::{Error, Limits, Result, cursor::Cursor, relation::Relation, text::natural};

const MAX_NESTING: u32 = 100;
pub(super) const MAX_BITS: u64 = 1 << 20;

/// A long numeral is read in pieces of this many digits, with the limits checked between them.
const DIGITS_AT_ONCE: usize = 4096;

/// The value of an expression in nimbers, or the truth of a comparison between two.
///
/// ```
/// use grundy::{Limits, analysis::evaluate};
///
/// let limits = Limits::new();
/// assert_eq!(evaluate("8 * 8", &limits)?.to_string(), "13");
/// assert_eq!(evaluate("[w^8] * [w^8]", &limits)?.to_string(), "[w^5*2]");
/// assert_eq!(evaluate("[w^w]^5 = 4", &limits)?.to_bool(), Some(true));
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// Square brackets hold ordinary ordinal arithmetic: `+`, `*` and `^`, with `w` for ω. Outside
/// them, `+ - * / ^` and the functions `sqrt`, `inv`, `order` and `mex` are nim arithmetic, and
/// there may be one comparison of `< <= = != >= >`.
///
/// # Errors
///
/// [`Error::Invalid`] points at the character where the text is malformed, divides by 0, or makes
/// too large a number. [`Error::Limit`] means that one of `limits` was reached, or that an
/// operation is out of reach, as for [`Ordinal::checked_mul`]. A short calculation may finish
/// without looking at the limits.
pub fn evaluate(text: &str, limits: &Limits) -> Result<Answer> {
    let mut parser = Parser::new(text, limits);
    let left = parser.sum()?;
    let relation = parser
        .cursor
        .peek()
        .and_then(|_| Relation::SIGNS.into_iter().find(|(symbol, _)| parser.eat(symbol)));
    let answer = match relation {
        Some((_, relation)) => {
            Answer::truth(relation.holds(Some(left.ordinal().cmp(&parser.sum()?.ordinal()))))
        }
        None => Answer::element(left),
    };
    parser.finish(answer)
}

pub(super) fn ordinal(text: &str, limits: &Limits) -> Result<Ordinal> {
    let mut parser = Parser::new(text, limits);
    let element = parser.sum()?;
    parser.finish(element.ordinal())
}

struct Parser<'a> {
    /// Always past any spaces.
    cursor: Cursor<'a>,
    meter: Meter<'a>,
    nesting: u32,
    is_in_brackets: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, limits: &'a Limits) -> Self {
        let mut parser = Self {
            cursor: Cursor::new(text),
            meter: Meter::new(limits),
            nesting: 0,
            is_in_brackets: false,
        };
        parser.eat("");
        parser
    }

    #[inline]
    fn eat(&mut self, token: &str) -> bool {
        let is_there = self.cursor.eat(token);
        if is_there {
            self.cursor.eat_while(char::is_whitespace);
        }
        is_there
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.cursor.error(format!("expected an operator or {token}")))
        }
    }

    fn finish<T>(self, answer: T) -> Result<T> {
        self.cursor
            .peek()
            .map_or(Ok(answer), |_| Err(self.cursor.error("expected an operator, or the end")))
    }

    fn sum(&mut self) -> Result<Element> {
        let mut sum = self.product()?;
        loop {
            let at = self.cursor;
            if !(self.eat("+") || !self.is_in_brackets && self.eat("-")) {
                return Ok(sum);
            }
            sum = match (sum, self.product()?) {
                (a, b) if self.is_in_brackets => {
                    pointing(at, a.ordinal().ordinary_sum(&b.ordinal(), &self.meter))?
                }
                (Element::Small(a), Element::Small(b)) => Element::Small(a + b),
                (a, b) => a.ordinal().add_metered(&b.ordinal(), &self.meter)?.into(),
            };
        }
    }

    fn product(&mut self) -> Result<Element> {
        let mut product = self.power()?;
        loop {
            let at = self.cursor;
            let factor = if self.eat("*") {
                self.power()?
            } else if !self.is_in_brackets && self.eat("/") {
                let divisor = self.power()?;
                self.inverse(divisor, at)?
            } else {
                return Ok(product);
            };
            product = match (product, factor) {
                (a, b) if self.is_in_brackets => {
                    pointing(at, a.ordinal().ordinary_product(&b.ordinal(), &self.meter))?
                }
                (Element::Small(a), Element::Small(b)) => Element::Small(a * b),
                (a, b) => a.ordinal().mul_metered(&b.ordinal(), &self.meter)?.into(),
            };
        }
    }

    /// Every path of the recursion passes through here.
    fn power(&mut self) -> Result<Element> {
        self.meter.count(1)?;
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(self.cursor.error(format!("an expression may nest {MAX_NESTING} deep")));
        }
        let mut base = self.atom()?;
        let at = self.cursor;
        if self.eat("^") {
            if !self.is_in_brackets && self.eat("-") {
                base = self.inverse(base, at)?;
            }
            let exponent = self.power()?;
            let infinite = || {
                at.error("a nim power needs a finite exponent; ordinary powers go in brackets, as in [w^w]")
            };
            base = match (base, exponent) {
                (a, b) if self.is_in_brackets => {
                    pointing(at, a.ordinal().ordinary_power(&b.ordinal(), &self.meter))?
                }
                (Element::Small(a), Element::Small(b)) => Element::Small(a.pow(b.get())),
                (a, b) => {
                    let exponent = b.ordinal().to_finite().ok_or_else(infinite)?;
                    a.ordinal().pow_metered(exponent.get(), &self.meter)?.into()
                }
            };
        }
        self.nesting -= 1;
        Ok(base)
    }

    /// Passes a plain numeral of 64 bits, which is by far the commonest atom.
    fn small_numeral(&mut self) -> Option<Nimber> {
        let mut ahead = self.cursor;
        let digits = ahead.eat_while(|c| c.is_ascii_digit());
        if ahead.peek().is_some_and(is_in_word) {
            return None;
        }
        let small = digits.parse().ok()?;
        self.cursor = ahead;
        self.eat("");
        Some(Nimber::new(small))
    }

    fn atom(&mut self) -> Result<Element> {
        if let Some(small) = self.small_numeral() {
            return Ok(Element::Small(small));
        }
        let at = self.cursor;
        let word = self.cursor.eat_while(is_in_word);
        self.eat("");
        match word {
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => number(word, at, &self.meter),
            "w" | "W" | "ω" => Ok(Ordinal::omega().into()),
            "" if self.eat("(") => self.sum().and_then(|inner| self.expect(")").map(|()| inner)),
            "" if self.eat("[") => {
                let was_in_brackets = std::mem::replace(&mut self.is_in_brackets, true);
                let inner = self.sum()?;
                self.is_in_brackets = was_in_brackets;
                self.expect("]").map(|()| inner)
            }
            // A nimber is its own negative, and may be written with its star.
            "" if !self.is_in_brackets && (self.eat("-") || self.eat("*")) => self.power(),
            _ if !word.is_empty() && !self.is_in_brackets && self.eat("(") => {
                self.call(&word.to_lowercase(), at)
            }
            _ if self.is_in_brackets => Err(at.error("expected a number, w or (")),
            _ => Err(at.error("expected a number, w, (, [, or one of sqrt, inv, order and mex")),
        }
    }

    fn call(&mut self, function: &str, at: Cursor<'_>) -> Result<Element> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.cursor.error("expected an operator, a comma or )"));
            }
            arguments.push(self.sum()?);
        }
        if function == "mex" {
            return Ok(Element::Small(Nimber::mex(arguments.iter().filter_map(Element::small))));
        }
        match (function, <[Element; 1]>::try_from(arguments)) {
            ("inv", Ok([x])) => self.inverse(x, at),
            ("sqrt", Ok([Element::Small(x)])) => Ok(Element::Small(x.sqrt())),
            ("sqrt", Ok([x])) => x.ordinal().sqrt_metered(&self.meter).map(Element::from),
            ("order", Ok([x])) => {
                let order =
                    x.small().and_then(Nimber::order).map(|order| Element::Small(order.into()));
                order.ok_or_else(|| at.error("order needs a nimber from 1 to 2^64 - 1"))
            }
            ("inv" | "sqrt" | "order", _) => {
                Err(at.error(format!("{function} takes one argument")))
            }
            _ => Err(at.error("the functions are sqrt, inv, order and mex")),
        }
    }

    fn inverse(&self, element: Element, at: Cursor<'_>) -> Result<Element> {
        match element {
            Element::Small(small) => {
                small.inverse().map(Element::Small).ok_or_else(|| at.error(division_by_zero()))
            }
            Element::Large(large) => large.inverse_metered(&self.meter).map(Element::from),
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn number(word: &str, at: Cursor<'_>, meter: &Meter) -> Result<Element> {
    let too_large = || at.error(format!("a number may have {MAX_BITS} bits"));
    if word.len() as u64 > MAX_BITS / 3 {
        return Err(too_large());
    }
    meter.count(word.len())?;
    let hexadecimal =
        word.strip_prefix("0x").and_then(|digits| BigUint::parse_bytes(digits.as_bytes(), 16));
    let is_decimal = || word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    let number = match hexadecimal {
        Some(number) => number,
        None if word.len() > DIGITS_AT_ONCE && is_decimal() => long_decimal(word, meter)?,
        None => natural(word).map_err(|error| at.error(error))?,
    };
    if number.bits() > MAX_BITS {
        return Err(too_large());
    }
    // A word as short as 1e99999 can stand for much work.
    meter.count(number.iter_u64_digits().len())?;
    Ok(Ordinal::from(number).into())
}

/// Reads digits and underscores, by Horner's rule on pieces.
fn long_decimal(word: &str, meter: &Meter) -> Result<BigUint> {
    let digits: Vec<u8> = word.bytes().filter(u8::is_ascii_digit).collect();
    let radix = BigUint::from(10u8).pow(DIGITS_AT_ONCE as u32);
    let mut number = BigUint::ZERO;
    for piece in digits.rchunks(DIGITS_AT_ONCE).rev() {
        meter.count(piece.len())?;
        number = number * &radix + BigUint::parse_bytes(piece, 10).expect("these are digits");
    }
    Ok(number)
}

/// Points an error of input at its operator.
fn pointing(at: Cursor<'_>, result: Result<Ordinal>) -> Result<Element> {
    result
        .map(Element::from)
        .map_err(|error| if let Error::Invalid(cause) = error { at.error(cause) } else { error })
}
