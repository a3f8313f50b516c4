//! `grundy partizan`

use std::path::PathBuf;

use super::{
    calculator::{Reply, calculate},
    session::Session,
};
use crate::{catalog::no_misere, partizan::evaluate, support::Result};

/// A calculator for partizan games: canonical forms, sums, comparisons and temperatures
#[derive(clap::Args)]
#[command(after_help = "\
Values: 3/4, *, *4, ^, ^^, ^3, v*, 1*, {0,*|-1}, {3||2|1}, +-1, +-{^,*}, Tiny(2), Miny(2), ^[3], ^<2>.
Loopy games: on, off, over, under, upon, dud, {0|pass}, a{1||a|0}, 1 & 0.
Operators: + -, the ordinal sum G:H, and the comparisons = != < <= > >=, with <> for \"confused with\".
Measures: outcome, temperature, mean, left_stop, right_stop, birthday, atomic_weight, degree.
Forms: reduced, freeze, companion, onside, offside, cool(G,t), heat(G,t), overheat(G,s,t), norton(G,U),
  product(G,H), pow(G,x), pow_to(G,x), upsum(G,H), downsum(G,H).
Tests: is_number, is_nimber, is_all_small, is_infinitesimal, is_uptimal, is_stopper.
Lists: left_options, right_options, incentives, uptimal, thermograph.

Examples:
  grundy partizan '{0|*} + {0|*} + *'
  grundy partizan '^ <> *'
  grundy partizan 'temperature({3||2|-1})'
  grundy partizan 'over - over'
  grundy partizan 'cool({2|-1/2}, 1)'")]
pub(super) struct Args {
    #[arg(value_name = "EXPR", required_unless_present = "input")]
    expression: Vec<String>,
    /// Read one expression a line, or a table with an `expression` column; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    input: Option<PathBuf>,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    if session.is_misere() {
        return Err(no_misere());
    }
    calculate(&args.expression, args.input.as_deref(), session, &|expression, limits| {
        Ok(Reply::Text(evaluate(expression, limits)?.to_string()))
    })
}
