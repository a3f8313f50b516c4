//! The verb `check`.

use super::{Family, Question, Row, table::stream_rows};
use crate::{
    catalog::Value,
    games::{Conjecture, Term},
    support::{Error, Limits, Result},
};

/// How a conjecture fared. That it held for a family proves nothing beyond that family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The number of positions tried, the counterexample included.
    pub checked: u64,
    /// The first position for which the conjecture is false.
    pub counterexample: Option<Row<'static>>,
}

/// Tests a conjecture on each position of a family that the question selects, up to the first
/// counterexample.
///
/// The conjecture is a Rhai expression in the family's variables, `value`, `outcome` (`"P"`, `"N"` or
/// `"D"`) and the text `position`. A range of heaps has the variable `a`, and one of pairs `b` too.
/// With the genus there is also `misere_value`. A value that is infinite or passes 63 bits is text.
///
/// ```
/// use grundy::{Limits, analysis::{Family, Question, check}};
///
/// let limits = Limits::new();
/// let pairs = Family::open("nim", "0..9 0..9", &[], &limits)?;
/// let trial = check(&pairs, "value == a + b", &Question::new(), &limits)?;
/// assert_eq!(trial.counterexample.unwrap().position(), "1 1");
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// If the conjecture makes no sense or fails at some position, there is no position to try, a limit
/// is reached, or the rules fail.
pub fn check(
    family: &Family,
    conjecture: &str,
    question: &Question,
    limits: &Limits,
) -> Result<Trial> {
    let variables = family.coordinate_names();
    let mut names = variables.clone();
    names.extend(["position", "outcome"]);
    names.extend((!question.is_outcome_only).then_some("value"));
    names.extend(question.wants_genus.then_some("misere_value"));
    let conjecture = Conjecture::new(conjecture, names.iter().copied())?;

    let mut trial = Trial { checked: 0, counterexample: None };
    let streamed = stream_rows(family, variables.len(), question, limits, |row| {
        trial.checked += 1;
        let verdict = row.verdict();
        let values: Vec<Value> =
            verdict.value.clone().into_iter().chain(verdict.misere_value()).collect();
        let printed: Vec<String> = values.iter().map(Value::to_string).collect();
        let values =
            printed.iter().map(|text| text.parse().map_or(Term::Text(text), Term::Integer));
        let terms = row.coordinates().iter().copied().map(Term::Integer);
        let terms =
            terms.chain([row.position(), verdict.outcome.letter()].map(Term::Text)).chain(values);
        if conjecture.holds(names.iter().copied().zip(terms), row.position(), limits)? {
            return Ok(());
        }
        trial.counterexample = Some(row.to_kept());
        Err(counterexample_found())
    });
    end_trial(streamed, trial.checked, trial.counterexample.is_some()).map(|()| trial)
}

/// The error with which a trial stops the stream of rows.
pub(super) fn counterexample_found() -> Error {
    Error::other("a counterexample ends the work")
}

pub(super) fn end_trial(streamed: Result<()>, checked: u64, is_refuted: bool) -> Result<()> {
    match streamed {
        Ok(()) if checked == 0 => Err(Error::invalid("there is no position to check")),
        _ if is_refuted => Ok(()),
        streamed => streamed,
    }
}
