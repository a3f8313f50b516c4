//! `grundy value`

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    checkpoint::CheckpointArgs,
    output::Output,
    partizan,
    rows::{QuestionArgs, write_family},
    session::{ANSWER_FORMATS, Session, TABLE_FORMATS},
};
use crate::{
    analysis::{self, Family},
    catalog::{Game, Position, Value},
    engine::{Convention, Outcome},
    export::{Format, MoveRecord, answers},
    heap::LOOK_FURTHER,
    support::{
        Error, Limit, Result,
        text::{abridged, count},
    },
};

const USUAL_MOVES: usize = 20;

/// The value of a position or a sum, who wins it, and the winning moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy value deletions 314159 --explain
  grundy value deletions 314159 --misere
  grundy value kayles 5 7 12
  grundy value kayles 1e100 7
  grundy value cram 5x5 --outcome-only
  grundy value domineering 3x4 + nim 2
  grundy value deletions 314159 + kayles 20 + nim 7 --format json
  grundy value deletions --input data/examples/positions.csv --only N --max-moves 3")]
pub(super) struct Args {
    /// A name from `grundy games`, or a code such as 0.77
    game: String,
    /// Several positions are a sum; a lone + starts another game
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    positions: Vec<String>,
    /// Read one position a line, or a CSV with a `position` column; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["positions", "explain", "checkpoint"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
    /// For a huge heap: seek a period among the heaps up to N
    #[arg(long, value_name = "N", value_parser = count)]
    pub limit: Option<u64>,
    /// Show the reasoning
    #[arg(long, conflicts_with = "outcome_only")]
    explain: bool,
    #[command(flatten)]
    pub checkpoint: CheckpointArgs,
}

#[derive(Serialize)]
struct Record<'a> {
    game: String,
    position: Cow<'a, str>,
    convention: Convention,
    value: &'a Option<Value>,
    outcome: Outcome,
    winning_moves: Vec<MoveRecord<'a>>,
    moves_truncated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: &'a Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    genus: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    misere_value: Option<Value>,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    let answered = match &args.input {
        Some(path) => run_on_file(&args, path, session),
        None => run_on_position(&args, session),
    };
    answered.map_err(|error| match error {
        Error::Limit(Limit::Reach(reason)) => {
            Error::out_of_reach(reason.replace(LOOK_FURTHER, "--limit looks further"))
        }
        other => other,
    })
}

fn run_on_file(args: &Args, path: &Path, session: &Session) -> Result<()> {
    let game = Game::open(&args.game, &session.limits)?;
    note_idle_limit(args, std::slice::from_ref(&game), session);
    let format = session.format(TABLE_FORMATS)?;
    write_family(&Family::file(&game, path, &session.limits)?, &args.question, format, session)
}

fn run_on_position(args: &Args, session: &Session) -> Result<()> {
    if args.question.only.is_some() {
        return Err(Error::invalid(
            "--only selects among many positions: use it with --input, or with `grundy table`",
        ));
    }
    let position = Position::from_arguments(&args.game, &args.positions, &session.limits)?;
    if args.positions.is_empty() && position.parts().len() == 0 {
        return Err(Error::invalid(
            "give a position after the game, or a file of them with --input",
        ));
    }
    note_idle_limit(args, position.games(), session);
    let format = session.format(ANSWER_FORMATS)?;
    let convention = session.convention();
    let mut question = args.question.question(convention);
    let is_row = !matches!(format, Format::Text | Format::Json);
    if args.question.max_moves.is_none() && !is_row {
        question = question.winning_moves(USUAL_MOVES);
    }
    if args.explain && is_row {
        session.note("--explain has no effect in a table: use --format text or json");
    }
    if args.explain && !is_row {
        question = question.explanation();
    }
    if position.is_partizan() {
        if args.checkpoint.is_given() {
            return Err(Error::invalid(
                "partizan games have no checkpoints: leave out --checkpoint",
            ));
        }
        return partizan::write_answer(&position, &question, format, session);
    }
    let checkpoint = args.checkpoint.open(session)?;
    session.write(|out| {
        let verdict = match checkpoint {
            Some(checkpoint) => checkpoint.value(&position, &question, &session.limits)?,
            None => analysis::value(&position, &question, &session.limits)?,
        };
        let record = Record {
            game: position.game_names(),
            position: position.text(),
            convention,
            value: &verdict.value,
            outcome: verdict.outcome,
            winning_moves: verdict.winning_moves.iter().map(MoveRecord::of).collect(),
            moves_truncated: verdict.moves_truncated,
            explanation: &verdict.explanation,
            genus: verdict.genus.as_ref().map(ToString::to_string),
            class: verdict.genus.as_ref().map(|genus| genus.class().to_string()),
            misere_value: verdict.misere_value(),
        };
        match format {
            Format::Text => write_text(out, &position, &record),
            Format::Json => out.json(&record),
            _ => out.sheet(format, "", answers::of_position(&position, &question, &verdict)),
        }
    })
}

fn note_idle_limit(args: &Args, games: &[Game], session: &Session) {
    if args.limit.is_some() && games.iter().all(|game| game.heap_game().is_none()) {
        session.note("--limit has no effect here: it is for heap games given by a code or a set");
    }
}

fn write_text(out: &mut Output, position: &Position, record: &Record<'_>) -> Result<()> {
    let Record { convention, outcome, .. } = *record;
    out.line(abridged(&position.to_string(), 200))?;
    out.line(format_args!("Convention: {} ({})", convention.title(), convention.rule()))?;
    if let Some(value) = record.value {
        let remark = if convention == Convention::Misere { " (in normal play)" } else { "" };
        out.line(format_args!("Value:      {value}{remark}"))?;
    }
    if let (Some(genus), Some(class)) = (&record.genus, &record.class) {
        out.line(format_args!("Genus:      {genus} ({class})"))?;
    }
    out.line(format_args!("Outcome:    {outcome} ({})", outcome.meaning()))?;
    write_moves(out, "Winning moves", &record.winning_moves, record.moves_truncated)?;
    record.explanation.iter().try_for_each(|lines| out.line(format_args!("\n{}", lines.join("\n"))))
}

pub(super) fn write_moves(
    out: &mut Output,
    heading: &str,
    moves: &[MoveRecord<'_>],
    is_truncated: bool,
) -> Result<()> {
    match (moves.len(), is_truncated) {
        (0, true) => {}
        (0, false) => out.line(format_args!("{heading}: none"))?,
        (count, false) => out.line(format_args!("{heading} ({count}):"))?,
        (count, true) => {
            out.line(format_args!("{heading} (the first {count}; --max-moves shows more):"))?;
        }
    }
    let widths = moves.iter().map(|winner| winner.description.chars().count().min(100));
    let width = widths.max().unwrap_or(0);
    for MoveRecord { description, to, .. } in moves {
        match to.as_deref() {
            Some("") => out.line(format_args!("  {description:width$}  ->  (nothing left)"))?,
            Some(to) => out.line(format_args!("  {description:width$}  ->  {to}"))?,
            None => out.line(format_args!("  {description}"))?,
        }
    }
    Ok(())
}
