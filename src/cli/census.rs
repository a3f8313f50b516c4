//! `grundy census`

use super::{
    quotient::StepsArgs,
    session::{Session, TABLE_FORMATS},
};
use crate::{
    analysis::{GameFamily, MisereCensusRow, Shard, census, misere_census},
    export::Cell::{self, Missing, Number, Text},
    heap::{Period, Periodicity},
    support::{
        Result,
        text::{count, grouped},
    },
};

const COLUMNS: &[&str] =
    &["game", "status", "preperiod", "period", "saltus", "max_value", "heaps_computed"];

const QUOTIENT_COLUMNS: &[&str] =
    &["quotient", "order", "p_order", "quotient_preperiod", "quotient_period", "quotient_heaps"];

/// Seek the period of every game in a family, or with --misere its quotient
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy census 0.xx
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
    let family = GameFamily::new(&args.family, &definitions)?;
    let format = session.format(TABLE_FORMATS)?;
    let title = format!(
        "{} to heap {}, {}",
        args.family,
        grouped(args.limit),
        session.convention().title()
    );
    let extra = if session.is_misere() { QUOTIENT_COLUMNS } else { &[] };
    session.write(|out| {
        out.table(format, &title, &[COLUMNS, &family.variables(), extra].concat(), |emit| {
            if session.is_misere() {
                return misere_census(&family, args.limit, args.shard, limits, |row| {
                    emit(&misere_cells(&row))
                });
            }
            census(&family, args.limit, args.shard, limits, |row| {
                let mut cells = period_cells(&row.game, &row.periodicity);
                cells.extend([row.largest_value, row.heaps_computed].map(Number));
                cells.extend(row.coordinates.iter().copied().map(Cell::Signed));
                emit(&cells)
            })
        })
    })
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
