//! `grundy census`

use std::path::PathBuf;

use super::{
    checkpoint::CheckpointArgs,
    quotient::StepsArgs,
    session::{Session, TABLE_FORMATS},
};
use crate::{
    analysis::{CensusRow, GameFamily, MisereCensusRow, Shard, hunt, join_shards, misere_census},
    export::Cell::{self, Missing, Number, Text},
    heap::{Period, Periodicity},
    support::{
        Error, Result, is_same_file,
        text::{count, grouped, joined},
    },
};

const COLUMNS: &[&str] =
    &["game", "status", "preperiod", "period", "saltus", "max_value", "heaps_computed"];

const VALUE_COLUMNS: &[&str] =
    &["max_value_heap", "mask", "mask_parity", "rare_heaps", "last_rare"];

const CLASS_COLUMNS: &[&str] = &["standard_form", "cousins", "cousin_shifts"];

const QUOTIENT_COLUMNS: &[&str] =
    &["quotient", "order", "p_order", "quotient_preperiod", "quotient_period", "quotient_heaps"];

/// Seek the period of every game in a family, or with --misere its quotient
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy census 0.xx
  grundy census 0.45x --distinct --hunt 1e6 --checkpoint 0.45x.ckpt
  grundy census 0.7x --misere --steps 1e7
  grundy census 'subtraction:{a},{b}' --for a=1..9 --for b=a+1..9
  grundy census 4.x7x --limit 1e5 --shard 2/8 -o shard-2.csv")]
pub(super) struct Args {
    /// A code in which x is any octal digit, such as 0.xxx, or a game with ranges or variables
    family: String,
    /// A variable of the family, as a=1..9; it may be repeated, and use earlier names
    #[arg(long = "for", value_name = "NAME=RANGE")]
    definitions: Vec<String>,
    /// The largest heap to compute in each game
    #[arg(long, value_name = "N", value_parser = count, default_value = "1e4")]
    limit: u64,
    /// Take the games with few rare heaps further, the most promising as far as heap N
    #[arg(long, value_name = "N", value_parser = count)]
    hunt: Option<u64>,
    /// One row for each class of octal games that have the same values, but for a shift
    #[arg(long)]
    distinct: bool,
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
    args.steps.note_if_idle(session);
    let limits = &args.steps.limits(session);
    let definitions: Vec<&str> = args.definitions.iter().map(String::as_str).collect();
    check_flags(&args, session)?;
    let checkpoint = args.checkpoint.open(session)?;
    let mut family = GameFamily::new(&args.family, &definitions)?;
    if args.distinct {
        family = family.distinct(limits)?;
    }
    let format = session.format(TABLE_FORMATS)?;
    let title = format!(
        "{} to heap {}, {}",
        args.family,
        grouped(args.limit),
        session.convention().title()
    );
    let extra = match (session.is_misere(), args.distinct) {
        (true, _) => QUOTIENT_COLUMNS.to_vec(),
        (false, false) => VALUE_COLUMNS.to_vec(),
        (false, true) => [VALUE_COLUMNS, CLASS_COLUMNS].concat(),
    };
    let heaps = args.limit..=args.hunt.unwrap_or(args.limit);
    session.write(|out| {
        out.table(format, &title, &[COLUMNS, &family.variables(), &extra].concat(), |emit| {
            if session.is_misere() {
                return misere_census(&family, args.limit, args.shard, limits, |row| {
                    emit(&misere_cells(&row))
                });
            }
            let visit = |row: CensusRow| emit_row(&row, emit);
            match checkpoint {
                Some(checkpoint) => checkpoint.census(&family, heaps, args.shard, limits, visit),
                None if args.join.is_empty() => hunt(&family, heaps, args.shard, limits, visit),
                None => join_shards(&family, heaps, &args.join, limits, visit),
            }
        })
    })
}

fn check_flags(args: &Args, session: &Session) -> Result<()> {
    let given = [
        ("--distinct", args.distinct),
        ("--hunt", args.hunt.is_some()),
        ("--join", !args.join.is_empty()),
    ];
    given
        .iter()
        .filter(|(_, is_given)| *is_given)
        .try_for_each(|(flag, _)| session.refuse_misere(flag))?;
    if args.hunt.is_some_and(|hunt| hunt < args.limit) {
        return Err(Error::invalid(
            "--hunt must be at least --limit, to which every game is taken",
        ));
    }
    if session
        .path()
        .is_some_and(|output| args.join.iter().any(|shard| is_same_file(output, shard)))
    {
        return Err(Error::invalid("the result would overwrite a shard: give -o another file"));
    }
    Ok(())
}

fn emit_row(row: &CensusRow, emit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
    let mut cells = period_cells(&row.game, &row.periodicity);
    cells.extend([row.largest_value, row.heaps_computed].map(Number));
    cells.extend(row.coordinates.iter().copied().map(Cell::Signed));
    cells.push(Number(row.first_largest));
    cells.extend(row.sparse_space.map_or([Missing; 4], |space| {
        [
            Number(space.mask),
            space
                .extra_bit_parity
                .map_or(Missing, |parity| Text(if parity == 0 { "even" } else { "odd" })),
            Number(space.rare_heaps),
            space.last_rare.map_or(Missing, Number),
        ]
    }));
    let Some(class) = &row.class else { return emit(&cells) };
    let names = joined(class.cousins.iter().map(|cousin| &cousin.game), " ");
    let shifts = joined(class.cousins.iter().map(|cousin| cousin.shift), ",");
    cells.extend([Text(&class.standard_form), Text(&names), Text(&shifts)]);
    emit(&cells)
}

fn period_cells<'a>(game: &'a str, periodicity: &Periodicity) -> Vec<Cell<'a>> {
    let mut cells = vec![Text(game), Text(periodicity.status())];
    cells.extend(match periodicity.pattern() {
        Some(Period { preperiod, period, saltus }) => [preperiod, period, saltus].map(Number),
        None => [Missing; 3],
    });
    cells
}

fn misere_cells(row: &MisereCensusRow) -> Vec<Cell<'_>> {
    let mut cells = period_cells(&row.game, &row.periodicity);
    cells.extend([Missing, Number(row.heaps_computed)]);
    cells.extend(row.coordinates.iter().copied().map(Cell::Signed));
    cells.extend(row.quotient.map_or([Missing; 6], |quotient| {
        [
            Text(if quotient.period.is_some() { "solved" } else { "partial" }),
            Number(quotient.order as u64),
            Number(quotient.p_order as u64),
            quotient.period.map_or(Missing, |period| Number(period.preperiod)),
            quotient.period.map_or(Missing, |period| Number(period.period)),
            Number(quotient.last_heap),
        ]
    }));
    cells
}
