//! The tables of `table` and `value`.

use std::ops::RangeInclusive;

use super::{Cell, Emit, Sheet};
use crate::{
    analysis::{self, Family, GridCell, GridTable, Question, Verdict, partizan},
    catalog::{Game, Position},
    support::{Limits, Result},
};

const COLUMNS: &[&str] = &["position", "value", "outcome"];
const MEASURES: &[&str] = &["temperature", "mean"];

/// Which of the optional columns a table has.
#[derive(Clone, Copy)]
struct Layout {
    has_length: bool,
    has_genus: bool,
    has_moves: bool,
}

/// The answer for each position of a family, of either kind.
pub fn of_family<'a>(
    family: &'a Family,
    question: &'a Question,
    limits: &'a Limits,
) -> Result<Sheet<'a>> {
    let layout = Layout { has_length: family.lengths().is_some(), ..Layout::of(question) };
    if family.is_partizan() {
        question.check_suits_partizan()?;
        return Ok(Sheet::new(&layout.columns(MEASURES, family.variables()), move |emit| {
            partizan::stream_table(family, question, limits, |row| {
                layout.emit_partizan(emit, &row.position, &row.coordinates, &row.verdict)
            })
        }));
    }
    Ok(Sheet::new(&layout.columns(&[], family.variables()), move |emit| {
        analysis::stream_table(family, question, limits, |row| {
            layout.emit(emit, row.position(), row.coordinates(), row.verdict())
        })
    }))
}

pub(crate) fn of_position<'a>(
    position: &'a Position,
    question: &Question,
    verdict: &'a Verdict,
) -> Sheet<'a> {
    let layout = Layout::of(question);
    Sheet::new(&layout.columns(&[], &[]), move |emit| {
        layout.emit(emit, &position.text(), &[], verdict)
    })
}

pub(crate) fn of_partizan_position<'a>(
    position: &'a Position,
    question: &Question,
    verdict: &'a partizan::Verdict,
) -> Sheet<'a> {
    let layout = Layout::of(question);
    Sheet::new(&layout.columns(MEASURES, &[]), move |emit| {
        layout.emit_partizan(emit, &position.text(), &[], verdict)
    })
}

pub fn of_prefixes<'a>(
    game: &'a Game,
    suffixes: RangeInclusive<u64>,
    limits: &'a Limits,
) -> Sheet<'a> {
    Sheet::new(&["digit", "suffix_value", "value"], move |emit| {
        analysis::prefix_table(game, suffixes, limits, |digit, suffix, value| {
            emit(&[digit.into(), suffix, value].map(Cell::Number))
        })
    })
}

/// The first column is named for both variables, as in `a\b`.
pub fn of_grid<'a>(grid: &'a GridTable, limits: &'a Limits) -> Sheet<'a> {
    let mut columns = vec![grid.variables().join("\\")];
    columns.extend(grid.columns().iter().map(i64::to_string));
    Sheet::new(&columns, move |emit| {
        grid.stream(limits, |heading, cells| {
            let mut row = vec![Cell::Heading(heading)];
            row.extend(cells.iter().map(|cell| match cell {
                GridCell::Blank => Cell::Missing,
                GridCell::Value(value) => Cell::Value(value),
                GridCell::Outcome(outcome) => Cell::Text(outcome.letter()),
                GridCell::PartizanValue(value) => Cell::Partizan(value),
                GridCell::PartizanOutcome(outcome) => Cell::Text(outcome.letter()),
            }));
            emit(&row)
        })
    })
}

/// The catalog.
pub fn of_games() -> Sheet<'static> {
    Sheet::new(&["game", "rule", "position", "example"], |emit| {
        analysis::games().iter().try_for_each(|entry| {
            emit(&[entry.name, entry.rule, entry.position, entry.example].map(Cell::Text))
        })
    })
}

impl Layout {
    fn of(question: &Question) -> Self {
        Self {
            has_length: false,
            has_genus: question.wants_genus,
            has_moves: question.most_moves.is_some(),
        }
    }

    fn columns<'a>(self, measures: &[&'a str], variables: &'a [String]) -> Vec<&'a str> {
        let mut columns = [COLUMNS, measures].concat();
        columns.extend(self.has_length.then_some("length"));
        if self.has_genus {
            columns.extend(["genus", "class", "misere_value"]);
        }
        columns.extend(variables.iter().map(String::as_str));
        if self.has_moves {
            columns.extend(["winning_moves", "moves_truncated"]);
        }
        columns
    }

    #[inline]
    fn emit(
        self,
        emit: Emit<'_>,
        position: &str,
        coordinates: &[i64],
        verdict: &Verdict,
    ) -> Result<()> {
        let first = [
            Cell::Text(position),
            verdict.value.as_ref().map_or(Cell::Missing, Cell::Value),
            Cell::Text(verdict.outcome.letter()),
            Cell::Number(position.len() as u64),
        ];
        let first = &first[..3 + usize::from(self.has_length)];
        if coordinates.is_empty() && !self.has_genus && !self.has_moves {
            return emit(first);
        }
        let genus =
            verdict.genus.as_ref().map(|genus| [genus.to_string(), genus.class().to_string()]);
        let misere_value = verdict.misere_value();
        let mut cells = first.to_vec();
        cells.extend(genus.iter().flatten().map(|text| Cell::Text(text)));
        cells.extend(misere_value.iter().map(Cell::Value));
        cells.extend(coordinates.iter().copied().map(Cell::Signed));
        if self.has_moves {
            cells.push(Cell::Moves(&verdict.winning_moves));
            cells.push(Cell::Truth(verdict.moves_truncated));
        }
        emit(&cells)
    }

    fn emit_partizan(
        self,
        emit: Emit<'_>,
        position: &str,
        coordinates: &[i64],
        verdict: &partizan::Verdict,
    ) -> Result<()> {
        let mut cells = vec![
            Cell::Text(position),
            verdict.value.as_ref().map_or(Cell::Missing, Cell::Partizan),
            Cell::Text(verdict.outcome.letter()),
            verdict.temperature.as_ref().map_or(Cell::Missing, Cell::Dyadic),
            verdict.mean.as_ref().map_or(Cell::Missing, Cell::Dyadic),
        ];
        cells.extend(coordinates.iter().copied().map(Cell::Signed));
        if self.has_moves {
            cells.push(Cell::Moves(&verdict.winning_moves));
            cells.push(Cell::Truth(verdict.are_any_moves_truncated()));
        }
        emit(&cells)
    }
}
