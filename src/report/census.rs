//! The report's census of the three-digit octal games, set against the published periods.

use std::collections::HashMap;

use super::{Report, row};
use crate::{
    analysis::{Census, GameFamily, census},
    export::{
        Format, Rows,
        census::{COLUMNS, emit_row},
    },
    heap::{HeapGame, Periodicity, Sequence},
    support::{
        Limits, Result,
        text::{count, grouped, listed},
    },
};

const LAST_HEAP: u64 = 10_000;

/// The games with a published period that the census leaves open get a second look, this far.
const SECOND_LOOK: u64 = 25_000_000;

/// Only to be compared with what was computed.
const PUBLISHED: &str = include_str!("../../data/published/periods.csv");

pub(super) fn write(report: &mut Report, limits: &Limits) -> Result<()> {
    let mut csv = Rows::new(Format::Csv, "", &COLUMNS.map(str::to_owned));
    let mut verdicts = HashMap::new();
    let mut games = 0;
    census(&Census::new(GameFamily::new("0.xxx", &[])?, LAST_HEAP), limits, |row| {
        games += 1;
        verdicts.insert(row.game.parse()?, row.periodicity.clone());
        emit_row(&row, false, &mut |cells| {
            csv.write(cells);
            Ok(())
        })
    })?;
    report.text("## A census of the three-digit octal games");
    report.text(format!(
        "These are the {games} codes 0.000 to 0.777, each computed until a period is proved, or to heap {}.",
        grouped(LAST_HEAP)
    ));
    let tally = |status: &str| {
        row![status, verdicts.values().filter(|verdict| verdict.status() == status).count()]
    };
    report.table("Status | Games", ["proved", "apparent", "none"].map(tally).into());
    report.link("census.csv", "every game", csv);
    compare_with_published(report, &verdicts, limits)?;
    report.text("### Four places");
    report.text(
        "The codes of four places take too long to compute here. The project's own copy of this report has \
         [a chapter on them](../reports/atlas.md), one on \
         [what the prover makes of whole families of games](../reports/theorems.md), and one on \
         [terms past the ends of published tables](../reports/terms.md).",
    );
    Ok(())
}

fn compare_with_published(
    report: &mut Report,
    verdicts: &HashMap<HeapGame, Periodicity>,
    limits: &Limits,
) -> Result<()> {
    let mut agreed = 0;
    let mut later = Vec::new();
    let mut beyond = Vec::new();
    let mut differences = Vec::new();
    for cells in PUBLISHED.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let game: HeapGame = cells[0].parse()?;
        let published = (count(cells[1])?, count(cells[2])?);
        let Some(mut verdict) = verdicts.get(&game).cloned() else { continue };
        let is_open = !matches!(verdict, Periodicity::Proved { .. });
        if is_open && 2 * (published.0 + published.1) > SECOND_LOOK {
            beyond.push(game);
            continue;
        }
        if is_open {
            verdict = Sequence::new(game.clone()).periodicity(SECOND_LOOK, limits)?;
        }
        let is_same = matches!(verdict, Periodicity::Proved { period, .. }
            if (period.preperiod, period.period) == published);
        if !is_same {
            let found = verdict.pattern().map_or(String::new(), |pattern| format!(": {pattern}"));
            let found = format!("{}{found}", verdict.status());
            differences.push(row![game, grouped(published.0), grouped(published.1), found]);
        } else if is_open {
            later.push(game);
        } else {
            agreed += 1;
        }
    }
    report.text("### Against the published periods");
    report.text(format!(
        "The [published periods](../data/README.md) that this project keeps cover {} of these games. The census proves \
         the same period and preperiod for {agreed}. A longer run, to heap {} at most, does so for {}. Those of {} lie \
         beyond that.",
        agreed + later.len() + beyond.len() + differences.len(),
        grouped(SECOND_LOOK),
        listed(&later, "and"),
        listed(&beyond, "and"),
    ));
    if differences.is_empty() {
        report.text("Differences: none.");
    } else {
        let header = "Game that differs | Published preperiod | Published period | Found here";
        report.table(header, differences);
    }
    Ok(())
}
