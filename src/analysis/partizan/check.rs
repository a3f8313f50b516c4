//! Conjectures about partizan values.

use super::{Row, stream_rows};
use crate::{
    analysis::{
        Family, Question,
        check::{counterexample_found, end_trial},
    },
    games::{Conjecture, Term},
    partizan::Value,
    support::{Limits, Result},
};

/// How a conjecture fared. That it held for a family proves nothing beyond that family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The number of positions tried, the counterexample included.
    pub checked: u64,
    /// The first position for which the conjecture is false.
    pub counterexample: Option<Row>,
}

/// As [`analysis::check`](crate::analysis::check), with the outcomes `"L"`, `"R"`, `"N"` and `"P"`.
///
/// `value`, `temperature` and `mean` are games. They add to, subtract from and compare with each
/// other, numbers, and text such as `"{1|0}"`.
///
/// # Errors
///
/// If the conjecture makes no sense or fails at some position, or there is no position to try;
/// otherwise as for [`stream_table`](super::stream_table).
pub fn check(
    family: &Family,
    conjecture: &str,
    question: &Question,
    limits: &Limits,
) -> Result<Trial> {
    let mut names = family.coordinate_names();
    names.extend(["position", "outcome"]);
    if !question.is_outcome_only {
        names.extend(["value", "temperature", "mean"]);
    }
    let conjecture = Conjecture::about_games(conjecture, names.iter().copied(), limits)?;

    let mut trial = Trial { checked: 0, counterexample: None };
    let streamed = stream_rows(family, question, limits, |row| {
        trial.checked += 1;
        let verdict = &row.verdict;
        let numbers = verdict.temperature.iter().chain(&verdict.mean).cloned().map(Value::from);
        let terms = row.coordinates.iter().copied().map(Term::Integer);
        let terms = terms.chain([&row.position, verdict.outcome.letter()].map(Term::Text));
        let terms = terms.chain(verdict.value.iter().cloned().chain(numbers).map(Term::Game));
        if conjecture.holds(names.iter().copied().zip(terms), &row.position, limits)? {
            return Ok(());
        }
        trial.counterexample = Some(row);
        Err(counterexample_found())
    });
    end_trial(streamed, trial.checked, trial.counterexample.is_some()).map(|()| trial)
}
