//! The verb `value`.

use super::Question;
use crate::{
    catalog::{Move, Position, Value},
    engine::{Convention, Outcome},
    misere::Genus,
    support::{Limits, Result},
};

/// The answer to a [`Question`] about one position. What was not asked for is `None` or empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The normal-play Grundy value.
    pub value: Option<Value>,
    /// Who wins.
    pub outcome: Outcome,
    /// The first moves to a P-position, part by part.
    pub winning_moves: Vec<Move>,
    /// Whether there are more winning moves than were asked for.
    pub moves_truncated: bool,
    /// The misère genus.
    pub genus: Option<Box<Genus>>,
    /// The reasoning, in lines.
    pub explanation: Option<Vec<String>>,
}

/// Answers a question about a position or a sum.
///
/// ```
/// use grundy::{Limits, analysis::{self, Question}};
///
/// let question = Question::new().winning_moves(20);
/// let verdict = analysis::value(&"nim 3 4 5".parse()?, &question, &Limits::new())?;
/// assert_eq!(verdict.value, Some(2.into()));
/// assert_eq!(verdict.winning_moves[0].name(), "take 2 from 3, leaving 1");
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// If a limit is reached, the rules fail, or the question selects rows, as only a table can.
pub fn value(position: &Position, question: &Question, limits: &Limits) -> Result<Verdict> {
    question.check_selects_nothing()?;
    let mut verdict = if question.is_outcome_only {
        Verdict::new(None, position.outcome(question.convention, limits)?)
    } else {
        let (value, outcome) = position.assess(question.convention, limits)?;
        Verdict::new(Some(value), outcome)
    };
    verdict.add_details(position, question, limits).map(|()| verdict)
}

impl Verdict {
    /// The misère value, which is the first exponent of the genus, if that was asked for.
    pub fn misere_value(&self) -> Option<Value> {
        self.genus.as_ref().map(|genus| genus.exponents()[0].clone().into())
    }

    #[inline]
    pub(super) fn new(value: Option<Value>, outcome: Outcome) -> Self {
        Self {
            value,
            outcome,
            winning_moves: Vec::new(),
            moves_truncated: false,
            genus: None,
            explanation: None,
        }
    }

    pub(super) fn add_details(
        &mut self,
        position: &Position,
        question: &Question,
        limits: &Limits,
    ) -> Result<()> {
        let convention = question.convention;
        match question.most_moves.filter(|_| self.outcome == Outcome::N) {
            None => {}
            Some(0) => {
                // Only a finished misère game is won without a winning move.
                self.moves_truncated =
                    convention == Convention::Normal || !position.moves(1, limits)?.is_empty();
            }
            Some(most) => {
                self.winning_moves =
                    position.winning_moves(convention, most.saturating_add(1), limits)?;
                self.moves_truncated = self.winning_moves.len() > most;
                self.winning_moves.truncate(most);
            }
        }
        if question.wants_genus {
            self.genus = Some(Box::new(position.genus(limits)?));
        }
        if question.wants_explanation {
            self.explanation =
                Some(position.explain(convention, &self.winning_moves, position, limits)?);
        }
        Ok(())
    }
}
