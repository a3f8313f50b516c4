//! Nimbers and surreal numbers.

use num_bigint::BigUint;

use crate::{
    nimber::Ordinal,
    partizan::{Answer, Function, Loopy, Value},
    support::{Error, Limits, Result, meter::Meter},
    surreal::Surreal,
};

pub fn nim_product(a: &Ordinal, b: &Ordinal, limits: &Limits) -> Result<Ordinal> {
    a.mul_metered(b, &Meter::new(limits))
}

pub fn nim_power(base: &Ordinal, exponent: &BigUint, limits: &Limits) -> Result<Ordinal> {
    base.pow_metered(exponent, &Meter::new(limits))
}

pub fn nim_inverse(nimber: &Ordinal, limits: &Limits) -> Result<Ordinal> {
    nimber.inverse_metered(&Meter::new(limits))
}

pub fn nim_root(nimber: &Ordinal, limits: &Limits) -> Result<Ordinal> {
    nimber.sqrt_metered(&Meter::new(limits))
}

pub fn nimber_text(nimber: &Ordinal, limits: &Limits) -> Result<String> {
    nimber.print_metered(&Meter::new(limits))
}

/// The text of a value, unless that would be abbreviated.
pub fn partizan_in_full(value: &Loopy) -> Option<String> {
    value.in_full()
}

/// Text that reads back, even where `Display` would abbreviate.
pub fn surreal_in_full(number: &Surreal) -> Result<String> {
    number.in_full()
}

/// The numerator and the denominator, if the number is rational.
pub fn surreal_ratio(number: &Surreal) -> Option<(num_bigint::BigInt, num_bigint::BigInt)> {
    number.to_rational().map(|rational| rational.into_raw())
}

/// A function of the partizan calculator, by its name.
pub fn partizan_function(name: &str, arguments: &[Loopy], limits: &Limits) -> Result<Answer> {
    let function = Function::named(name).filter(|function| function.arity() == arguments.len());
    function.ok_or_else(|| Error::invalid("there is no such function"))?.of(arguments, limits)
}

/// For what only a short game has.
pub fn short_game(value: &Loopy) -> Result<&Value> {
    value.to_short()
}
