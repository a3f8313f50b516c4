//! `grundy value`

use std::path::{Path, PathBuf};

use super::{
    checkpoint::CheckpointArgs,
    output::Output,
    rows::{QuestionArgs, write_family},
    session::{ANSWER_FORMATS, Session, TABLE_FORMATS},
};
use crate::{
    analysis::{self, Family, Verdict},
    catalog::{Game, Kind, Move, Position},
    engine::Convention,
    export::{Format, MoveRecord, answers, records},
    partizan::Side,
    support::{
        Error, Result,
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

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    match &args.input {
        Some(path) => run_on_file(&args, path, session),
        None => run_on_position(&args, session),
    }
}

fn run_on_file(args: &Args, path: &Path, session: &Session) -> Result<()> {
    let game = Game::open(&args.game, &session.limits)?;
    note_idle_limit(args, std::slice::from_ref(&game), session);
    let format = session.format(TABLE_FORMATS)?;
    let family = Family::file(&game, path, &session.limits)?;
    write_family(&family, &args.question.about(&family, session)?, format, session)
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
    question.wants_explanation = args.explain && !is_row;
    let checkpoint = args.checkpoint.open(session)?;
    session.write(|out| {
        let verdict = match checkpoint {
            Some(checkpoint) => checkpoint.value(&position, &question, &session.limits)?,
            None => analysis::value(&position, &question, &session.limits)?,
        };
        match format {
            Format::Text => write_text(out, &position, convention, &verdict),
            Format::Json => out.json(&records::value_json(&position, convention, &verdict)),
            _ => out.sheet(format, "", answers::of_position(&position, &question, &verdict)),
        }
    })
}

fn note_idle_limit(args: &Args, games: &[Game], session: &Session) {
    if args.limit.is_some() && games.iter().all(|game| !game.seeks_periods()) {
        session.note("--limit has no effect here: it is for heap games given by a code, a set or a rule file");
    }
}

fn write_text(
    out: &mut Output,
    position: &Position,
    convention: Convention,
    verdict: &Verdict,
) -> Result<()> {
    let is_partizan = position.kind() == Kind::Partizan;
    let mut facts = Vec::new();
    if !is_partizan || convention == Convention::Misere {
        facts.push(("Convention:", format!("{} ({})", convention.title(), convention.rule())));
    }
    let remark = if convention == Convention::Misere { " (in normal play)" } else { "" };
    facts.extend(verdict.value.iter().map(|value| ("Value:", format!("{value}{remark}"))));
    facts.extend(verdict.reduced.iter().map(|reduced| ("Reduced:", reduced.to_string())));
    facts.extend(
        verdict.genus.iter().map(|genus| ("Genus:", format!("{genus} ({})", genus.class()))),
    );
    facts.push(("Outcome:", format!("{} ({})", verdict.outcome, verdict.outcome.meaning())));
    facts.extend(verdict.remoteness.iter().map(|moves| ("Remoteness:", moves.to_string())));
    facts.extend(verdict.temperature.iter().map(|number| ("Temperature:", number.to_string())));
    facts.extend(verdict.mean.iter().map(|number| ("Mean:", number.to_string())));

    out.line(abridged(&position.to_string(), 200))?;
    let width = if is_partizan { "Temperature:".len() } else { "Convention:".len() };
    for (name, fact) in facts {
        out.line(format_args!("{name:width$} {fact}"))?;
    }
    if is_partizan {
        for side in Side::BOTH {
            let own = verdict.winning_moves.iter().filter(|each| each.player() == Some(side));
            let heading = format!("Winning moves for {}", side.title());
            write_moves(out, &heading, own, verdict.are_moves_truncated(side))?;
        }
    } else {
        write_moves(out, "Winning moves", verdict.winning_moves.iter(), verdict.moves_truncated)?;
    }
    let Some(lines) = &verdict.explanation else { return Ok(()) };
    out.line(format_args!("\n{}", lines.join("\n")))
}

fn write_moves<'a>(
    out: &mut Output,
    heading: &str,
    moves: impl Iterator<Item = &'a Move>,
    is_truncated: bool,
) -> Result<()> {
    let moves = Vec::from_iter(moves.map(MoveRecord::of));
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
