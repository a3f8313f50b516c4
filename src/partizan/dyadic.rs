//! The numbers among short games: fractions whose denominator is a power of two.

use std::{
    cmp::Ordering,
    fmt,
    ops::{Add, Bound, Mul, Neg, Sub},
};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer};

use super::Side;

/// A fraction of any size whose denominator is a power of two. It serialises as a string.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd, unless the exponent is 0.
    numerator: BigInt,
    exponent: u64,
}

impl Dyadic {
    /// The number `numerator` / 2^`exponent`.
    pub fn new(numerator: impl Into<BigInt>, exponent: u64) -> Self {
        let numerator = numerator.into();
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    /// `None` unless the fraction is dyadic.
    pub(super) fn of_fraction(numerator: BigUint, denominator: &BigUint) -> Option<Self> {
        let exponent = denominator.trailing_zeros()?;
        let odd_part = denominator >> exponent;
        (&numerator % &odd_part).is_zero().then(|| Self::new(numerator / odd_part, exponent))
    }

    /// The numerator, in lowest terms.
    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    /// The denominator is 2 to this power.
    pub fn exponent(&self) -> u64 {
        self.exponent
    }

    /// A float that is close to it, or infinite if none is.
    pub fn to_f64(&self) -> f64 {
        let dropped = self.numerator.bits().saturating_sub(64);
        let leading = (&self.numerator >> dropped).to_f64().unwrap_or(f64::NAN);
        leading * (dropped as f64 - self.exponent as f64).exp2()
    }

    pub(super) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub(super) fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    pub(super) fn abs(&self) -> Self {
        Self { numerator: self.numerator.abs(), ..*self }
    }

    /// Divided by 2^`times`.
    pub(super) fn halved(&self, times: u64) -> Self {
        Self::new(self.numerator.clone(), self.exponent + times)
    }

    /// As seen by one side: itself for Left, and its negative for Right.
    pub(super) fn towards(&self, side: Side) -> Self {
        Self { numerator: &self.numerator * side.sign(), ..*self }
    }

    /// The floor of 2^`places` times the number.
    pub(super) fn scaled_floor(&self, places: u64) -> BigInt {
        match places.checked_sub(self.exponent) {
            Some(more) => &self.numerator << more,
            None => &self.numerator >> (self.exponent - places),
        }
    }

    /// An integer that never falls as the number rises. Where two differ, they give the order.
    pub(super) fn rough(&self) -> i64 {
        let beyond = if self.numerator.is_negative() { i64::MIN } else { i64::MAX };
        self.scaled_floor(24).to_i64().unwrap_or(beyond)
    }

    /// A float that is no greater, and is equal unless the number is huge or very fine.
    pub(super) fn at_most_f64(&self) -> f64 {
        const EXACT: i64 = 1 << f64::MANTISSA_DIGITS;
        match self.rough() {
            rough if rough < -EXACT => f64::NEG_INFINITY,
            rough => rough.min(EXACT) as f64 / f64::from(1 << 24),
        }
    }

    /// The one option of its canonical form for this side, if there is one.
    pub(super) fn option(&self, side: Side) -> Option<Self> {
        let has_option = !self.is_integer() || self.towards(side).numerator.is_positive();
        has_option.then(|| self - &Self::new(side.sign(), self.exponent))
    }

    pub(super) fn birthday(&self) -> BigUint {
        (-&self.abs()).scaled_floor(0).magnitude() + self.exponent
    }

    /// The simplest number between two bounds, if there is any.
    pub(super) fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Option<Self> {
        use std::ops::RangeBounds;
        let zero = Self::default();
        if (low, high).contains(&zero) {
            return Some(zero);
        }
        let least = match low {
            Bound::Included(least) | Bound::Excluded(least) if *least >= zero => least,
            _ if (Bound::Unbounded, high).contains(&zero) => return None,
            _ => {
                let [low, high] = [high, low].map(|bound| bound.map(|end| -end));
                return Self::simplest(low.as_ref(), high.as_ref()).map(|number| -&number);
            }
        };
        let first_multiple = |places: u64| {
            let below = least.scaled_floor(places);
            let candidates = [below.clone(), below + 1];
            candidates.into_iter().map(|n| Self::new(n, places)).find(|n| (low, high).contains(n))
        };
        // An interval that holds a number holds one with a place more than its ends have.
        let mut enough = 1 + match high {
            Bound::Included(most) | Bound::Excluded(most) => most.exponent.max(least.exponent),
            Bound::Unbounded => 0,
        };
        let mut places = 0;
        while places < enough {
            let middle = places.midpoint(enough);
            match first_multiple(middle) {
                Some(_) => enough = middle,
                None => places = middle + 1,
            }
        }
        first_multiple(places)
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Self {
        Self::new(integer, 0)
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let places = self.exponent.max(other.exponent);
        Dyadic::new(self.scaled_floor(places) + other.scaled_floor(places), places)
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: Self) -> Dyadic {
        let places = self.exponent.saturating_add(other.exponent);
        Dyadic::new(&self.numerator * &other.numerator, places)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        self.towards(Side::Right)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.exponent == other.exponent {
            return self.numerator.cmp(&other.numerator);
        }
        let places = self.exponent.max(other.exponent);
        self.scaled_floor(places).cmp(&other.scaled_floor(places))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => f.pad(&self.numerator.to_string()),
            places => f.pad(&format!("{}/{}", self.numerator, BigUint::one() << places)),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Dyadic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
