//! `grundy census`

use std::path::PathBuf;

use super::{
    checkpoint::CheckpointArgs,
    family::open_games,
    formulas::{AddArgs, ChoiceArgs, WhereArgs},
    quotient::StepsArgs,
    session::{Session, TABLE_FORMATS},
};
use crate::{
    analysis::{Census, Shard},
    export::census::of_census,
    support::{
        Error, Result,
        text::{count, grouped},
    },
};

/// Seek the period of every game in a family, or with --misere its quotient
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy census 0.xx
  grundy census 0.45x --distinct --hunt 1e6 --checkpoint 0.45x.ckpt
  grundy census 0.7x --misere --steps 1e7
  grundy census 'subtraction:{a},{b}' --for a=1..9 --for b=a+1..9
  grundy census 'subtraction:1,{a}/2,{b}' --for a=2..5 --for b=3..6 --outcome-only
  grundy census wythoff 0..5,0..500
  grundy census 0.xx --where 'status == \"proved\"' --add 'reach=preperiod+period' --best reach
  grundy census 4.x7x --limit 1e5 --shard 2/8 -o shard-2.csv")]
pub(super) struct Args {
    /// A code in which x is any octal digit, such as 0.xxx, or a game with ranges or variables
    family: String,
    /// Take rows in place of heaps. The last range runs along each row, and the others choose it: 0..9,0..2000
    #[arg(value_name = "PATTERN", conflicts_with_all = ["limit", "hunt", "scout", "distinct"])]
    pattern: Vec<String>,
    /// A variable of the family, as a=1..9; it may be repeated, and use earlier names
    #[arg(long = "for", value_name = "NAME=RANGE")]
    definitions: Vec<String>,
    /// The largest heap to compute in each game
    #[arg(long, value_name = "N", value_parser = count, default_value = "1e4")]
    limit: u64,
    /// Take the games with few rare heaps further, the most promising as far as heap N
    #[arg(long, value_name = "N", value_parser = count)]
    hunt: Option<u64>,
    /// A faster hunt, as far as heap N: it guesses, and verifies all the way only if it meets a cycle
    #[arg(long, value_name = "N", value_parser = count)]
    scout: Option<u64>,
    /// One row for each class of octal games that have the same values, but for a shift
    #[arg(long)]
    distinct: bool,
    /// Seek the period of the outcomes alone; the games may then be partizan
    #[arg(long, conflicts_with_all = ["hunt", "scout", "distinct"])]
    outcome_only: bool,
    #[command(flatten)]
    filter: WhereArgs,
    #[command(flatten)]
    added: AddArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// Compute nothing, but put the census together from the checkpoints of all its shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["shard", "checkpoint"])]
    join: Vec<PathBuf>,
    #[command(flatten)]
    pub checkpoint: CheckpointArgs,
    /// Do only job K of M, counted from 1; the jobs together are the whole census
    #[arg(long, value_name = "K/M", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    steps: StepsArgs,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    let limits = &args.steps.limits_if_misere(session);
    if args.distinct {
        session.refuse_misere("--distinct")?;
    }
    for (flag, furthest) in [("--hunt", args.hunt), ("--scout", args.scout)] {
        let Some(furthest) = furthest else { continue };
        session.refuse_misere(flag)?;
        if furthest < args.limit {
            return Err(Error::invalid(format!(
                "{flag} must be at least --limit, to which every game is taken"
            )));
        }
    }
    let checkpoint = args.checkpoint.open_in_either_play(session);
    let mut family = open_games(&args.family, &args.pattern, &args.definitions)?;
    if args.distinct {
        family = family.distinct(limits)?;
    }
    let format = session.format(TABLE_FORMATS)?;
    let convention = session.convention();
    let Args {
        limit: last_heap,
        hunt,
        scout,
        outcome_only: is_outcome_only,
        shard,
        join,
        filter: WhereArgs { condition },
        added: AddArgs { columns },
        choice: ChoiceArgs { first, best },
        ..
    } = args;
    let reach = match &args.pattern[..] {
        [] => format!("to heap {}", grouped(last_heap)),
        words => words.join(" "),
    };
    let outcomes = if is_outcome_only { ", outcomes only" } else { "" };
    let title = format!("{} {reach}{outcomes}, {}", args.family, convention.title());
    let request = Census {
        family,
        last_heap,
        hunt,
        scout,
        convention,
        is_outcome_only,
        shard,
        checkpoint,
        join,
        condition,
        columns,
        first,
        best,
    };
    session.write(|out| out.sheet(format, &title, of_census(&request, limits)))
}
