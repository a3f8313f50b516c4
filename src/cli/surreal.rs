//! `grundy surreal`

use std::path::PathBuf;

use super::{
    calculator::{Reply, calculate},
    session::Session,
};
use crate::{
    support::Result,
    surreal::{Answer, evaluate},
};

/// Exact arithmetic in surreal numbers, infinite and infinitesimal
#[derive(clap::Args)]
#[command(after_help = "\
The operators are + - * / ^ and the comparisons, and w is omega. It takes any exponent, and other bases an integer.
{2|w} is the simplest number between two lists. The functions are sqrt and birthday.

Examples:
  grundy surreal '(w + 1) * (w - 1)'
  grundy surreal 'w^(1/2) < w/1000'
  grundy surreal 'birthday(sqrt(w))'
  grundy surreal '1/(w^w - w)' --terms 3")]
pub(super) struct Args {
    #[arg(value_name = "EXPR", required_unless_present = "input")]
    expression: Vec<String>,
    /// Read one expression a line, or a table with an `expression` column; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    input: Option<PathBuf>,
    /// Write only the first N terms of the normal form, which a quotient has without end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    terms: Option<u16>,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    calculate(&args.expression, args.input.as_deref(), session, &|expression, limits| {
        Ok(Reply::Text(match (evaluate(expression, limits)?, args.terms) {
            (Answer::Number(number), Some(terms)) => {
                let first = number.first_terms(terms.into(), limits)?;
                format!("{first}{}", if first == number { "" } else { " + ..." })
            }
            (answer, _) => answer.to_string(),
        }))
    })
}
