//! The simplest number between two bounds. The bounds leave few candidates, and it is the one that is born first.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{
    Rational, Surreal,
    rational::compare,
    signs::Expansions,
    sum::{Sum, Term},
};
use crate::support::{Error, Limits, Result, text::grouped};

/// A candidate follows a bound for at most so many terms.
const MOST_TERMS: usize = 1000;

/// The numbers that start with some terms, and whose rest lies between two bounds.
struct Gap {
    start: Vec<Term>,
    low: Option<Surreal>,
    high: Option<Surreal>,
}

impl Expansions<'_> {
    /// The low bound must be below the high one.
    pub(super) fn simplest(
        &mut self,
        low: Option<&Surreal>,
        high: Option<&Surreal>,
    ) -> Result<Surreal> {
        // A birthday asks for the simplest number between exponents, so the lowest level must do without birthdays.
        let rational =
            |bound: Option<&Surreal>| bound.map(|bound| bound.to_rational().ok_or(())).transpose();
        if let (Ok(low), Ok(high)) = (rational(low), rational(high)) {
            return between_rationals(low, high, self.limits).map(Surreal::of_rational);
        }
        let mut gaps = vec![Gap { start: Vec::new(), low: low.cloned(), high: high.cloned() }];
        let mut best: Option<Surreal> = None;
        while let Some(gap) = gaps.pop() {
            if gap.start.len() > MOST_TERMS {
                let most = grouped(MOST_TERMS);
                return Err(Error::out_of_reach(format!(
                    "the simplest number is sought among those of {most} terms"
                )));
            }
            // More terms only make a number younger.
            let start = Surreal::of_sum(Sum(gap.start.clone()));
            if let Some(best) = &best
                && self.birthday(best)? <= self.birthday(&start)?
            {
                continue;
            }
            let mut candidates = Vec::from_iter(best.take());
            for rest in self.rests(&gap, &mut gaps)? {
                candidates.push(start.plus(&rest, self.limits)?);
            }
            best = (!candidates.is_empty()).then(|| self.oldest(candidates)).transpose()?;
        }
        Ok(best.expect("there is a number between any two"))
    }

    pub(super) fn oldest(&mut self, numbers: Vec<Surreal>) -> Result<Surreal> {
        let born = numbers.into_iter().map(|number| Ok((self.birthday(&number)?, number)));
        Ok(born.collect::<Result<Vec<_>>>()?.into_iter().min().expect("there is a number").1)
    }

    /// The candidates for the rest that have one term at most. Those that follow a bound for a term more go to `gaps`.
    fn rests(&mut self, gap: &Gap, gaps: &mut Vec<Gap>) -> Result<Vec<Surreal>> {
        let zero = Surreal::from(0);
        let is_negative = gap.high.as_ref().is_some_and(|high| *high <= zero);
        if !is_negative && gap.low.as_ref().is_none_or(|low| *low < zero) {
            return Ok(vec![zero]);
        }
        let [low, high] = [&gap.low, &gap.high].map(|bound| split(bound.as_ref(), self.limits));
        let [low, high] = [low?, high?];
        let mut follow = |term: &Term, low: Option<&Surreal>, high: Option<&Surreal>| {
            let start = gap.start.iter().chain([term]).cloned().collect();
            gaps.push(Gap { start, low: low.cloned(), high: high.cloned() });
        };
        match (&low, &high) {
            (Some((a, low)), Some((b, high)))
                if a.exponent == b.exponent && compare(&a.coefficient, &b.coefficient).is_eq() =>
            {
                follow(a, Some(low), Some(high));
                return Ok(Vec::new());
            }
            _ => {
                if let Some((term, rest)) = &low {
                    follow(term, Some(rest), None);
                }
                if let Some((term, rest)) = &high {
                    follow(term, None, Some(rest));
                }
            }
        }
        let [low, high] = [low, high].map(|bound| bound.map(|(term, _)| term));
        let [near, far] = if is_negative { [high, low] } else { [low, high] };
        let rests = self.terms_between(near, far, gap.start.last())?.into_iter();
        Ok(rests.map(|rest| if is_negative { -&rest } else { rest }).collect())
    }

    /// The simplest positive terms whose size is between those of two others, for each exponent that may be best.
    fn terms_between(
        &mut self,
        near: Option<Term>,
        far: Option<Term>,
        before: Option<&Term>,
    ) -> Result<Vec<Surreal>> {
        let limits = self.limits;
        let size = |term: &Term| term.coefficient.abs();
        let with = |term: &Term, low: Rational, high: Option<Rational>| {
            Ok(Sum::monomial(simplest_real(&low, high.as_ref(), limits)?, term.exponent.clone()))
        };
        let mut terms: Vec<Result<Sum>> = Vec::new();
        if let Some((near, far)) =
            near.as_ref().zip(far.as_ref()).filter(|(near, far)| near.exponent == far.exponent)
        {
            terms.push(with(near, size(near), Some(size(far))));
        } else {
            let [above, below] = [near.as_ref(), far.as_ref().or(before)]
                .map(|term| term.map(|term| &term.exponent));
            terms.push(
                self.simplest(above, below)
                    .map(|exponent| Sum::monomial(Rational::one(), exponent)),
            );
            terms.extend(near.iter().map(|near| with(near, size(near), None)));
            terms.extend(far.iter().map(|far| with(far, Rational::zero(), Some(size(far)))));
        }
        terms.into_iter().map(|term| term.map(Surreal::of_sum)).collect()
    }
}

/// The first term of a bound, and the rest.
fn split(bound: Option<&Surreal>, limits: &Limits) -> Result<Option<(Term, Surreal)>> {
    let Some(bound) = bound.filter(|bound| !bound.is_zero()) else { return Ok(None) };
    let first = bound.first_terms(1, limits)?;
    Ok(Some((first.0.numerator.0[0].clone(), bound.minus(&first, limits)?)))
}

fn between_rationals(
    low: Option<Rational>,
    high: Option<Rational>,
    limits: &Limits,
) -> Result<Rational> {
    match (low, high) {
        (Some(low), high) if !low.is_negative() => simplest_real(&low, high.as_ref(), limits),
        (low, Some(high)) if !high.is_positive() => {
            Ok(-simplest_real(&-high, low.map(|low| -low).as_ref(), limits)?)
        }
        _ => Ok(Rational::zero()),
    }
}

/// Above a number that is not negative: the first multiple of 1, or else of 1/2, of 1/4, ... that is below `high`.
fn simplest_real(low: &Rational, high: Option<&Rational>, limits: &Limits) -> Result<Rational> {
    let mut places = 0usize;
    loop {
        limits.check()?;
        let next =
            Rational::new_raw((low.numer() << places) / low.denom() + 1u8, BigInt::one() << places);
        if high.is_none_or(|high| compare(&next, high).is_lt()) {
            return Ok(next);
        }
        places += 1;
    }
}

impl Surreal {
    /// The simplest number that is above all of `left` and below all of `right`.
    ///
    /// ```
    /// use grundy::{Limits, surreal::Surreal};
    ///
    /// let half = Surreal::between(&[0.into()], &[1.into(), Surreal::omega()], &Limits::new())?;
    /// assert_eq!(half.to_string(), "1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such number, if it is no finite sum, or if a limit is reached.
    pub fn between(left: &[Self], right: &[Self], limits: &Limits) -> Result<Self> {
        let (low, high) = (left.iter().max(), right.iter().min());
        if low.zip(high).is_some_and(|(low, high)| low >= high) {
            return Err(Error::invalid(
                "in a number, each Left option is below each Right option; `grundy partizan` has other games",
            ));
        }
        Expansions::new(limits).simplest(low, high)
    }

    /// The day on which it is born, which is an ordinal.
    ///
    /// # Errors
    ///
    /// If it or one of its exponents is no finite sum, or a limit is reached.
    pub fn birthday(&self, limits: &Limits) -> Result<Self> {
        Ok(Expansions::new(limits).birthday(self)?.0)
    }
}
