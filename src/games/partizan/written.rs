//! Written values as a game, so that they can be added to any other, and played.

use super::PartizanGame;
use crate::{
    engine::Options,
    partizan::{Loopy, Ruleset, Shortcut, Side, Value},
    support::{Error, Limits, Result, text::abridged},
};

/// A side moves to one of its options in the canonical form.
pub(crate) struct WrittenValues;

fn move_to(option: &str) -> String {
    format!("move to {}", abridged(option, 60))
}

/// The other names that a saved match may have for the move to an option: with braces for `^[2]`, and also with `1^3` for
/// `1+^3`, and so with `+-1^3` for `+-(1+^3)`.
pub(crate) fn stored_names(option: &Loopy) -> Vec<String> {
    let Some(spelt_out) = option.as_short().and_then(Value::without_names) else {
        return Vec::new();
    };
    let mut pieces = spelt_out.split("+-(");
    let first = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(first, |text, piece| text + "+-" + piece.replacen(')', "", 1).as_str());
    vec![move_to(&spelt_out), move_to(&text.replace("+^", "^"))]
}

impl Ruleset for WrittenValues {
    type Position = Loopy;

    fn options(&self, value: &Loopy, side: Side, options: &mut Options<Loopy>) -> Result<()> {
        options.push_each(value.options(side, options.limits())?.into_iter())
    }

    fn shortcut(&self, value: &Loopy) -> Option<Shortcut<Loopy>> {
        value.as_short().cloned().map(Shortcut::Value)
    }
}

impl PartizanGame for WrittenValues {
    type Position = Loopy;
    type Move = Loopy;
    type Rules = Self;

    const HAS_EXPRESSIONS: bool = true;

    fn rules(&self) -> String {
        "Move to one of your options in the canonical form: Left's come before the bar, and Right's after it.".to_owned()
    }

    fn parse(&self, text: &str, limits: &Limits) -> Result<Loopy> {
        let value = Loopy::read(text, limits)?;
        if !value.has_form() {
            return Err(Error::refused(format!(
                "{} is a pair of sides, which has no moves of its own; `grundy partizan` calculates with it",
                abridged(&value.to_string(), 60)
            )));
        }
        Ok(value)
    }

    fn print(&self, value: &Loopy, _: &Limits) -> Result<String> {
        value.in_full().ok_or_else(|| Error::out_of_reach("the value is too long to write out"))
    }

    /// `2 ^ 3` or `2 * 3`.
    fn as_one(&self, words: &[&str]) -> Option<String> {
        let [number, sign @ ("^" | "*"), count] = *words else { return None };
        let is_numeral = |word: &str| word.ends_with(|last: char| last.is_ascii_digit());
        let sign = if sign == "^" { "**" } else { sign };
        (is_numeral(number) && count.parse::<u64>().is_ok()).then(|| [number, sign, count].concat())
    }

    fn moves(&self, value: &Loopy, side: Side, most: usize, limits: &Limits) -> Result<Vec<Loopy>> {
        Ok(value.options(side, limits)?.into_iter().take(most).collect())
    }

    fn ruleset(&self) -> &Self {
        self
    }

    fn searched(&self, value: &Loopy) -> Loopy {
        value.clone()
    }

    fn store(&self, _: &Loopy, _: &Limits) -> Option<String> {
        None
    }

    fn apply(&self, _: &Loopy, option: &Loopy) -> Vec<Loopy> {
        vec![option.clone()]
    }

    fn describe(&self, _: &Loopy, option: &Loopy) -> String {
        move_to(&option.to_string())
    }
}
