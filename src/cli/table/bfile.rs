//! A table as a b-file for the OEIS: consecutive indices, each with one integer, all in ASCII.

use crate::{
    analysis::{AnyValue, Computed, Family, Question, Row, stream_table, two_values},
    cli::session::Session,
    engine::Convention,
    export::{Cell, Emit, Format, Sheet},
    support::{
        Error, Result,
        text::{is_numeral, quoted},
    },
};

/// The terms of the sequence.
#[derive(Clone, Copy, PartialEq)]
enum Terms {
    Positions,
    NormalValues,
    MisereValues,
    /// The last of the added columns.
    Added,
}

/// The formula of `--column` is added under this name.
const TERM: &str = "bfile_term";

/// A heap or a lone variable is its own index, and other rows are counted from 1. A selection of
/// rows is the sequence of its positions, unless a column is named.
pub(super) fn write(
    family: &Family,
    mut question: Question,
    column: Option<&str>,
    session: &Session,
) -> Result<()> {
    let is_selection =
        question.selection.is_some() || family.is_filtered() || question.best.is_some();
    if question.wants_reduced {
        return Err(Error::invalid("a b-file holds integers, and a reduced form is a game"));
    }
    let column = column.or(question.wants_remoteness.then_some("remoteness"));
    if question.wants_remoteness && column != Some("remoteness") {
        return Err(Error::invalid("a b-file has one column, so give --remoteness or --column"));
    }
    question.wants_remoteness = false;
    let terms = terms(family, &question, column, is_selection)?;
    if question.wants_genus && terms != Terms::MisereValues {
        session.note("--genus has no effect on a b-file, unless --column misere_value is given");
    }
    question.wants_genus = terms == Terms::MisereValues;
    if let Some(column) = column.filter(|_| terms == Terms::Added) {
        question = question.column(TERM, column);
    }
    // Only a formula could need more than the terms.
    if question.columns.is_empty() && question.best.is_none() {
        question.is_outcome_only = terms == Terms::Positions;
        if question.selection.is_none() && terms != Terms::Positions {
            question.convention = Convention::Normal;
        }
    }
    let has_own_indices = !is_selection && family.coordinate_names().len() == 1;
    let mut last_index = None;
    let sheet = Sheet::new(&["index", "term"], |emit| {
        stream_table(family, &question, &session.limits, |row| {
            let next = last_index.map(|last: i128| last + 1);
            let index = if has_own_indices { own_index(row) } else { next.unwrap_or(1) };
            if let Some(missing) = next.filter(|&next| next != index) {
                return Err(Error::invalid(format!(
                    "a b-file has no gaps, but the game does not allow member {missing} of \
                         {family}: choose a range without it, or use --format csv"
                )));
            }
            last_index = Some(index);
            emit_term(index, row, terms, emit)
        })
    });
    session.write(|out| out.sheet(Format::Bfile, "", sheet))
}

fn terms(
    family: &Family,
    question: &Question,
    column: Option<&str>,
    is_selection: bool,
) -> Result<Terms> {
    let is_misere = question.convention == Convention::Misere;
    let terms = match column {
        None if is_selection => Terms::Positions,
        None | Some("value") if is_misere && !question.is_outcome_only => {
            return Err(two_values("choose one with --column"));
        }
        None | Some("value" | "normal_value" | "normal-value") => Terms::NormalValues,
        Some("misere_value" | "misere-value") => Terms::MisereValues,
        Some(_) => Terms::Added,
    };
    let is_of_values = matches!(terms, Terms::NormalValues | Terms::MisereValues);
    if family.is_partizan() && is_of_values {
        return Err(refusal("a partizan value"));
    }
    if question.most_moves.is_some() {
        return Err(refusal("winning moves"));
    }
    if question.is_outcome_only && is_of_values {
        return Err(refusal("an outcome"));
    }
    Ok(terms)
}

/// The value of the lone variable, or else the heap, which may pass 2^63.
fn own_index(row: &Row<'_>) -> i128 {
    match row.coordinates().first() {
        Some(&variable) => variable.into(),
        None => row.position().parse().expect("a heap is a number"),
    }
}

fn emit_term(index: i128, row: &Row<'_>, terms: Terms, emit: Emit<'_>) -> Result<()> {
    let misere_value = row.verdict().misere_value();
    let normal_value = row.verdict().value.as_ref().and_then(AnyValue::as_grundy);
    let position = || quoted(row.position());
    let term = match (terms, row.added().last(), misere_value.as_ref().or(normal_value)) {
        (Terms::Added, Some(integer @ Computed::Integer(_)), _) => Cell::Computed(integer),
        (Terms::Added, Some(Computed::Missing), _) => {
            return Err(refusal(&format!("the blank at {}", position())));
        }
        (Terms::Added, Some(other), _) => return Err(refusal(&quoted(&other.to_string()))),
        (Terms::Positions, ..) | (.., None) => match *row.coordinates() {
            [variable] => Cell::Signed(variable),
            _ if is_integer(row.position()) => Cell::Written(row.position()),
            _ => return Err(refusal(&format!("the position {}", position()))),
        },
        (.., Some(value)) if value.is_finite() => Cell::Value(value),
        (.., Some(value)) => return Err(refusal(&format!("the value {value}"))),
    };
    let index = u64::try_from(index).map_or(Cell::Signed(index as i64), Cell::Number);
    emit(&[index, term])
}

/// A string of digits with leading zeros is not one: a b-file would lose them.
fn is_integer(text: &str) -> bool {
    is_numeral(text) && (text == "0" || !text.starts_with('0'))
}

fn refusal(what: &str) -> Error {
    Error::invalid(format!("a b-file holds one integer a row, not {what}: use --format csv"))
}
