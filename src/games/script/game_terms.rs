//! Partizan values in a formula. Beside one, a number or a text stands for a value too.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::Float;
use rhai::{Dynamic, Engine};

use super::size::Fallible;
use crate::{
    partizan::{Dyadic, Value},
    support::{Error, Limits, Result, relation::Relation},
};

pub(super) fn register(engine: &mut Engine, limits: &Limits) {
    engine.register_type_with_name::<Value>("game");
    engine.register_fn("to_string", |game: Value| game.to_string());
    engine.register_fn("-", |game: Value| -&game);
    engine.register_fn("is_number", |game: Value| game.to_number().is_some());
    engine.register_fn("to_float", |game: Value| -> Fallible<f64> {
        Ok(game.to_number().ok_or_else(|| format!("{game} is no number"))?.to_f64())
    });
    operator(engine, "+", limits, |a, b, limits| a.plus(b, limits));
    operator(engine, "-", limits, |a, b, limits| a.plus(&-b, limits));
    for (sign, relation) in Relation::SIGNS {
        operator(engine, sign, limits, move |a, b, limits| {
            a.compare(b, limits).map(|order: Option<Ordering>| relation.holds(order))
        });
    }
}

fn operator<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    sign: &str,
    limits: &Limits,
    apply: impl Fn(&Value, &Value, &Limits) -> Result<T> + Clone + Send + Sync + 'static,
) {
    let limits = limits.clone();
    let apply = move |a: Dynamic, b: Dynamic| -> Fallible<T> {
        let result = (|| apply(&as_game(a, &limits)?, &as_game(b, &limits)?, &limits))();
        result.map_err(|error| error.to_string().into())
    };
    let [first, second, third] = [apply.clone(), apply.clone(), apply];
    engine.register_fn(sign, move |a: Value, b: Dynamic| first(Dynamic::from(a), b));
    engine.register_fn(sign, move |a: Dynamic, b: Value| second(a, Dynamic::from(b)));
    // Rhai would take its own `+` for a text and anything.
    engine.register_fn(sign, move |a: &str, b: Value| third(a.into(), Dynamic::from(b)));
}

fn as_game(term: Dynamic, limits: &Limits) -> Result<Value> {
    if let Ok(integer) = term.as_int() {
        Ok(integer.into())
    } else if let Some(float) = term.as_float().ok().filter(|float| float.is_finite()) {
        let (mantissa, exponent, sign) = float.integer_decode();
        let numerator = (BigInt::from(mantissa) * sign) << exponent.max(0);
        Ok(Dyadic::new(numerator, exponent.min(0).unsigned_abs().into()).into())
    } else if let Ok(text) = term.as_immutable_string_ref() {
        Value::read(&text, limits)
    } else {
        let kind = term.type_name();
        term.clone().try_cast().ok_or_else(|| Error::invalid(format!("this {kind} is no game")))
    }
}
