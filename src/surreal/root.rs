//! Exact square roots.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{
    Rational, Surreal,
    rational::common_measure,
    sum::{Sum, Term},
};
use crate::support::{Error, Limit, Limits, Result, text::grouped};

const MOST_TERMS: usize = 1000;

impl Surreal {
    /// The square root that is not negative.
    ///
    /// # Errors
    ///
    /// If it is negative; if the root is no quotient of finite sums with rational coefficients, as that of 2 is not; or if a
    /// limit is reached.
    pub fn sqrt(&self, limits: &Limits) -> Result<Self> {
        if self.0.numerator.0.first().is_some_and(|leading| leading.coefficient.is_negative()) {
            return Err(Error::invalid("a negative number has no square root"));
        }
        let (above, below) = (&self.0.numerator, self.denominator());
        let [above, below] = match below.clone().sqrt(limits) {
            Ok(root) => [above.clone().sqrt(limits)?, root],
            // A quotient that was too large to put in lowest terms: the root of p/q is that of pq, over q.
            Err(Error::Limit(Limit::Reach(_))) => {
                [above.times(&below, limits)?.sqrt(limits)?, below]
            }
            Err(error) => return Err(error),
        };
        Self::of_sum(above).over(&Self::of_sum(below), limits)
    }
}

impl Sum {
    /// Term by term, as in long division.
    fn sqrt(self, limits: &Limits) -> Result<Self> {
        let Some((first, last)) = self.0.first().zip(self.0.last()) else { return Ok(self) };
        let halved = |term: &Term| term.exponent.over(&2.into(), limits);
        let exact = |square: &BigInt| {
            Some(square.sqrt()).filter(|root| root * root == *square).ok_or_else(inexact)
        };
        let coefficient =
            Rational::new_raw(exact(first.coefficient.numer())?, exact(first.coefficient.denom())?);
        let (mut next, least) = (Term { coefficient, exponent: halved(first)? }, halved(last)?);
        let two = Term { coefficient: Rational::one() + Rational::one(), exponent: 0.into() };
        let unit = next.times(&two, limits)?.inverse();
        // By Gauss's lemma, this also clears the denominators of an exact root.
        let denominator =
            common_measure(self.0.iter().map(|term| &term.coefficient), limits)?.denom().clone();
        let (mut root, mut rest) = (Self::default(), self);
        for _ in 0..MOST_TERMS {
            let twice = root.times_term(&two, limits)?.plus(Self(vec![next.clone()]), limits)?;
            rest = rest.plus(twice.times_term(&next, limits)?.negative(), limits)?;
            root.0.push(next);
            let Some(leading) = rest.0.first() else { return Ok(root) };
            next = leading.times(&unit, limits)?;
            if !(&denominator % next.coefficient.denom()).is_zero()
                || next.exponent.compare(&least, limits)?.is_lt()
            {
                return Err(inexact());
            }
        }
        Err(Error::out_of_reach(format!("a square root may have {} terms", grouped(MOST_TERMS))))
    }
}

fn inexact() -> Error {
    Error::out_of_reach(
        "this square root is not exact: it has an irrational coefficient, or no end of terms",
    )
}
