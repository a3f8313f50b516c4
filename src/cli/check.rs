//! `grundy check`

use std::ops::ControlFlow;

use super::{
    family::{CensusArgs, FamilyArgs},
    formulas::WhereArgs,
    output::Output,
    rows::QuestionArgs,
    session::{ANSWER_FORMATS, Session, TABLE_FORMATS},
};
use crate::{
    analysis::{Census, CensusRow, Family, Row, Trial, check, check_census, value_name},
    export::{
        Format,
        answers::{self, Conjecture},
        census, records,
    },
    support::{
        Error, Result,
        text::{abridged, counted, grouped},
    },
};

/// Test a conjecture on a family of positions or of games, and give the first counterexample
#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 1 if there is a counterexample. A conjecture that holds is not thereby proved.

A formula is exact at any size. ^ is XOR and ** is a power. Between integers, / rounds towards zero; beside a
game or a real number, it makes a fraction. There are also % & | << >> && || ! if let in, phi, and the functions
abs min max gcd isqrt popcount bit_length v2 sqrt floor ceil. value_of(a - 1, b) and outcome_of(...) ask about
another position, and exists(x) says whether there is such a position, or a period.

Examples:
  grundy check data/rules/euclid.rhai 1..80,1..80 --that 'value == abs(a*a - b*b) / (a*b)'
  grundy check cram 2x1..12 --outcome-only --that '(outcome == \"P\") == (a % 2 == 0)'
  grundy check wythoff '0..99,{a}..199' --only P --that 'a == floor(phi * index) && b == a + index'
  grundy check kayles --to 30 --misere --that '0 <= misere_value <= 9'
  grundy check kayles --from 83 --to 200 --that 'value == value_of(a - 12)' --all
  grundy check 'subtraction:1,{k}' --for k=2..40 --where 'k % 2 == 0' --that 'period == k + 1'
  grundy check domineering 1..3x1..3 --that 'a != b || value == -value'")]
pub(super) struct Args {
    #[command(flatten)]
    family: FamilyArgs,
    /// A formula in the variables, value, outcome ("P", "N" and so on), position and index; for a partizan game, also in temperature and mean. With --misere, write normal_value or misere_value. For a family of games, a formula in the columns of its census
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    that: String,
    /// Give every counterexample as a table, and their number
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    filter: WhereArgs,
    #[command(flatten)]
    census: CensusArgs,
    /// Try only the positions with this outcome (P, N, D; L, R), or with this value
    #[arg(long, value_name = "OUTCOME|VALUE", allow_hyphen_values = true)]
    only: Option<String>,
    /// Skip the value, which can take far more search than the outcome. In a census, take the period of the outcomes
    #[arg(long)]
    outcome_only: bool,
    /// Give the misère value of a counterexample
    #[arg(long)]
    genus: bool,
}

pub(super) fn run(args: Args, session: &Session) -> Result<u8> {
    let format = session.format(if args.all { TABLE_FORMATS } else { ANSWER_FORMATS })?;
    let failures = match args.census.census(&args.family)? {
        Some(request) => try_games(request, args, format, session)?,
        None => try_positions(args, format, session)?,
    };
    Ok(u8::from(failures > 0))
}

/// Gives the number of counterexamples that were seen.
fn try_positions(args: Args, format: Format, session: &Session) -> Result<u64> {
    let limits = &session.limits;
    let family = args.family.family(limits)?;
    let Args { only, outcome_only, genus, .. } = args;
    let question = QuestionArgs { only, outcome_only, genus, ..QuestionArgs::default() }
        .about(&family, session)?;
    let family = args.filter.filter(family, &question, limits)?;
    let convention = session.convention();
    let subject = format!("{}, {family}, {}", family.game_name(), convention.title());
    if args.all {
        let mut trial = None;
        session.write(|out| {
            let conjecture = Conjecture::Formula(&args.that);
            out.sheet(
                format,
                &subject,
                answers::of_counterexamples(&family, conjecture, &question, limits, &mut trial),
            )?;
            write_total(out, trial.as_ref(), "position", format, session)
        })?;
        return Ok(trial.map_or(0, |trial| trial.failures));
    }
    let trial = check(&family, &args.that, &question, limits)?;
    session.write(|out| match format {
        Format::Json => out.json(&records::trial_json(&trial, convention)),
        Format::Text => {
            let found = trial.counterexample.as_ref();
            let found = found.map(|row| in_words(row, &family, value_name(convention)));
            write_verdict(out, &subject, "position", trial.checked, found)
        }
        _ => out.record(format, records::of_trial(&trial, convention)),
    })?;
    Ok(trial.failures)
}

fn try_games(request: Census, args: Args, format: Format, session: &Session) -> Result<u64> {
    if args.only.is_some() || args.genus {
        return Err(Error::invalid(
            "--only and --genus are about positions, and this is a family of games",
        ));
    }
    let limits = &session.limits;
    let request = Census {
        convention: session.convention(),
        is_outcome_only: args.outcome_only,
        condition: args.filter.condition,
        ..request
    };
    let subject = format!("{}, {}", request.in_words(), request.convention.title());
    if args.all {
        let mut trial = None;
        session.write(|out| {
            out.sheet(
                format,
                &subject,
                census::of_counterexamples(&request, &args.that, limits, &mut trial),
            )?;
            write_total(out, trial.as_ref(), "game", format, session)
        })?;
        return Ok(trial.map_or(0, |trial| trial.failures));
    }
    let trial = check_census(&request, &args.that, limits, |_| Ok(ControlFlow::Break(())))?;
    session.write(|out| match format {
        Format::Json => out.json(&records::census_trial_json(&trial)),
        Format::Text => {
            let found = trial.counterexample.as_ref().map(|row| game_in_words(row, &request));
            write_verdict(out, &subject, "game", trial.checked, found)
        }
        _ => out.record(format, census::of_trial(&trial)),
    })?;
    Ok(trial.failures)
}

fn write_verdict(
    out: &mut Output,
    subject: &str,
    noun: &str,
    checked: u64,
    found: Option<String>,
) -> Result<()> {
    match found {
        None => {
            out.line(format_args!("{subject}\nNo counterexample among {}.", counted(checked, noun)))
        }
        Some(found) => out.line(format_args!(
            "{subject}\nFalse, first at {noun} number {}:\n  {found}",
            grouped(checked)
        )),
    }
}

/// The number of counterexamples ends a table of text. Beside any other it is a note.
fn write_total<R>(
    out: &mut Output,
    trial: Option<&Trial<R>>,
    noun: &str,
    format: Format,
    session: &Session,
) -> Result<()> {
    let Some(trial) = trial else { return Ok(()) };
    let total = format!(
        "{} among {}",
        counted(trial.failures, "counterexample"),
        counted(trial.checked, noun)
    );
    if format == Format::Text {
        let verdict = if trial.failures > 0 { "False, with " } else { "" };
        return out.line(format_args!("\n{verdict}{total}."));
    }
    session.note(total);
    Ok(())
}

fn game_in_words(row: &CensusRow, request: &Census) -> String {
    let variables = request.family.variables().into_iter().zip(&row.coordinates);
    let mut facts = Vec::from_iter(variables.map(|(name, value)| format!("{name} = {value}")));
    facts.push(format!("status = {}", row.periodicity.status()));
    facts.extend(row.periodicity.pattern().map(|pattern| {
        format!(
            "preperiod = {}, period = {}, saltus = {}",
            pattern.preperiod, pattern.period, pattern.saltus
        )
    }));
    facts.extend(row.values.map(|values| format!("max_value = {}", values.largest)));
    format!("{}: {}", abridged(&row.game, 200), facts.join(", "))
}

/// A position, with what each name of a formula stands for there.
fn in_words(row: &Row<'_>, family: &Family, value_name: &str) -> String {
    let variables = family.coordinate_names().into_iter().zip(row.coordinates());
    let mut facts = Vec::from_iter(variables.map(|(name, value)| {
        if family.is_of_heaps() {
            format!("{name} = {}", value.cast_unsigned())
        } else {
            format!("{name} = {value}")
        }
    }));
    let verdict = row.verdict();
    facts.extend(verdict.value.iter().map(|value| format!("{value_name} = {value}")));
    facts.extend(verdict.misere_value().map(|value| format!("misere_value = {value}")));
    facts.extend(verdict.temperature.iter().map(|number| format!("temperature = {number}")));
    facts.extend(verdict.mean.iter().map(|number| format!("mean = {number}")));
    facts.push(format!("outcome = {}", verdict.outcome));
    format!("{}: {}", abridged(row.position(), 200), facts.join(", "))
}
