//! The tables of `table`, `value`, `genus` and `games`.

use std::ops::RangeInclusive;

use super::{Cell, Emit, Sheet};
use crate::{
    analysis::{self, Computed, Family, Question, Row, Trial, Verdict, Witness, value_name},
    catalog::{Game, Kind, Position},
    misere::Genus,
    support::{Limits, Result},
};

/// The columns of a table.
#[derive(Clone, Copy)]
struct Layout {
    value_name: &'static str,
    /// A range of heaps may pass 2^63, which no other variable does.
    is_of_heaps: bool,
    has_temperature: bool,
    has_length: bool,
    has_genus: bool,
    has_remoteness: bool,
    /// Whether the reduced form stands for the value, which is often too long to read.
    is_reduced: bool,
    has_moves: bool,
}

/// The answer for each position of a family.
pub fn of_family<'a>(family: &'a Family, question: &'a Question, limits: &'a Limits) -> Sheet<'a> {
    let layout = Layout::of_family(family, question);
    Sheet::new(&columns_of_family(family, question), move |emit| {
        analysis::stream_table(family, question, limits, |row| layout.emit_row(emit, row))
    })
}

fn columns_of_family(family: &Family, question: &Question) -> Vec<String> {
    let variables = Vec::from_iter(family.variables().iter().map(AsRef::as_ref));
    Layout::of_family(family, question).columns(&variables, question)
}

/// Says whether a conjecture holds for the cells of a row, which are under [`columns_to_check`].
pub type CellJudge<'a> = &'a mut dyn FnMut(&[Cell<'_>]) -> Result<bool>;

pub enum Conjecture<'a> {
    Formula(&'a str),
    Function(CellJudge<'a>),
}

/// Every counterexample to a conjecture, under the columns of a table. `trial` is set once it is filled.
pub fn of_counterexamples<'a>(
    family: &'a Family,
    conjecture: Conjecture<'a>,
    question: &'a Question,
    limits: &'a Limits,
    trial: &'a mut Option<Trial>,
) -> Sheet<'a> {
    let layout = Layout::of_family(family, question);
    Sheet::new(&columns_of_family(family, question), move |emit| {
        let mut witness = |row: &Row<'_>| {
            let coordinates = &row.coordinates()[..family.variables().len()];
            layout.emit(emit, row.position(), coordinates, row.verdict(), row.added())
        };
        *trial = Some(match conjecture {
            Conjecture::Formula(text) => {
                analysis::check_all(family, text, question, limits, witness)?
            }
            Conjecture::Function(holds) => {
                check_cells(family, question, limits, holds, Some(&mut witness))?
            }
        });
        Ok(())
    })
}

pub(crate) fn of_position<'a>(
    position: &'a Position,
    question: &Question,
    verdict: &'a Verdict,
) -> Sheet<'a> {
    let layout = Layout::of(position.kind(), question);
    Sheet::new(&layout.columns(&[], question), move |emit| {
        layout.emit(emit, &position.text(), &[], verdict, &[])
    })
}

/// The columns that a [`CellJudge`] sees: those of a table, with every variable.
pub fn columns_to_check(family: &Family, question: &Question) -> Vec<String> {
    Layout::of_family(family, question).columns(&family.coordinate_names(), question)
}

/// Tests a conjecture up to its first counterexample.
pub fn check(
    family: &Family,
    conjecture: Conjecture<'_>,
    question: &Question,
    limits: &Limits,
) -> Result<Trial> {
    match conjecture {
        Conjecture::Formula(text) => analysis::check(family, text, question, limits),
        Conjecture::Function(holds) => check_cells(family, question, limits, holds, None),
    }
}

fn check_cells(
    family: &Family,
    question: &Question,
    limits: &Limits,
    holds: CellJudge<'_>,
    witness: Witness<'_>,
) -> Result<Trial> {
    let layout = Layout::of_family(family, question);
    analysis::check_each(family, question, limits, &mut |row| layout.emit_row(holds, row), witness)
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

const GENUS_COLUMNS: &[&str] =
    &["position", "genus", "class", "canonical", "canonical_abbreviated"];

pub(crate) fn of_genus<'a>(position: &'a Position, genus: &'a Genus) -> Sheet<'a> {
    Sheet::new(GENUS_COLUMNS, |emit| emit_genus(emit, &position.text(), genus))
}

pub(crate) fn of_genera<'a>(family: &'a Family, limits: &'a Limits) -> Sheet<'a> {
    Sheet::new(GENUS_COLUMNS, |emit| {
        family.visit(limits, |member| {
            emit_genus(emit, member.text, &member.position(limits)?.genus(limits)?)
        })
    })
}

fn emit_genus(emit: Emit<'_>, position: &str, genus: &Genus) -> Result<()> {
    let [symbol, class] = [genus.to_string(), genus.class().to_string()];
    let texts = [position, &symbol, &class, genus.canonical()].map(Cell::Text);
    emit(&[&texts[..], &[Cell::Truth(genus.is_abbreviated())]].concat())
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
    fn of(kind: Kind, question: &Question) -> Self {
        Self {
            value_name: if question.wants_reduced {
                "reduced"
            } else {
                value_name(question.convention)
            },
            is_of_heaps: false,
            has_temperature: kind == Kind::Partizan,
            has_length: false,
            has_genus: question.wants_genus,
            has_remoteness: question.wants_remoteness,
            is_reduced: question.wants_reduced,
            has_moves: question.most_moves.is_some(),
        }
    }

    fn of_family(family: &Family, question: &Question) -> Self {
        Self {
            is_of_heaps: family.is_of_heaps(),
            has_length: family.is_of_strings(),
            ..Self::of(family.kind(), question)
        }
    }

    fn columns(self, variables: &[&str], question: &Question) -> Vec<String> {
        let mut columns = vec!["position", self.value_name, "outcome"];
        columns.extend(self.has_length.then_some("length"));
        if self.has_temperature {
            columns.extend(["temperature", "mean"]);
        }
        if self.has_genus {
            columns.extend(["genus", "class", "misere_value"]);
        }
        columns.extend(self.has_remoteness.then_some("remoteness"));
        columns.extend(variables);
        if self.has_moves {
            columns.extend(["winning_moves", "moves_truncated"]);
        }
        columns.extend(question.columns.iter().map(|(name, _)| name.as_str()));
        columns.into_iter().map(str::to_owned).collect()
    }

    #[inline]
    fn emit_row<T>(self, emit: &mut dyn FnMut(&[Cell<'_>]) -> T, row: &Row<'_>) -> T {
        self.emit(emit, row.position(), row.coordinates(), row.verdict(), row.added())
    }

    #[inline]
    fn emit<T>(
        self,
        emit: &mut dyn FnMut(&[Cell<'_>]) -> T,
        position: &str,
        coordinates: &[i64],
        verdict: &Verdict,
        added: &[Computed],
    ) -> T {
        let reduced = || verdict.reduced.as_ref().map_or(Cell::Missing, Cell::Partizan);
        let first = [
            Cell::Text(position),
            if self.is_reduced { reduced() } else { Cell::of_value(verdict.value.as_ref()) },
            Cell::Text(verdict.outcome.letter()),
            Cell::Number(position.len() as u64),
        ];
        let first = &first[..3 + usize::from(self.has_length)];
        if coordinates.is_empty()
            && added.is_empty()
            && !(self.has_temperature || self.has_genus || self.has_remoteness || self.has_moves)
        {
            return emit(first);
        }
        let genus =
            verdict.genus.as_ref().map(|genus| [genus.to_string(), genus.class().to_string()]);
        let misere_value = verdict.misere_value();
        let mut cells = first.to_vec();
        if self.has_temperature {
            let numbers = [&verdict.temperature, &verdict.mean];
            cells.extend(numbers.map(|number| number.as_ref().map_or(Cell::Missing, Cell::Dyadic)));
        }
        cells.extend(genus.iter().flatten().map(|text| Cell::Text(text)));
        cells.extend(misere_value.iter().map(Cell::Value));
        cells.extend(verdict.remoteness.map(Cell::of_remoteness));
        cells.extend(coordinates.iter().map(|&coordinate| self.variable(coordinate)));
        if self.has_moves {
            cells.push(Cell::Moves(&verdict.winning_moves));
            cells.push(Cell::Truth(verdict.moves_truncated));
        }
        cells.extend(added.iter().map(Cell::of_computed));
        emit(&cells)
    }

    fn variable(self, coordinate: i64) -> Cell<'static> {
        if self.is_of_heaps {
            Cell::Number(coordinate.cast_unsigned())
        } else {
            Cell::Signed(coordinate)
        }
    }
}
