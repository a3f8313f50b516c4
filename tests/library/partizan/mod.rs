//! Partizan values against plain play, and against published figures.

mod functions;
mod games;
pub mod loopy;
mod naive;
mod outcomes;
pub mod plain;
mod values;

use grundy::{
    Limits,
    partizan::{Value, evaluate},
};

#[track_caller]
fn value(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
fn answer(expression: &str) -> String {
    evaluate(expression, &Limits::new())
        .unwrap_or_else(|error| panic!("{expression}: {error}"))
        .to_string()
}
