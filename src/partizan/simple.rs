//! The values that are kept as symbols, not as trees: a number, plus some ups, plus a nimber.

use std::{cmp::Ordering, fmt};

use num_bigint::{BigInt, BigUint};

use super::{Dyadic, Side};
use crate::support::{Error, Result, text::grouped};

/// The largest nimber whose options are ever listed.
const LARGEST_LISTED_STAR: u64 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Simple {
    pub number: Dyadic,
    /// Negative for downs, and never `i64::MIN`.
    pub ups: i64,
    pub star: u64,
}

impl Simple {
    pub fn nimber(star: u64) -> Self {
        Self { star, ..Self::default() }
    }

    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn to_nimber(&self) -> Option<u64> {
        (self.number.is_zero() && self.ups == 0).then_some(self.star)
    }

    /// Whether it is printed as a sum, such as `1/2+^10`, which would otherwise look like a power.
    pub fn is_printed_as_sum(&self) -> bool {
        self.ups > 2 && !self.number.is_zero()
    }

    pub fn with(&self, ups: i64, star: u64) -> Self {
        Self { number: self.number.clone(), ups, star }
    }

    pub fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -self.ups, star: self.star }
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let ups = in_range(self.ups.checked_add(other.ups))?;
        Ok(Self { number: &self.number + &other.number, ups, star: self.star ^ other.star })
    }

    pub fn times(&self, copies: &BigInt) -> Result<Self> {
        Ok(Self {
            number: &self.number * &Dyadic::new(copies.clone(), 0),
            ups: in_range((copies * self.ups).try_into().ok())?,
            star: if copies.bit(0) { self.star } else { 0 },
        })
    }

    /// `None` if they are confused with each other.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let star = self.star ^ other.star;
        // Up is confused with star, but exceeds every other nimber.
        match (self.number.cmp(&other.number), self.ups.abs_diff(other.ups), star) {
            (Ordering::Equal, 0, 1..) | (Ordering::Equal, 1, 1) => None,
            (order, ..) => Some(order.then(self.ups.cmp(&other.ups))),
        }
    }

    /// The options of its canonical form (Siegel, *Combinatorial Game Theory*, II.2).
    pub fn options(&self, side: Side) -> Result<Vec<Self>> {
        Ok(match (self.ups * side.sign(), self.star) {
            (0, 0) => Vec::from_iter(self.number.option(side).map(Self::from)),
            (0, star) if star > LARGEST_LISTED_STAR => {
                return Err(Error::out_of_reach(format!(
                    "this needs the options of *{star}, and those are listed only up to *{}",
                    grouped(LARGEST_LISTED_STAR)
                )));
            }
            (0, star) => (0..star).map(|smaller| self.with(0, smaller)).collect(),
            (1, 1) => vec![self.with(0, 0), self.with(0, 1)],
            (1.., _) => vec![self.with(0, 0)],
            (_, star) => vec![self.with(self.ups + side.sign(), star ^ 1)],
        })
    }

    /// The value whose canonical form has these options, if it is a simple one other than a number.
    /// Neither list has a repeat.
    pub fn with_options(left: &[&Self], right: &[&Self]) -> Option<Self> {
        let first = left.first()?;
        let count = left.len() as u64;
        let is_smaller_star = |option: &&Self| {
            option.ups == 0 && option.star < count && option.number == first.number
        };
        if left.len() == right.len() && left.iter().chain(right).all(is_smaller_star) {
            return Some(first.with(0, count));
        }
        let leaning = |side: Side, own: &[&Self], theirs: &[&Self]| match (own, theirs) {
            ([base], [reply]) if base.is_number() && base.number == reply.number => {
                let ups = reply.ups.checked_add(side.sign()).filter(|&ups| ups > i64::MIN)?;
                (reply.ups * side.sign() >= 0).then(|| base.with(ups, reply.star ^ 1))
            }
            ([_, _], [base]) if base.is_number() => {
                let is_met = own.contains(base) && own.contains(&&base.with(0, 1));
                is_met.then(|| base.with(side.sign(), 1))
            }
            _ => None,
        };
        leaning(Side::Left, left, right).or_else(|| leaning(Side::Right, right, left))
    }

    pub fn birthday(&self) -> BigUint {
        // Taking the ups away one by one flips the last bit of the star each time.
        let ups = self.ups.unsigned_abs();
        let last_star = (self.star ^ (ups % 2)).max(u64::from(ups > 0));
        self.number.birthday() + ups + last_star
    }
}

fn in_range(ups: Option<i64>) -> Result<i64> {
    let ups = ups.filter(|&ups| ups > i64::MIN);
    ups.ok_or_else(|| Error::out_of_reach("a value may have under 2^63 ups"))
}

impl From<Dyadic> for Simple {
    fn from(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }
}

impl fmt::Display for Simple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_number() || !self.number.is_zero() {
            write!(f, "{}", self.number)?;
        }
        if self.is_printed_as_sum() {
            f.write_str("+")?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            few @ 0..=2 => f.write_str(&arrow.repeat(few as usize))?,
            many => write!(f, "{arrow}{many}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}
