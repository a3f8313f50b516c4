//! What the text form says above the counts.

use std::fmt::Display;

use num_bigint::BigUint;
use num_traits::One;

use crate::{
    analysis::{Family, Frequency, HeapStats, OutcomeCounts, Share, moments, stats_by_length},
    catalog::Kind,
    cli::output::Output,
    engine::{Convention, Outcome},
    export::{
        Cell::{Number, Text},
        Format, Sheet,
        counts::Counting,
    },
    support::{
        Result,
        text::{abridged, counted, grouped},
    },
};

pub(super) fn of_heaps(
    out: &mut Output,
    title: &str,
    stats: &HeapStats,
    losing: u64,
    convention: Convention,
) -> Result<()> {
    let at_heap = |heap: Option<u64>| {
        heap.map_or("none".to_owned(), |heap| format!("heap {}", grouped(heap)))
    };
    let percent = |heaps| Share::of_counts(heaps, stats.total()).percent();
    out.line(title)?;
    fact(out, "Total", counted(stats.total(), "heap"))?;
    fact(out, "P share", format!("{} ({})", percent(losing), counted(losing, "heap")))?;
    if convention == Convention::Misere {
        return Ok(());
    }
    spread(out, stats.mean_and_deviation())?;
    let largest = stats.largest();
    let first = at_heap(Some(largest.first));
    fact(out, "Largest value", format!("{}, first at {first}", largest.value))?;
    fact(out, "Last zero", at_heap(stats.last_zero()))?;
    let Some(space) = stats.sparse_space() else { return fact(out, "Sparse mask", "none") };
    let [rare, share] = [grouped(space.rare_heaps), percent(space.rare_heaps)];
    fact(out, "Sparse mask", space)?;
    fact(out, "Rare heaps", format!("{rare} ({share}); last: {}", at_heap(space.last_rare)))
}

/// Each length has a summary of its own.
pub(super) fn of_strings(out: &mut Output, counting: Counting<'_>) -> Result<()> {
    let Counting { family, convention, limits, .. } = counting;
    let has_many = family.lengths().is_some_and(|(_, lengths)| lengths.iter().nth(1).is_some());
    let mut gap = "";
    stats_by_length(family, limits, |stats| {
        let losing = stats.p_positions(convention);
        let share = stats.share(&losing).percent();
        let length = grouped(stats.length());
        out.line(format_args!(
            "{gap}{}, length {length}, {}",
            family.game_name(),
            convention.title()
        ))?;
        gap = "\n";
        fact(out, "Total", format!("{} strings", readable(stats.total())))?;
        fact(out, "P share", format!("{share} ({} strings)", readable(&losing)))?;
        spread(out, stats.mean_and_deviation())?;
        fact(out, "Largest value", stats.largest_value())?;
        // The counts of many lengths, or of hundreds of digits, are for CSV.
        if has_many || stats.total().bits() > 200 {
            return Ok(());
        }
        let sheet = Sheet::new(&["value", "count", "share"], |emit| {
            stats.counts().try_for_each(|(value, count)| {
                emit(&[Number(value), Text(&grouped(count)), Text(&stats.share(count).percent())])
            })
        });
        out.sheet(Format::Text, "", sheet)
    })
}

pub(super) fn of_values(
    out: &mut Output,
    title: &str,
    values: &[Frequency],
    Counting { family, limits, .. }: Counting<'_>,
) -> Result<()> {
    of_outcomes(out, title, &OutcomeCounts::in_normal_play(values, limits)?, family)?;
    let small = values.iter().map(|each| Some((each.value.to_u64()?, each.count.clone())));
    if let (Some(counts), Some(largest)) = (small.collect::<Option<Vec<_>>>(), values.last()) {
        spread(out, moments(counts.into_iter()))?;
        fact(out, "Largest value", &largest.value)?;
    }
    Ok(())
}

pub(super) fn of_outcomes(
    out: &mut Output,
    title: &str,
    counts: &OutcomeCounts,
    family: &Family,
) -> Result<()> {
    out.line(title)?;
    let total = counts.total();
    fact(out, "Total", positions(&total))?;
    let shown = match family.kind() {
        _ if total == BigUint::ZERO => &[][..],
        Kind::Impartial => &[Outcome::P],
        Kind::Partizan => &Outcome::LOOPY,
    };
    for &outcome in
        shown.iter().filter(|&&each| Outcome::PARTIZAN.contains(&each) || counts.has(each))
    {
        let count = counts.of(outcome);
        let share = Share::of(count, &total).percent();
        fact(out, &format!("{outcome} share"), format!("{share} ({})", positions(count)))?;
    }
    Ok(())
}

fn fact(out: &mut Output, name: &str, fact: impl Display) -> Result<()> {
    out.line(format_args!("{:15}{fact}", format!("{name}:")))
}

fn spread(out: &mut Output, (mean, deviation): (f64, f64)) -> Result<()> {
    fact(out, "Mean value", format!("{mean:.4}"))?;
    fact(out, "Spread", format!("{deviation:.4} (standard deviation)"))
}

fn positions(count: &BigUint) -> String {
    format!("{} {}", grouped(count), if count.is_one() { "position" } else { "positions" })
}

fn readable(count: &BigUint) -> String {
    match count.to_string() {
        digits if digits.len() <= 40 => grouped(digits),
        digits => format!("{} [{} digits]", abridged(&digits, 32), grouped(digits.len())),
    }
}
