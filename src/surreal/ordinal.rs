//! The ordinals among the surreal numbers, with their own arithmetic, in which 1 + ω is ω.

use num_traits::One;

use super::{
    Rational, Surreal,
    sum::{Sum, Term},
};
use crate::support::{Limits, Result};

/// The length of a sequence. Its coefficients are positive integers, and its exponents are ordinals.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Length(pub Surreal);

impl Length {
    pub fn finite(count: impl Into<num_bigint::BigInt>) -> Self {
        Self(count.into().into())
    }

    /// ω to this power.
    pub fn power_of_omega(&self) -> Self {
        Self(Surreal::of_sum(Sum::monomial(Rational::one(), self.0.clone())))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    fn terms(&self) -> &[Term] {
        &self.0.0.numerator.0
    }

    /// The length of this sequence followed by another.
    pub fn then(&self, later: &Self, limits: &Limits) -> Result<Self> {
        let Some(leading) = later.terms().first() else { return Ok(self.clone()) };
        let kept = self.terms().iter().take_while(|term| term.exponent >= leading.exponent);
        Surreal::of_sum(Sum(kept.cloned().collect())).plus(&later.0, limits).map(Self)
    }

    /// What is left after a start that is no longer.
    pub fn after(&self, start: &Self, limits: &Limits) -> Result<Self> {
        let difference = Self(self.0.minus(&start.0, limits)?);
        let Some(leading) = difference.terms().first() else { return Ok(difference) };
        let lower = self.terms().iter().filter(|term| term.exponent < leading.exponent);
        Ok(Self(Surreal::of_sum(Sum([leading].into_iter().chain(lower).cloned().collect()))))
    }

    /// The length of so many blocks, each of length ω^`exponent`.
    pub fn in_blocks(&self, exponent: &Self, limits: &Limits) -> Result<Self> {
        let raised = |term: &Term| {
            let exponent = exponent.then(&Self(term.exponent.clone()), limits)?.0;
            Ok(Term { coefficient: term.coefficient.clone(), exponent })
        };
        Ok(Self(Surreal::of_sum(Sum(self.terms().iter().map(raised).collect::<Result<_>>()?))))
    }
}
