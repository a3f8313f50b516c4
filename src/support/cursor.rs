//! A place in a line of text, for parsers whose errors point at the character.

use std::fmt::Display;

use num_bigint::BigUint;

use super::{Error, Result, text::natural};

/// An error shows this many characters on each side of its place.
const CONTEXT: usize = 35;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Passes `token` if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start();
    }

    /// Passes any spaces, and then one of these tokens if it comes next.
    pub fn eat_any(&mut self, tokens: &[&str]) -> bool {
        self.skip_spaces();
        tokens.iter().any(|token| self.eat(token))
    }

    /// Passes a numeral such as `12` or `1e6`, if one comes next.
    pub fn eat_natural(&mut self) -> Result<Option<BigUint>> {
        let start = *self;
        if !start.peek().is_some_and(|next| next.is_ascii_digit()) {
            return Ok(None);
        }
        let numeral = self.eat_while(|symbol| symbol.is_ascii_digit() || "_eE".contains(symbol));
        natural(numeral).map(Some).map_err(|error| start.blame(error))
    }

    /// The same with any decimal places, as a numerator and a denominator.
    pub fn eat_decimal(&mut self) -> Result<Option<(BigUint, BigUint)>> {
        let Some(whole) = self.eat_natural()? else { return Ok(None) };
        if !self.eat(".") {
            return Ok(Some((whole, 1u8.into())));
        }
        let places = self.eat_while(|symbol| symbol.is_ascii_digit());
        let fraction = natural(places).map_err(|_| self.error("expected a digit"))?;
        let denominator = BigUint::from(10u8).pow(places.len() as u32);
        Ok(Some((whole * &denominator + fraction, denominator)))
    }

    /// Passes the next character if `read` makes something of it.
    pub fn eat_with<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let next = self.peek()?;
        read(next).inspect(|_| self.rest = &self.rest[next.len_utf8()..])
    }

    /// Passes the characters that are `wanted`, and gives them.
    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (eaten, rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        eaten
    }

    /// The text between an earlier place and this one.
    pub fn since(&self, earlier: Self) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// Points an error of input at this place. Other errors are no fault of the place.
    pub fn blame(&self, error: Error) -> Error {
        if let Error::Invalid(cause) = error { self.error(cause) } else { error }
    }

    /// An error that shows the text, with a caret under this place.
    pub fn error(&self, cause: impl Display) -> Error {
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let before = &self.text[..self.text.len() - self.rest.len()];
        let place = before.chars().count();
        let before: String =
            before.chars().skip(place.saturating_sub(CONTEXT)).map(shown).collect();
        let after: String = self.rest.chars().take(CONTEXT).map(shown).collect();
        let indent = " ".repeat(place.min(CONTEXT));
        Error::invalid(format!(
            "{cause}, at character {}\n  {before}{after}\n  {indent}^",
            place + 1
        ))
    }
}
