//! The verb `value`.

use super::Question;
use crate::{
    catalog::{AnyValue, Kind, Member, Move, Mover, Position, Value},
    engine::{Convention, Outcome, Remoteness},
    misere::Genus,
    partizan::{self, Dyadic, Pair, Side},
    support::{Error, Limit, Limits, Result},
};

/// The answer to a [`Question`] about one position. What was not asked for is `None` or empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The value in normal play.
    pub value: Option<AnyValue>,
    /// Who wins.
    pub outcome: Outcome,
    /// The temperature of a short partizan value.
    pub temperature: Option<Dyadic>,
    /// Its mean.
    pub mean: Option<Dyadic>,
    /// Its reduced form.
    pub reduced: Option<partizan::Value>,
    /// How long the game lasts.
    pub remoteness: Option<Remoteness>,
    /// The first winning moves, part by part. In a partizan game, Left's come before Right's.
    pub winning_moves: Vec<Move>,
    /// Whether there are more winning moves than were asked for.
    pub moves_truncated: bool,
    /// The misère genus.
    pub genus: Option<Box<Genus>>,
    /// The reasoning, in lines.
    pub explanation: Option<Vec<String>>,
    truncated_sides: Pair<bool>,
}

/// Answers a question about a position or a sum. In a partizan game, the most winning moves is for
/// each side. Where the winning moves of a rule file are asked for and in reach, but the value is not, the
/// verdict has no value.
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
/// If the question selects rows, as only a table can, or asks for the genus of a partizan game; if
/// a limit is reached, or the rules fail.
pub fn value(position: &Position, question: &Question, limits: &Limits) -> Result<Verdict> {
    if question.selection.is_some() || !question.is_plain() {
        return Err(Error::invalid("only a table has rows to select"));
    }
    question.check_suits(position.kind())?;
    let mut verdict = Verdict::blank();
    match verdict.answer(question, position.kind(), &Member::of(position, "", &[]), limits) {
        Err(Error::Limit(reason @ Limit::Reach(_)))
            if has_more_than_value(position, question, limits) =>
        {
            limits.note(format_args!("the value is unknown: {reason}"));
            let rest =
                Question { is_outcome_only: true, wants_explanation: false, ..question.clone() };
            let mut verdict = value(position, &rest, limits)?;
            let reason = "The outcome follows from the rules without the value. A move wins if the opponent then loses.";
            verdict.explanation = question.wants_explanation.then(|| vec![reason.to_owned()]);
            Ok(verdict)
        }
        answered => answered.and(Ok(verdict)),
    }
}

/// Whether winning moves are asked for beside the value, and a rule file gives those without it.
fn has_more_than_value(position: &Position, question: &Question, limits: &Limits) -> bool {
    question.most_moves.is_some()
        && !question.is_outcome_only
        && !question.wants_genus
        && !question.wants_reduced
        && matches!(position.outcome_from_tables(question.convention, limits), Ok(Some(_)))
}

impl Verdict {
    /// The misère value, which is the first exponent of the genus, if that was asked for.
    pub fn misere_value(&self) -> Option<Value> {
        self.genus.as_ref().map(|genus| genus.exponents()[0].clone().into())
    }

    /// Whether a side of a partizan game has more winning moves than were asked for.
    pub fn are_moves_truncated(&self, side: Side) -> bool {
        self.truncated_sides[side]
    }

    pub(super) fn blank() -> Self {
        Self {
            value: None,
            outcome: Outcome::P,
            temperature: None,
            mean: None,
            reduced: None,
            remoteness: None,
            winning_moves: Vec::new(),
            moves_truncated: false,
            genus: None,
            explanation: None,
            truncated_sides: Pair::default(),
        }
    }

    /// Replaces the last answer to this question. A new verdict for each row would double the time of
    /// a simple table.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        question: &Question,
        kind: Kind,
        member: &Member<'_>,
        limits: &Limits,
    ) -> Result<()> {
        if question.is_outcome_only {
            self.outcome = kind.outcome(member, question.convention, limits)?;
        } else if let Some(value) = member.known_value() {
            self.value = Some(value.into());
            self.outcome = member.outcome(question.convention, limits)?;
        } else {
            let (value, outcome) = kind.assess(member, question.convention, limits)?;
            if kind == Kind::Partizan {
                self.measure(value.as_partizan(), question, limits)?;
            }
            (self.value, self.outcome) = (Some(value), outcome);
        }
        if question.wants_details() {
            self.add_details(question, kind, &*member.position(limits)?, limits)?;
        }
        Ok(())
    }

    /// A loopy game has none of these.
    fn measure(
        &mut self,
        short: Option<&partizan::Value>,
        question: &Question,
        limits: &Limits,
    ) -> Result<()> {
        (self.temperature, self.mean) =
            short.map(|game| game.temperature_and_mean(limits)).transpose()?.unzip();
        self.reduced = short
            .filter(|_| question.wants_reduced)
            .map(|game| game.reduced(limits))
            .transpose()?;
        Ok(())
    }

    fn add_details(
        &mut self,
        question: &Question,
        kind: Kind,
        position: &Position,
        limits: &Limits,
    ) -> Result<()> {
        let convention = question.convention;
        let sides: &[_] = match kind {
            Kind::Impartial => &[None],
            Kind::Partizan => &[Some(Side::Left), Some(Side::Right)],
        };
        self.winning_moves.clear();
        self.moves_truncated = false;
        if let Some(most) = question.most_moves {
            for &side in sides {
                let has_more =
                    self.add_moves(Mover { convention, side }, position, most, limits)?;
                self.moves_truncated |= has_more;
                if let Some(side) = side {
                    self.truncated_sides[side] = has_more;
                }
            }
        }
        if question.wants_genus {
            self.genus = Some(Box::new(position.genus(limits)?));
        }
        if question.wants_remoteness {
            self.remoteness = Some(position.remoteness(convention, limits)?);
        }
        if question.wants_explanation {
            let mover = Mover { convention, side: sides[0] };
            self.explanation =
                Some(mover.explain(position, &self.winning_moves, position, limits)?);
        }
        Ok(())
    }

    /// Says whether the mover has more than `most` winning moves.
    fn add_moves(
        &mut self,
        mover: Mover,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<bool> {
        let wins = match mover.side {
            Some(side) => self.outcome.is_won_by_starting(side),
            None => self.outcome == Outcome::N,
        };
        if !wins {
            return Ok(false);
        }
        if most == 0 {
            // Only a finished misère game is won without a winning move.
            return Ok(mover.convention == Convention::Normal
                || !mover.moves(position, 1, limits)?.is_empty());
        }
        let winners = mover.winning_moves(position, most.saturating_add(1), limits)?;
        let has_more = winners.len() > most;
        self.winning_moves.extend(winners.into_iter().take(most));
        Ok(has_more)
    }
}
