//! The answers for many positions as a table, which `table` and `value` both write.

use super::session::Session;
use crate::{
    analysis::{Family, Question, Selection},
    engine::Convention,
    export::{Format, answers},
    support::{Result, text::count},
};

/// The flags that say what is asked of each position.
#[derive(clap::Args, Default)]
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
    /// Add how many moves the game lasts, if the winner hurries and the loser delays
    #[arg(long)]
    pub remoteness: bool,
    /// Show a partizan value in its reduced form, which leaves out infinitesimals
    #[arg(long, conflicts_with = "outcome_only")]
    pub reduced: bool,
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
        Question {
            convention,
            is_outcome_only: self.outcome_only,
            most_moves: self.max_moves.map(|most| usize::try_from(most).unwrap_or(usize::MAX)),
            wants_genus: self.genus,
            wants_remoteness: self.remoteness,
            wants_reduced: self.reduced,
            ..Question::new()
        }
    }
}

pub(super) fn write_family(
    family: &Family,
    question: &Question,
    format: Format,
    session: &Session,
) -> Result<()> {
    let title = format!("{}, {}", family.game_name(), session.convention().title());
    let sheet = answers::of_family(family, question, &session.limits);
    session.write(|out| out.sheet(format, &title, sheet))
}
