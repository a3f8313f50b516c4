//! The answer for a partizan position: as text, as JSON, or as a row of a table.

use std::borrow::Cow;

use serde::Serialize;

use crate::{
    analysis::{
        Question,
        partizan::{self, Verdict},
    },
    catalog::Position,
    cli::{output::Output, session::Session, value::write_moves},
    engine::Convention,
    export::{Format, MoveRecord, answers::of_partizan_position},
    partizan::{Dyadic, Outcome, Side, Value},
    support::{Result, text::abridged},
};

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
                moves_truncated: verdict.are_any_moves_truncated(),
                temperature: &verdict.temperature,
                mean: &verdict.mean,
                explanation: &verdict.explanation,
            }),
            _ => out.sheet(format, "", of_partizan_position(position, question, verdict)),
        }
    })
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
