//! The answers for many positions as a table, which `table` and `value` both write.

use super::{
    output::{Emit, Output},
    partizan,
    session::Session,
};
use crate::{
    analysis::{Family, Question, Selection, Verdict, stream_table},
    catalog::Position,
    engine::Convention,
    export::{Cell, Format},
    support::{Result, text::count},
};

/// The flags that say what is asked of each position.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct QuestionArgs {
    /// Keep only the rows with this outcome (P, N, D; L, R), or with this value
    #[arg(long, value_name = "OUTCOME|VALUE", allow_hyphen_values = true)]
    pub only: Option<String>,
    /// Skip the value, which can take far more search than the outcome
    #[arg(long)]
    pub outcome_only: bool,
    /// List at most this many winning moves [default: 20 for one position, and none in a table]
    #[arg(long, value_name = "K", value_parser = count)]
    pub max_moves: Option<u64>,
    /// Add the misère genus, class and value
    #[arg(long)]
    pub genus: bool,
}

impl QuestionArgs {
    /// The question for each position of a family.
    pub fn about(&self, family: &Family, session: &Session) -> Result<Question> {
        let question = self.question(session.convention());
        let Some(only) = &self.only else { return Ok(question) };
        let selection = Selection::read(only.trim(), family, &session.limits);
        Ok(question.only(selection.map_err(|error| error.at("--only"))?))
    }

    /// The question without its selection.
    pub fn question(&self, convention: Convention) -> Question {
        let mut question = Question::new().convention(convention);
        if self.outcome_only {
            question = question.outcome_only();
        }
        if let Some(most) = self.max_moves {
            question = question.winning_moves(usize::try_from(most).unwrap_or(usize::MAX));
        }
        if self.genus {
            question = question.genus();
        }
        question
    }

    /// The columns that follow `position,value,outcome`.
    pub fn more_columns<'a>(&self, has_length: bool, variables: &'a [String]) -> Vec<&'a str> {
        let mut columns = Vec::from_iter(has_length.then_some("length"));
        if self.genus {
            columns.extend(["genus", "class", "misere_value"]);
        }
        columns.extend(variables.iter().map(String::as_str));
        if self.max_moves.is_some() {
            columns.extend(["winning_moves", "moves_truncated"]);
        }
        columns
    }
}

/// Writes rows under the columns that the flags ask for.
struct RowWriter<'a> {
    args: &'a QuestionArgs,
    has_length: bool,
    emit: Emit<'a>,
}

impl RowWriter<'_> {
    #[inline]
    fn write(&mut self, position: &str, coordinates: &[i64], verdict: &Verdict) -> Result<()> {
        let first = [
            Cell::Text(position),
            verdict.value.as_ref().map_or(Cell::Missing, Cell::Value),
            Cell::Text(verdict.outcome.letter()),
            Cell::Number(position.len() as u64),
        ];
        let first = &first[..3 + usize::from(self.has_length)];
        if coordinates.is_empty() && !self.args.genus && self.args.max_moves.is_none() {
            return (self.emit)(first);
        }
        let genus =
            verdict.genus.as_ref().map(|genus| [genus.to_string(), genus.class().to_string()]);
        let misere_value = verdict.misere_value();
        let mut cells = first.to_vec();
        cells.extend(genus.iter().flatten().map(|text| Cell::Text(text)));
        cells.extend(misere_value.iter().map(Cell::Value));
        cells.extend(coordinates.iter().copied().map(Cell::Signed));
        if self.args.max_moves.is_some() {
            cells.extend([
                Cell::Moves(&verdict.winning_moves),
                Cell::Truth(verdict.moves_truncated),
            ]);
        }
        (self.emit)(&cells)
    }
}

pub(super) const COLUMNS: &[&str] = &["position", "value", "outcome"];

pub(super) fn write_family(
    family: &Family,
    args: &QuestionArgs,
    format: Format,
    session: &Session,
) -> Result<()> {
    let title = format!("{}, {}", family.game_name(), session.convention().title());
    let question = args.about(family, session)?;
    if family.is_partizan() {
        return partizan::write_family(family, &question, args, format, &title, session);
    }
    let has_length = family.lengths().is_some();
    let columns = [COLUMNS, &args.more_columns(has_length, family.variables())].concat();
    session.write(|out| {
        out.table(format, &title, &columns, |emit| {
            let mut writer = RowWriter { args, has_length, emit };
            stream_table(family, &question, &session.limits, |row| {
                writer.write(row.position(), row.coordinates(), row.verdict())
            })
        })
    })
}

pub(super) fn write_one(
    out: &mut Output,
    position: &Position,
    verdict: &Verdict,
    args: &QuestionArgs,
    format: Format,
) -> Result<()> {
    let columns = [COLUMNS, &args.more_columns(false, &[])].concat();
    out.table(format, "", &columns, |emit| {
        RowWriter { args, has_length: false, emit }.write(&position.text(), &[], verdict)
    })
}
