//! Surreal numbers in Conway's normal form, with exact arithmetic (*On Numbers and Games*, chapter 3).
//!
//! ```
//! use grundy::{Limits, surreal::Surreal};
//!
//! let limits = &Limits::new();
//! let omega = Surreal::omega();
//! let less = omega.minus(&1.into(), limits)?;
//! assert!(less < omega && less > "1e100".parse()?);
//! assert_eq!(less.times(&less, limits)?.to_string(), "w^2 - 2*w + 1");
//! # Ok::<(), grundy::Error>(())
//! ```

mod expression;
mod lattice;
mod ordinal;
mod polynomial;
mod print;
mod rational;
mod root;
mod signs;
mod simplest;
mod sum;

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
    ops::Neg,
    sync::Arc,
};

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::support::{Error, Limits, Result, text::grouped};
use rational::{Rational, common_measure};
use sum::{Sum, Term};

pub use expression::{Answer, evaluate};

/// How high the exponents of exponents may go.
const MAX_HEIGHT: u32 = 100;

/// The most bits in a power of a coefficient.
const MAX_BITS: u64 = 1 << 22;

/// A finite sum of terms r·ω^y with rational r and surreal y, or a quotient of two such sums. These
/// form an ordered field.
///
/// It reads whatever [`evaluate`] does. It prints as text that reads back, unless that would pass
/// 100,000 characters: then the text is abbreviated, and says so.
///
/// The methods that take limits fail if one is reached, or if the result would be far too large.
#[derive(Clone)]
pub struct Surreal(Arc<Fraction>);

struct Fraction {
    numerator: Sum,
    /// Positive, and of several terms. `None` stands for 1.
    denominator: Option<Sum>,
    height: u32,
}

impl Surreal {
    /// ω, the simplest infinite number.
    pub fn omega() -> Self {
        Self::of_sum(Sum::monomial(Rational::one(), 1.into()))
    }

    fn of_sum(sum: Sum) -> Self {
        Self::of_parts(sum, None)
    }

    fn of_parts(numerator: Sum, denominator: Option<Sum>) -> Self {
        let terms = numerator.0.iter().chain(denominator.iter().flat_map(|sum| &sum.0));
        let heights =
            terms.filter(|term| !term.exponent.is_zero()).map(|term| term.exponent.0.height + 1);
        Self(Arc::new(Fraction { height: heights.max().unwrap_or(0), numerator, denominator }))
    }

    fn of_rational(rational: Rational) -> Self {
        let zero = Self::of_sum(Sum::default());
        if rational.is_zero() { zero } else { Self::of_sum(Sum::monomial(rational, zero)) }
    }

    /// In lowest terms, with coprime whole coefficients and 0 as its least exponent.
    fn of_quotient(numerator: Sum, denominator: Sum, limits: &Limits) -> Result<Self> {
        if numerator.0.is_empty() {
            return Ok(0.into());
        }
        let [numerator, denominator] = match denominator.0.len().min(numerator.0.len()) {
            1 => [numerator, denominator],
            _ => lattice::cancelled([numerator, denominator], limits)?,
        };
        if let [term] = &denominator.0[..] {
            return numerator.times_term(&term.inverse(), limits).map(Self::of_sum);
        }
        // Even where cancelling gives up, a rational number must be seen to be one.
        if numerator.0.len() == denominator.0.len() {
            let leading = numerator.0[0].times(&denominator.0[0].inverse(), limits)?;
            if leading.exponent.is_zero()
                && denominator.times_term(&leading, limits)?.compare(&numerator, limits)?.is_eq()
            {
                return Ok(Self::of_sum(Sum(vec![leading])));
            }
        }
        let [a, b] = [&numerator, &denominator].map(|sum| &sum.0[sum.0.len() - 1].exponent);
        let exponent = if a.compare(b, limits)?.is_lt() { a } else { b }.clone();
        let coefficients = numerator.0.iter().chain(&denominator.0).map(|term| &term.coefficient);
        let measure = common_measure(coefficients, limits)?;
        let coefficient =
            if denominator.0[0].coefficient.is_negative() { -measure } else { measure };
        let unit = Term { coefficient, exponent }.inverse();
        Ok(Self::of_parts(
            numerator.times_term(&unit, limits)?,
            Some(denominator.times_term(&unit, limits)?),
        ))
    }

    fn is_zero(&self) -> bool {
        self.0.numerator.0.is_empty()
    }

    pub(crate) fn to_rational(&self) -> Option<Rational> {
        match &self.0.numerator.0[..] {
            [] => Some(Rational::zero()),
            [term] if self.0.height == 0 => Some(term.coefficient.clone()),
            _ => None,
        }
    }

    fn denominator(&self) -> Sum {
        self.0.denominator.clone().unwrap_or_else(|| Sum::monomial(Rational::one(), 0.into()))
    }

    /// Nothing can stop the product of two coefficients once it has begun, so that has a bound.
    fn check_product_with(&self, other: &Self) -> Result<()> {
        let (a, b) = (self.bits_gained(), other.bits_gained());
        if a + b > 2 * MAX_BITS && a.min(b) > 64 {
            let most = grouped(2 * MAX_BITS);
            return Err(Error::out_of_reach(format!("a product may have {most} bits")));
        }
        Ok(())
    }

    /// About how many bits the coefficients of a power gain with each factor.
    fn bits_gained(&self) -> u64 {
        self.0.numerator.bits_gained().max(self.0.denominator.as_ref().map_or(0, Sum::bits_gained))
    }

    /// Its numerator times the denominator of `other`.
    fn crossed_with(&self, other: &Self, limits: &Limits) -> Result<Sum> {
        match &other.0.denominator {
            Some(denominator) => self.0.numerator.times(denominator, limits),
            None => Ok(self.0.numerator.clone()),
        }
    }

    /// The sum.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the result would be too large.
    pub fn plus(&self, other: &Self, limits: &Limits) -> Result<Self> {
        let numerator =
            self.crossed_with(other, limits)?.plus(other.crossed_with(self, limits)?, limits)?;
        self.over_denominators(other, numerator, limits)
    }

    /// The difference.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the result would be too large.
    pub fn minus(&self, other: &Self, limits: &Limits) -> Result<Self> {
        self.plus(&-other, limits)
    }

    /// The product.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the result would be too large.
    pub fn times(&self, other: &Self, limits: &Limits) -> Result<Self> {
        self.check_product_with(other)?;
        self.over_denominators(other, self.0.numerator.times(&other.0.numerator, limits)?, limits)
    }

    fn over_denominators(&self, other: &Self, numerator: Sum, limits: &Limits) -> Result<Self> {
        if self.0.denominator.is_none() && other.0.denominator.is_none() {
            return Ok(Self::of_sum(numerator));
        }
        let denominator = self.denominator().times(&other.denominator(), limits)?;
        Self::of_quotient(numerator, denominator, limits)
    }

    /// The quotient.
    ///
    /// # Errors
    ///
    /// If the divisor is zero, a limit is reached, or the result would be too large.
    pub fn over(&self, divisor: &Self, limits: &Limits) -> Result<Self> {
        if divisor.is_zero() {
            return Err(Error::invalid("division by zero"));
        }
        self.check_product_with(divisor)?;
        let numerator = self.crossed_with(divisor, limits)?;
        Self::of_quotient(numerator, divisor.crossed_with(self, limits)?, limits)
    }

    /// A power. ω takes any exponent, and every other base an integer.
    ///
    /// # Errors
    ///
    /// If the exponent is no integer and the base is not ω, for a negative power of zero, if a limit is
    /// reached, or if the result would be too large.
    pub fn power(&self, exponent: &Self, limits: &Limits) -> Result<Self> {
        if self.compare(&Self::omega(), limits)?.is_eq() {
            if exponent.0.height >= MAX_HEIGHT {
                let cause = format!("exponents may be nested at most {MAX_HEIGHT} deep");
                return Err(Error::out_of_reach(cause));
            }
            return Ok(Self::of_sum(Sum::monomial(Rational::one(), exponent.clone())));
        }
        let Some(times) = exponent.to_rational().filter(Rational::is_integer) else {
            return Err(Error::invalid("only w takes an exponent that is no integer"));
        };
        let base =
            if times.is_negative() { Self::from(1).over(self, limits)? } else { self.clone() };
        let times = times.numer().magnitude();
        let gained = (times * base.bits_gained()).to_u64();
        if times.bits() > 4096 || gained.is_none_or(|bits| bits > MAX_BITS) {
            let most = grouped(MAX_BITS);
            return Err(Error::out_of_reach(format!("a power may have {most} bits")));
        }
        // Powers of coprime sums are coprime, so nothing cancels.
        let denominator = base.0.denominator.as_ref().filter(|_| !times.is_zero());
        let denominator = denominator.map(|sum| sum.power(times, limits)).transpose()?;
        Ok(Self::of_parts(base.0.numerator.power(times, limits)?, denominator))
    }

    /// As [`Ord`] compares, but within limits.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn compare(&self, other: &Self, limits: &Limits) -> Result<Ordering> {
        if self.0.denominator.is_none() && other.0.denominator.is_none() {
            return self.0.numerator.compare(&other.0.numerator, limits);
        }
        if self.is_written_like(other) {
            return Ok(Ordering::Equal);
        }
        let crossed = |a: &Self, b: &Self| a.0.numerator.times_terms(&b.denominator().0, limits);
        crossed(self, other)?.compare(&crossed(other, self)?, limits)
    }

    /// Equal numbers nearly always are, and that is far quicker to see.
    fn is_written_like(&self, other: &Self) -> bool {
        let alike = |a: &Sum, b: &Sum| {
            let same = |(a, b): (&Term, &Term)| {
                rational::compare(&a.coefficient, &b.coefficient).is_eq()
                    && a.exponent.is_written_like(&b.exponent)
            };
            a.0.len() == b.0.len() && a.0.iter().zip(&b.0).all(same)
        };
        let denominators_alike = || match (&self.0.denominator, &other.0.denominator) {
            (Some(a), Some(b)) => alike(a, b),
            (a, b) => a.is_none() && b.is_none(),
        };
        Arc::ptr_eq(&self.0, &other.0)
            || alike(&self.0.numerator, &other.0.numerator) && denominators_alike()
    }

    /// The sum of the first terms of its normal form, by long division.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the result would be too large.
    pub fn first_terms(&self, count: usize, limits: &Limits) -> Result<Self> {
        let denominator = self.denominator();
        let unit = denominator.0[0].inverse();
        let mut rest = self.0.numerator.clone();
        let mut terms = Vec::new();
        while let Some(leading) = rest.0.first().filter(|_| terms.len() < count) {
            limits.check()?;
            let term = leading.times(&unit, limits)?;
            rest = rest.plus(denominator.times_term(&term, limits)?.negative(), limits)?;
            terms.push(term);
        }
        Ok(Self::of_sum(Sum(terms)))
    }
}

impl From<BigInt> for Surreal {
    fn from(integer: BigInt) -> Self {
        Self::of_rational(integer.into())
    }
}

impl From<i64> for Surreal {
    fn from(integer: i64) -> Self {
        BigInt::from(integer).into()
    }
}

impl Neg for &Surreal {
    type Output = Surreal;

    fn neg(self) -> Surreal {
        Surreal::of_parts(self.0.numerator.clone().negative(), self.0.denominator.clone())
    }
}

impl Ord for Surreal {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(other, &Limits::new()).expect("only a limit can stop a comparison")
    }
}

impl PartialOrd for Surreal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Surreal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Surreal {}

/// By the leading term, which equal numbers share even if one is not in lowest terms.
impl Hash for Surreal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Some(above) = self.0.numerator.0.first() else { return };
        let leading = above.times(&self.denominator().0[0].inverse(), &Limits::new());
        leading.ok().map(|term| (term.coefficient.into_raw(), term.exponent)).hash(state);
    }
}
