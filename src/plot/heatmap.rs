//! Values as coloured cells.

use std::ops::RangeInclusive;

use super::{
    Axis, Chart,
    chart::{Body, Grid, MAX_COLUMNS},
    levels::Levels,
    plane::{Plane, WIDEST, too_wide},
    track::{check_place, drawable, note_unplaced},
    values_title,
};
use crate::{
    analysis::{Family, prefix_table},
    catalog::{AnyValue, Game},
    support::{Error, Limits, Result},
};

/// The values of a family of two variables, the first across and the second upwards. The
/// value 0 has a colour of its own, and a square range is drawn square.
///
/// # Errors
///
/// If the family has another number of variables, or one spans more than 10,000 steps; if a limit is
/// reached, or the rules fail.
pub fn heatmap(family: &Family, limits: &Limits) -> Result<Chart> {
    let [x_label, y_label] = family.axes()[..] else {
        return Err(Error::invalid(format!(
            "a heatmap needs two parameters, which {family} has not"
        )));
    };
    if family.count_rows()? > Some((WIDEST + 1).pow(2)) {
        return Err(too_wide());
    }
    let mut plane = Plane::new();
    let mut unplaced = 0;
    family.visit(limits, |member| {
        let cell = [member.coordinates[0], member.coordinates[1]];
        match family.kind().value(member, limits)? {
            AnyValue::Partizan(game) => {
                let temperature = game.temperature(limits)?;
                plane.push(cell, drawable(&temperature)?, &temperature, limits)
            }
            AnyValue::Loopy(value) => {
                unplaced += 1;
                plane.push(cell, f64::NAN, &value, limits)
            }
            AnyValue::Grundy(value) => {
                let small = value.to_u64();
                unplaced += u64::from(small.is_none());
                plane.push(cell, small.map_or(f64::NAN, |small| small as f64), &value, limits)
            }
        }
    })?;
    note_unplaced(unplaced, limits);
    let labels = [x_label, y_label];
    if !family.is_partizan() {
        let scale = |levels: &Levels| Grid::whole_scale("Grundy value", levels);
        return plane.into_chart(
            (values_title(family), family.to_string()),
            labels,
            &scale,
            limits,
        );
    }
    let title = format!("{}: temperatures", family.caption());
    let scale = |levels: &Levels| {
        (Axis::real("temperature", -1.0, levels.iter().fold(0.0, f64::max)), false)
    };
    plane.into_chart((title, family.to_string()), labels, &scale, limits)
}

/// A game's [prefix table](Game::prefix_table), coloured by what each digit adds to a suffix value.
///
/// # Errors
///
/// If the game has no such table, the range is empty or spans more than 800 values, or a limit is
/// reached.
pub fn prefix_heatmap(
    game: &Game,
    suffixes: RangeInclusive<u64>,
    limits: &Limits,
) -> Result<Chart> {
    let base = game.expect_prefix_table()?.rules().base();
    let (first, last) = suffixes.clone().into_inner();
    check_place(last)?;
    if last.saturating_sub(first) > MAX_COLUMNS {
        return Err(Error::invalid(format!("a heatmap spans at most {MAX_COLUMNS} suffix values")));
    }
    let mut cells = Vec::new();
    let mut numbers = Vec::new();
    prefix_table(game, suffixes, limits, |_, suffix, value| {
        cells.push(value.wrapping_sub(suffix) as i64 as f64);
        numbers.push(value.to_string());
        Ok(())
    })?;
    let columns = (last - first + 1) as usize;
    let reach = f64::from(base - 1);
    let scale = Axis::slots("f(d, x) − x", -reach, reach, 1.0);
    Ok(Chart::new(
        format!("{}: the prefix table, in normal play", game.caption()),
        "f(d, x), the value of the digit d followed by any string of value x".to_owned(),
        Axis::whole("value of the suffix, x", first, last),
        Axis::whole("digit, d", 0, (base - 1).into()).reversed(),
        Body::Grid(Grid {
            columns,
            cells: Levels::Double(cells).into(),
            numbers,
            scale,
            marks_zero: false,
        }),
    ))
}

/// With no pattern, a heatmap shows the game's own table of two parameters, if it has one.
pub(crate) fn usual_heatmap(
    game: &Game,
    range: Option<RangeInclusive<u64>>,
    limits: &Limits,
) -> Result<Chart> {
    const USUAL_COLUMNS: u64 = 30;
    let range = range.unwrap_or(0..=USUAL_COLUMNS - 1);
    if game.has_pairs() {
        heatmap(&Family::range(game, range)?, limits)
    } else if game.prefix_table().is_some() {
        prefix_heatmap(game, range, limits)
    } else {
        Err(Error::invalid("a heatmap needs two parameters"))
    }
}
