//! The result of a formula, as a table shows it.

use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Datum, Integer, invalid};
use crate::{
    partizan::{Answer, Loopy, Value},
    support::{Limits, Result},
};

/// What the formula of an added column gives for one row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Computed {
    /// It needs something that the row lacks, such as a period.
    Missing,
    /// A condition.
    Truth(bool),
    /// An integer of any size.
    Integer(BigInt),
    /// A numerator and a denominator above 1, in lowest terms.
    Fraction(BigInt, BigInt),
    /// An irrational number, rounded.
    Irrational(f64),
    /// A short partizan value.
    Partizan(Value),
    /// Any other.
    Loopy(Loopy),
    /// An outcome, a position, a status, a list or an infinite Grundy value, as it prints.
    Text(String),
}

impl Datum {
    pub fn into_computed(self, limits: &Limits) -> Result<Computed> {
        let big = |integer: Integer| integer.big().into_owned();
        Ok(match self {
            Self::Missing(_) => Computed::Missing,
            Self::Truth(holds) => Computed::Truth(holds),
            Self::Integer(integer) => Computed::Integer(big(integer)),
            Self::Game(game) => match game.as_short() {
                Some(short) => Computed::Partizan(short.clone()),
                None => Computed::Loopy(Loopy::clone(&game)),
            },
            Self::List(items) => Computed::Text(Answer::List(items.to_vec()).to_string()),
            Self::Outcome(word) => Computed::Text(word.to_owned()),
            Self::Text(text) | Self::Infinite(text) => Computed::Text(text.to_string()),
            Self::Real(real) => match real.to_fraction(limits)? {
                Some([whole, Integer::Small(1)]) => Computed::Integer(big(whole)),
                Some([above, below]) => Computed::Fraction(big(above), big(below)),
                None => match real.to_f64() {
                    float if (1e-250..1e250).contains(&float.abs()) => Computed::Irrational(float),
                    _ => {
                        return invalid(
                            "an irrational number is written only from 1e-250 to 1e250",
                        );
                    }
                },
            },
        })
    }

    /// A float near it, if it is a finite number. A condition counts as 1 or 0.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Truth(holds) => Some(f64::from(*holds)),
            Self::Integer(Integer::Small(small)) => Some(*small as f64),
            Self::Integer(big) => big.big().to_f64(),
            _ => self.to_real().ok().map(|real| real.to_f64()),
        }
    }
}

impl fmt::Display for Computed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Truth(holds) => holds.fmt(f),
            Self::Integer(integer) => integer.fmt(f),
            Self::Fraction(above, below) => write!(f, "{above}/{below}"),
            // Unlike `Display`, this keeps the point of a large number, which is no integer.
            Self::Irrational(float) => write!(f, "{float:?}"),
            Self::Partizan(value) => value.fmt(f),
            Self::Loopy(value) => value.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
