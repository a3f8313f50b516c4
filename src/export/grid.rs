//! A table of two variables, with a row for each value of the first and a column for each value of
//! the second.

use std::ops::RangeInclusive;

use super::{Cell, Emit, Sheet};
use crate::{
    analysis::{Column, Computed, Family, Question, prefix_table},
    catalog::{AnyValue, Game, count_range},
    engine::{Convention, Outcome},
    support::{Error, Limits, Result, text::grouped},
};

/// The most rows of a grid, and the most columns.
const LONGEST_SIDE: usize = 10_000;

#[derive(Clone)]
enum Entry {
    /// The family has no such position, or the question does not select it.
    Blank,
    Value(AnyValue),
    Outcome(Outcome),
    Computed(Computed),
}

/// Takes the coordinates of a cell, and what it holds.
type Put<'a> = &'a mut dyn FnMut(&[i64], Entry) -> Result<()>;

/// The cells hold values, or outcomes if the question is for outcomes only or for misère play. If it asks for the
/// remoteness or the reduced form, they hold that. The first column is named for both variables, as in `a\b`.
pub fn of_family<'a>(
    family: &'a Family,
    question: &'a Question,
    limits: &'a Limits,
) -> Result<Sheet<'a>> {
    let kind = family.kind();
    question.check_suits(kind)?;
    question.check_takes_all()?;
    if question.wants_remoteness || question.wants_reduced {
        let name = if question.wants_reduced { "reduced(normal_value)" } else { "remoteness" };
        return of_column(family, question, name, limits);
    }
    laid_out(family, limits, move |put| {
        family.visit(limits, |member| {
            let entry = if !question.selects(kind, member, limits)? {
                Entry::Blank
            } else if question.is_outcome_only || question.convention == Convention::Misere {
                Entry::Outcome(kind.outcome(member, question.convention, limits)?)
            } else {
                Entry::Value(kind.value(member, limits)?)
            };
            put(member.coordinates, entry)
        })
    })
}

/// The same, where the cells hold the column that has this name.
pub fn of_column<'a>(
    family: &Family,
    question: &Question,
    name: &str,
    limits: &'a Limits,
) -> Result<Sheet<'a>> {
    let column = Column::of_positions(family, question, name, limits)?;
    laid_out(family, limits, move |put| {
        column.visit(limits, &mut |coordinates, cell| {
            put(coordinates, Entry::Computed(cell.into_computed(limits)?))
        })
    })
}

/// `fill` puts the cells in the order of the family.
fn laid_out<'a>(
    family: &Family,
    limits: &Limits,
    fill: impl FnOnce(Put<'_>) -> Result<()> + 'a,
) -> Result<Sheet<'a>> {
    let [(first, rows), (second, columns)] = family.sides(LONGEST_SIDE, limits)?;
    let mut names = vec![format!("{first}\\{second}")];
    names.extend(columns.iter().map(i64::to_string));
    Ok(Sheet::new(&names, move |emit| {
        let mut rows = rows.into_iter().peekable();
        let mut entries = vec![Entry::Blank; columns.len()];
        fill(&mut |coordinates, entry| {
            let row = coordinates[0];
            while let Some(earlier) = rows.next_if(|&earlier| earlier < row) {
                finish_row(earlier, &mut entries, emit)?;
            }
            let index = columns.partition_point(|&column| column < coordinates[1]);
            entries[index] = entry;
            // A full row must not wait for the next cell, which a limit may cut off.
            if index + 1 == entries.len() {
                rows.next();
                finish_row(row, &mut entries, emit)?;
            }
            Ok(())
        })?;
        rows.try_for_each(|row| finish_row(row, &mut entries, emit))
    }))
}

/// Leaves the entries blank for the next row.
fn finish_row(heading: i64, entries: &mut [Entry], emit: Emit<'_>) -> Result<()> {
    let mut cells = vec![Cell::Heading(heading)];
    cells.extend(entries.iter().map(|entry| match entry {
        Entry::Blank => Cell::Missing,
        Entry::Value(value) => Cell::of_value(Some(value)),
        Entry::Computed(computed) => Cell::of_computed(computed),
        Entry::Outcome(outcome) => Cell::Text(outcome.letter()),
    }));
    emit(&cells)?;
    entries.fill(Entry::Blank);
    Ok(())
}

/// A prefix table, with a row for each digit and a column for each suffix value.
pub fn of_prefixes<'a>(
    game: &'a Game,
    suffixes: RangeInclusive<u64>,
    limits: &'a Limits,
) -> Result<Sheet<'a>> {
    game.expect_prefix_table()?;
    if count_range(&suffixes)? > LONGEST_SIDE as u64 {
        return Err(Error::invalid(format!(
            "a grid has at most {} columns",
            grouped(LONGEST_SIDE)
        )));
    }
    let last = *suffixes.end();
    if i64::try_from(last).is_err() {
        return Err(Error::invalid("a grid ends before 2^63"));
    }
    let mut names = vec!["digit\\suffix_value".to_owned()];
    names.extend(suffixes.clone().map(|suffix| suffix.to_string()));
    Ok(Sheet::new(&names, move |emit| {
        let mut entries = Vec::new();
        prefix_table(game, suffixes, limits, |digit, suffix, value| {
            entries.push(Entry::Value(value.into()));
            if suffix == last {
                finish_row(digit.into(), &mut std::mem::take(&mut entries), emit)?;
            }
            Ok(())
        })
    }))
}
