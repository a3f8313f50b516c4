//! Sign expansions, whose lengths are birthdays. They follow from normal forms as in Gonshor, *An Introduction to the
//! Theory of Surreal Numbers*, theorems 5.11 and 5.12.

use std::rc::Rc;

use hashbrown::HashMap;
use num_traits::{One, Signed};

use super::{Rational, Surreal, ordinal::Length, sum::Term};
use crate::support::{Error, Limits, Result};

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
    /// Both signs by turns, as in the digits of 1/3. Only its length matters, and that of its pluses is the same.
    Mixed,
}

type Runs = Vec<(Sign, Length)>;

/// The expansions that one question has needed.
pub(super) struct Expansions<'a> {
    known: HashMap<Surreal, Rc<Runs>>,
    pub limits: &'a Limits,
}

impl<'a> Expansions<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { known: HashMap::new(), limits }
    }

    pub fn birthday(&mut self, number: &Surreal) -> Result<Length> {
        let runs = self.of(number)?;
        self.total(&runs, |_| true)
    }

    fn total(&self, runs: &Runs, counts: fn(Sign) -> bool) -> Result<Length> {
        let mut lengths = runs.iter().filter(|run| counts(run.0));
        lengths.try_fold(Length::finite(0), |total, run| total.then(&run.1, self.limits))
    }

    fn of(&mut self, number: &Surreal) -> Result<Rc<Runs>> {
        if number.0.denominator.is_some() {
            return Err(Error::out_of_reach(
                "a birthday is found only for a finite sum of terms, and this needs that of a quotient",
            ));
        }
        if let Some(runs) = self.known.get(number) {
            return Ok(runs.clone());
        }
        let terms = &number.0.numerator.0;
        let mut runs = Runs::new();
        for (index, term) in terms.iter().enumerate() {
            self.limits.check()?;
            let exponent = self.reduced_exponent(term, terms[..index].last())?;
            let own = self.of_term(&term.coefficient.abs(), &exponent)?.into_iter();
            let is_negative = term.coefficient.is_negative();
            runs.extend(
                own.map(|(sign, length)| {
                    (if is_negative { sign.opposite() } else { sign }, length)
                }),
            );
        }
        Ok(self.known.entry(number.clone()).or_insert(runs.into()).clone())
    }

    /// The signs of an exponent, without the minuses that the term before it has made needless.
    fn reduced_exponent(&mut self, term: &Term, before: Option<&Term>) -> Result<Runs> {
        let own = self.of(&term.exponent)?;
        let Some(before) = before else { return Ok(Runs::clone(&own)) };
        let between = self.simplest(Some(&term.exponent), Some(&before.exponent))?;
        let common = self.oldest(vec![between, term.exponent.clone(), before.exponent.clone()])?;
        let mut skipped = self.birthday(&common)?;
        if common == before.exponent && !is_dyadic(&before.coefficient) {
            skipped = skipped.then(&Length::finite(1), self.limits)?;
        }
        let common = self.of(&common)?;
        let mut reduced = vec![(Sign::Plus, self.total(&common, |sign| sign != Sign::Minus)?)];
        for (sign, length) in own.iter() {
            let passed = length.min(&skipped).clone();
            reduced.push((*sign, length.after(&passed, self.limits)?));
            skipped = skipped.after(&passed, self.limits)?;
        }
        Ok(reduced)
    }

    /// A sign of the exponent that has p pluses before it becomes ω^(p + 1) of that sign. Then each sign of the coefficient
    /// but its first comes ω^p times, for all the pluses p.
    fn of_term(&self, coefficient: &Rational, exponent: &Runs) -> Result<Runs> {
        let mut runs = vec![(Sign::Plus, Length::finite(1))];
        let mut pluses = Length::finite(0);
        for (sign, length) in exponent.iter().filter(|run| !run.1.is_zero()) {
            self.limits.check()?;
            runs.push((
                *sign,
                if *sign == Sign::Minus {
                    length.in_blocks(&pluses.then(&Length::finite(1), self.limits)?, self.limits)?
                } else {
                    pluses = pluses.then(length, self.limits)?;
                    pluses.power_of_omega()
                },
            ));
        }
        for (sign, length) in later_signs(coefficient) {
            self.limits.check()?;
            runs.push((sign, length.in_blocks(&pluses, self.limits)?));
        }
        Ok(runs)
    }
}

impl Sign {
    fn opposite(self) -> Self {
        match self {
            Self::Plus => Self::Minus,
            Self::Minus => Self::Plus,
            Self::Mixed => Self::Mixed,
        }
    }
}

fn is_dyadic(number: &Rational) -> bool {
    number.denom().magnitude().count_ones() == 1
}

/// Those of a positive number, but for its first plus. A fraction goes on with a minus, and then with its binary digits
/// but the last.
fn later_signs(number: &Rational) -> impl Iterator<Item = (Sign, Length)> {
    let whole = (Sign::Plus, Length::finite((number.numer() - 1u8) / number.denom()));
    let places = if is_dyadic(number) { number.denom().bits() - 1 } else { 0 };
    let digits = (1..=places).rev().map(move |place| {
        let is_plus = place < places && number.numer().bit(place);
        (if is_plus { Sign::Plus } else { Sign::Minus }, Length::finite(1))
    });
    let endless =
        (!number.denom().is_one() && places == 0).then(|| (Sign::Mixed, Length(Surreal::omega())));
    [whole].into_iter().chain(digits).chain(endless)
}
