//! The answer for a partizan position: as text, as JSON, or as a row of a table.

use std::borrow::Cow;

use serde::Serialize;

use crate::{
    analysis::{
        Family, Question,
        partizan::{self, Verdict},
    },
    catalog::Position,
    cli::{
        output::{Emit, Output},
        rows::{COLUMNS, QuestionArgs},
        session::Session,
        value::write_moves,
    },
    engine::Convention,
    export::{Cell, Format, MoveRecord},
    partizan::{Dyadic, Outcome, Side, Value},
    support::{Result, text::abridged},
};

const MEASURES: &[&str] = &["temperature", "mean"];

#[derive(Serialize)]
struct Record<'a> {
    game: String,
    position: Cow<'a, str>,
    convention: Convention,
    value: &'a Option<Value>,
    outcome: Outcome,
    winning_moves: Vec<MoveRecord<'a>>,
    moves_truncated: bool,
    temperature: &'a Option<Dyadic>,
    mean: &'a Option<Dyadic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: &'a Option<Vec<String>>,
}

pub(in crate::cli) fn write_answer(
    position: &Position,
    question: &Question,
    args: &QuestionArgs,
    format: Format,
    session: &Session,
) -> Result<()> {
    session.write(|out| {
        let verdict = &partizan::value(position, question, &session.limits)?;
        match format {
            Format::Text => write_text(out, position, verdict),
            Format::Json => out.json(&Record {
                game: position.game_names(),
                position: position.text(),
                convention: Convention::Normal,
                value: &verdict.value,
                outcome: verdict.outcome,
                winning_moves: verdict.winning_moves.iter().map(MoveRecord::of).collect(),
                moves_truncated: is_truncated(verdict),
                temperature: &verdict.temperature,
                mean: &verdict.mean,
                explanation: &verdict.explanation,
            }),
            _ => out.table(format, "", &columns(args, &[]), |emit| {
                write_row(emit, args, &position.text(), &[], verdict)
            }),
        }
    })
}

pub(in crate::cli) fn write_family(
    family: &Family,
    question: &Question,
    args: &QuestionArgs,
    format: Format,
    title: &str,
    session: &Session,
) -> Result<()> {
    question.check_suits_partizan()?;
    session.write(|out| {
        out.table(format, title, &columns(args, family.variables()), |emit| {
            partizan::stream_table(family, question, &session.limits, |row| {
                write_row(emit, args, &row.position, &row.coordinates, &row.verdict)
            })
        })
    })
}

fn is_truncated(verdict: &Verdict) -> bool {
    Side::BOTH.into_iter().any(|side| verdict.are_moves_truncated(side))
}

fn columns<'a>(args: &QuestionArgs, variables: &'a [String]) -> Vec<&'a str> {
    [COLUMNS, MEASURES, &args.more_columns(false, variables)].concat()
}

fn write_row(
    emit: Emit<'_>,
    args: &QuestionArgs,
    position: &str,
    coordinates: &[i64],
    verdict: &Verdict,
) -> Result<()> {
    let value = verdict.value.as_ref().map(Value::to_string);
    let [temperature, mean] =
        [&verdict.temperature, &verdict.mean].map(|number| number.as_ref().map(Dyadic::to_string));
    let [value, temperature, mean] = [&value, &temperature, &mean]
        .map(|text| text.as_deref().map_or(Cell::Missing, Cell::Written));
    let mut cells =
        vec![Cell::Text(position), value, Cell::Text(verdict.outcome.letter()), temperature, mean];
    cells.extend(coordinates.iter().copied().map(Cell::Signed));
    if args.max_moves.is_some() {
        cells.extend([Cell::Moves(&verdict.winning_moves), Cell::Truth(is_truncated(verdict))]);
    }
    emit(&cells)
}

fn write_text(out: &mut Output, position: &Position, verdict: &Verdict) -> Result<()> {
    out.line(abridged(&position.to_string(), 200))?;
    if let Some(value) = &verdict.value {
        out.line(format_args!("Value:       {value}"))?;
    }
    out.line(format_args!("Outcome:     {} ({})", verdict.outcome, verdict.outcome.meaning()))?;
    if let (Some(temperature), Some(mean)) = (&verdict.temperature, &verdict.mean) {
        out.line(format_args!("Temperature: {temperature}\nMean:        {mean}"))?;
    }
    for side in Side::BOTH {
        let own = verdict.winning_moves.iter().filter(|each| each.player() == Some(side));
        let own: Vec<_> = own.map(MoveRecord::of).collect();
        let heading = format!("Winning moves for {}", side.title());
        write_moves(out, &heading, &own, verdict.are_moves_truncated(side))?;
    }
    verdict
        .explanation
        .iter()
        .try_for_each(|lines| out.line(format_args!("\n{}", lines.join("\n"))))
}
