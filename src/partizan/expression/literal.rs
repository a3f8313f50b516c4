//! Reads a number, ups and a star, of which any may be missing: `1/2`, `^^`, `1v3*2`.

use num_bigint::BigUint;

use crate::{
    partizan::{Dyadic, Side, simple::Simple},
    support::{
        Error, Result,
        cursor::Cursor,
        spelling::{MINUS, OVER, STAR},
        text::{abridged, natural},
    },
};

const ARROWS: [(char, i64); 6] = [('^', 1), ('↑', 1), ('⇑', 2), ('v', -1), ('↓', -1), ('⇓', -2)];

impl Simple {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Self> {
        let start = *cursor;
        let side = if cursor.eat_any(MINUS) { Side::Right } else { Side::Left };
        let number = number(cursor)?;
        // Nobody writes a power of 1.
        if number.is_some() && !["1", "-1"].contains(&cursor.since(start)) {
            refuse_power(start, cursor.next_place())?;
        }
        let ups = ups(cursor)?;
        let star = star(cursor)?;
        if cursor.since(start).is_empty() {
            return Err(start.error("expected a value, such as 1/2, *2, ^ or {1|0}"));
        }
        Ok(Self { number: number.unwrap_or_default().towards(side), ups, star })
    }
}

/// Whether the text of a value ends in its one up or down, so that an exponent may follow.
pub(super) fn ends_in_one_arrow(text: &str, value: &Simple) -> bool {
    value.ups.abs() == 1 && text.ends_with(ARROWS.map(|arrow| arrow.0))
}

fn number(cursor: &mut Cursor<'_>) -> Result<Option<Dyadic>> {
    let start = *cursor;
    let Some([mut numerator, mut denominator]) = power(cursor)? else { return Ok(None) };
    if cursor.eat_any(OVER) {
        cursor.skip_spaces();
        let [above, below] =
            power(cursor)?.ok_or_else(|| cursor.error("expected a denominator"))?;
        numerator *= below;
        denominator *= above;
    }
    if denominator == BigUint::ZERO {
        return Err(start.error("division by zero"));
    }
    let not_short =
        "the denominator of a short game is a power of two; `surreal` has all fractions";
    Dyadic::of_fraction(numerator, &denominator).map(Some).ok_or_else(|| start.error(not_short))
}

/// The numerator and the denominator of a numeral, or of its power: `2**10`, `2**-3` or `2²`.
fn power(cursor: &mut Cursor<'_>) -> Result<Option<[BigUint; 2]>> {
    let Some((above, below)) = cursor.eat_decimal()? else { return Ok(None) };
    let place = cursor.next_place();
    let exponent = if cursor.eat("**") {
        let is_negative = cursor.eat_any(MINUS);
        let size = cursor.eat_natural()?.ok_or_else(|| cursor.error("expected an exponent"))?;
        Some((is_negative, size))
    } else {
        cursor.eat_superscript()?
    };
    let Some((is_negative, size)) = exponent else { return Ok(Some([above, below])) };
    let raised = |base| natural(&format!("{base}^{size}")).map_err(|error| place.blame(error));
    let [above, below] = [raised(above)?, raised(below)?];
    Ok(Some(if is_negative { [below, above] } else { [above, below] }))
}

/// After a number, `^10` could be a power or ten ups, and `^-3` a power or an up less 3.
fn refuse_power(start: Cursor<'_>, caret: Cursor<'_>) -> Result<()> {
    let mut ahead = caret;
    if !ahead.eat("^") {
        return Ok(());
    }
    let is_negative = ahead.eat_any(MINUS);
    let size = abridged(ahead.eat_while(|symbol| symbol.is_ascii_digit()), 30);
    if size.is_empty() {
        return Ok(());
    }
    let number = abridged(caret.since(start).trim_end(), 30);
    let sign = if is_negative { "-" } else { "" };
    Err(caret.error(format!(
        "this has two readings: write {number}**{sign}{size} for the power, or {number}+^{sign}{size} for the sum with ups"
    )))
}

fn ups(cursor: &mut Cursor<'_>) -> Result<i64> {
    let ups_of = |symbol| ARROWS.iter().find(|arrow| arrow.0 == symbol).map(|arrow| arrow.1);
    let Some(each) = cursor.eat_with(ups_of) else { return Ok(0) };
    let repeats = cursor.eat_while(|symbol| ups_of(symbol) == Some(each));
    let ups = each * (1 + repeats.chars().count() as i64);
    if ups.abs() == 1 { Ok(ups * count::<i64>(cursor, "under 2^63 ups")?) } else { Ok(ups) }
}

pub(super) fn star(cursor: &mut Cursor<'_>) -> Result<u64> {
    let place = cursor.next_place();
    if !cursor.eat_any(STAR) {
        return Ok(0);
    }
    let star = count(cursor, "a nimber under 2^64")?;
    if cursor.next_place().is_at_number() || cursor.is_at(&["^", "↑", "v", "↓", "{", "("]) {
        return Err(place.error(
            "* is no product here: it is star, and *3 is a nimber. To add, write a +; to multiply, product(G, H)",
        ));
    }
    Ok(star)
}

/// The number that comes next, or else 1.
fn count<T: TryFrom<BigUint>>(cursor: &mut Cursor<'_>, most: &str) -> Result<T> {
    let count = cursor.eat_natural()?.unwrap_or(1u8.into());
    count.try_into().map_err(|_| Error::out_of_reach(format!("a value may have {most}")))
}
