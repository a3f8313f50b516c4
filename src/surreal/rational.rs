//! Arithmetic on coefficients. The operators of `Ratio` give the same results, but their binary gcd is
//! several times slower on short numbers, and hundreds of times on long ones.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

pub(super) type Rational = num_rational::Ratio<BigInt>;

fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() && !a.is_one() {
        let remainder = a % &b;
        (a, b) = (b, remainder);
    }
    a
}

/// The denominator must not be 0.
pub(super) fn fraction(numerator: BigInt, denominator: BigInt) -> Rational {
    if denominator.is_one() {
        return numerator.into();
    }
    let common = gcd(&numerator, &denominator) * denominator.signum();
    Rational::new_raw(numerator / &common, denominator / common)
}

/// The comparison of `Ratio` recurses once for each shared term of the continued fractions.
pub(super) fn compare(a: &Rational, b: &Rational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

pub(super) fn total(a: &Rational, b: &Rational) -> Rational {
    fraction(a.numer() * b.denom() + b.numer() * a.denom(), a.denom() * b.denom())
}

pub(super) fn product(a: &Rational, b: &Rational) -> Rational {
    fraction(a.numer() * b.numer(), a.denom() * b.denom())
}

pub(super) fn quotient(a: &Rational, b: &Rational) -> Rational {
    fraction(a.numer() * b.denom(), a.denom() * b.numer())
}

/// The largest rational of which all these are whole multiples.
pub(super) fn common_measure<'a>(rationals: impl Iterator<Item = &'a Rational>) -> Rational {
    let mut numerator = BigInt::zero();
    let mut denominator = BigInt::one();
    for each in rationals {
        numerator = gcd(&numerator, each.numer());
        denominator *= each.denom() / gcd(&denominator, each.denom());
    }
    fraction(numerator, denominator)
}
