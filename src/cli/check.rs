//! `grundy check`

use serde::Serialize;

use super::{
    family::FamilyArgs,
    rows::QuestionArgs,
    session::{ANSWER_FORMATS, Session},
};
use crate::{
    analysis::{Family, Question, Row, check, partizan},
    catalog::AnyValue,
    export::{Cell, Format},
    support::{
        Limits, Result,
        text::{abridged, counted, grouped},
    },
};

/// Test a conjecture on a family of positions, and give the first counterexample
#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 1 if there is a counterexample. A conjecture that holds is not thereby proved.

Examples:
  grundy check data/rules/euclid.rhai 1..80,1..80 --that 'value == abs(a*a - b*b) / (a*b)'
  grundy check cram 2x1..12 --outcome-only --that '(outcome == \"P\") == a.is_even'
  grundy check wythoff '0..99,{a}..99' --only P --that 'b >= a * 8 / 5'
  grundy check domineering 1..3x1..3 --that 'a != b || value == -value'")]
pub(super) struct Args {
    #[command(flatten)]
    family: FamilyArgs,
    /// A Rhai expression in the variables, value, outcome ("P", "N" and so on) and position; for a partizan game, also in temperature and mean
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    that: String,
    /// Try only the positions with this outcome (P, N, D; L, R), or with this value
    #[arg(long, value_name = "OUTCOME|VALUE", allow_hyphen_values = true)]
    only: Option<String>,
    /// Skip the value, which can take far more search than the outcome
    #[arg(long)]
    outcome_only: bool,
    /// Let the expression use misere_value
    #[arg(long)]
    genus: bool,
}

#[derive(Serialize)]
struct Record {
    holds: bool,
    checked: u64,
    counterexample: Option<Counterexample>,
}

#[derive(Serialize)]
struct Counterexample {
    position: String,
    value: Option<AnyValue>,
    outcome: &'static str,
    #[serde(skip)]
    coordinates: Vec<i64>,
    /// The other terms of the formula, as `name = value`.
    #[serde(skip)]
    more_facts: Vec<String>,
}

pub(super) fn run(args: Args, session: &Session) -> Result<u8> {
    let format = session.format(ANSWER_FORMATS)?;
    let family = args.family.family(&session.limits)?;
    let Args { only, outcome_only, genus, .. } = args;
    let question =
        QuestionArgs { only, outcome_only, max_moves: None, genus }.about(&family, session)?;
    let record = Record::of(&family, &args.that, &question, &session.limits)?;
    let Record { holds, checked, .. } = record;
    let subject = format!("{}, {family}, {}", family.game_name(), session.convention().title());
    session.write(|out| match (format, &record.counterexample) {
        (Format::Json, _) => out.json(&record),
        (Format::Text, None) => out.line(format_args!(
            "{subject}\nNo counterexample among {}.",
            counted(checked, "position")
        )),
        (Format::Text, Some(found)) => {
            out.line(format_args!(
                "{subject}\nFalse, first at position number {}:",
                grouped(checked)
            ))?;
            out.line(format_args!("  {}", found.in_words(&family)))
        }
        (_, found) => {
            out.table(format, "", &["holds", "checked", "position", "value", "outcome"], |emit| {
                let value =
                    found.as_ref().and_then(|found| found.value.as_ref()).map(AnyValue::to_string);
                let value = value.as_deref().map_or(Cell::Missing, Cell::Written);
                let [position, outcome] = found.as_ref().map_or([Cell::Missing; 2], |found| {
                    [&found.position, found.outcome].map(Cell::Text)
                });
                emit(&[Cell::Truth(holds), Cell::Number(checked), position, value, outcome])
            })
        }
    })?;
    Ok(u8::from(!holds))
}

impl Record {
    fn of(family: &Family, conjecture: &str, question: &Question, limits: &Limits) -> Result<Self> {
        let (checked, counterexample) = if family.is_partizan() {
            let trial = partizan::check(family, conjecture, question, limits)?;
            (trial.checked, trial.counterexample.map(Counterexample::partizan))
        } else {
            let trial = check(family, conjecture, question, limits)?;
            (trial.checked, trial.counterexample.as_ref().map(Counterexample::impartial))
        };
        Ok(Self { holds: counterexample.is_none(), checked, counterexample })
    }
}

impl Counterexample {
    fn impartial(row: &Row<'_>) -> Self {
        let verdict = row.verdict();
        Self {
            position: row.position().to_owned(),
            value: verdict.value.clone().map(AnyValue::Grundy),
            outcome: verdict.outcome.letter(),
            coordinates: row.coordinates().to_vec(),
            more_facts: Vec::from_iter(
                verdict.misere_value().map(|value| format!("misere_value = {value}")),
            ),
        }
    }

    fn partizan(partizan::Row { position, coordinates, verdict }: partizan::Row) -> Self {
        let temperature = verdict.temperature.map(|number| format!("temperature = {number}"));
        let mean = verdict.mean.map(|number| format!("mean = {number}"));
        Self {
            position,
            value: verdict.value.map(AnyValue::Partizan),
            outcome: verdict.outcome.letter(),
            coordinates,
            more_facts: temperature.into_iter().chain(mean).collect(),
        }
    }

    fn in_words(&self, family: &Family) -> String {
        let variables = family.coordinate_names().into_iter().zip(&self.coordinates);
        let mut facts: Vec<String> =
            variables.map(|(name, value)| format!("{name} = {value}")).collect();
        facts.extend(self.value.iter().map(|value| format!("value = {value}")));
        facts.extend_from_slice(&self.more_facts);
        facts.push(format!("outcome = {}", self.outcome));
        format!("{}: {}", abridged(&self.position, 200), facts.join(", "))
    }
}
