//! The report's chapter on Digital Deletions.

use std::collections::BTreeMap;

use super::{Report, row};
use crate::{
    analysis::{self, DigitStats, Family, Question, Share},
    catalog::Game,
    engine::{
        Convention::{self, Misere, Normal},
        Remoteness,
    },
    games::deletions::{Deletions, PrefixTable},
    plot::{self, Axis, Chart, Mark, Scale, Series},
    support::{
        Limits, Result,
        text::{grouped, joined},
    },
};

const LONGEST: u64 = 1000;
const LONGEST_SEARCHED: u64 = 6;
const FEATURED: [u64; 3] = [6, 18, LONGEST];

/// What the report keeps of one length.
struct Summary {
    length: u64,
    normal: Share,
    misere: Share,
    mean: f64,
    deviation: f64,
    largest: u64,
}

pub(super) fn write(report: &mut Report, limits: &Limits) -> Result<()> {
    let mut summaries = Vec::new();
    let mut featured = Vec::new();
    DigitStats::for_each(Deletions::DECIMAL, 1..=LONGEST, LONGEST, limits, |stats| {
        let ((mean, deviation), length) = (stats.mean_and_deviation(), stats.length());
        let normal = stats.p_share(Normal);
        let misere = stats.p_share(Misere);
        let largest = stats.largest_value();
        summaries.push(Summary { length, normal, misere, mean, deviation, largest });
        featured.extend(FEATURED.contains(&length).then(|| stats.clone()));
        Ok(())
    })?;
    report.text("## Digital Deletions");
    report.text("A position is a string of digits. A move lowers one digit, or erases a 0 with everything to its right.");
    let game = Game::from(Deletions::DECIMAL);
    prefix_table(report, &game, limits)?;
    distributions(report, &game, &featured, limits)?;
    winners(report, &game, &summaries, limits)?;
    remoteness(report, limits)?;
    growth(report, &summaries)
}

fn prefix_table(report: &mut Report, game: &Game, limits: &Limits) -> Result<()> {
    const COLUMNS: u64 = 100;
    let mut table = PrefixTable::new(Deletions::DECIMAL);
    report.text("### The prefix table");
    report.text(format!(
        "The value of a digit d followed by a string of value x depends on d and x alone. Call it f(d, x). \
         So any string is valued from the right, with one look-up a digit: 314159 is worth {}.",
        table.value("314159", limits)?
    ));
    let chart = plot::prefix_heatmap(game, 0..=29, limits)?;
    report.picture("deletions-prefix.svg", "The prefix table", &chart)?;
    let mut rows = Vec::new();
    analysis::prefix_table(game, 0..=COLUMNS - 1, limits, |digit, suffix, value| {
        rows.push(row![digit, suffix, value]);
        Ok(())
    })?;
    let description = format!("the first {COLUMNS} columns");
    report.csv("deletions-prefix.csv", &description, "digit,suffix_value,value", rows);

    report.text(
        "In each row, f(d, x) − x becomes periodic. A finite-state machine produces the table, and these \
         periods are proved by a state that it reaches twice.",
    );
    let periods = table.row_periods(limits)?;
    let rows = || periods.iter().enumerate();
    let shown = rows().map(|(digit, row)| row![digit, grouped(row.period), row.preperiod]);
    report.table("Digit | Period | From x =", shown.collect());
    let plain = rows().map(|(digit, row)| row![digit, row.period, row.preperiod]);
    report.csv("deletions-periods.csv", "the same", "digit,period,preperiod", plain.collect());
    Ok(())
}

fn distributions(
    report: &mut Report,
    game: &Game,
    featured: &[DigitStats],
    limits: &Limits,
) -> Result<()> {
    report.text("### The distribution of values");
    report.text(
        "These are exact counts over all strings of a length, those with leading zeros included.",
    );
    let rows = featured.iter().map(|stats| {
        let (mean, deviation) = stats.mean_and_deviation();
        let most = stats.counts().map(|(_, count)| count).max();
        let commonest = stats.counts().filter(|&(_, count)| Some(count) == most);
        let commonest = joined(commonest.map(|(value, _)| value), ", ");
        let [length, largest] = [stats.length(), stats.largest_value()].map(grouped);
        row![length, commonest, format!("{mean:.4}"), format!("{deviation:.4}"), largest]
    });
    let header = "Length | Commonest values | Mean | Standard deviation | Largest value";
    report.table(header, rows.collect());
    let (short, long) = featured.split_at(2);
    let chart =
        plot::distribution(&Family::of_lengths(game, "6,18".parse()?)?, Scale::Linear, limits)?;
    report.picture("deletions-short.svg", "The distributions at lengths 6 and 18", &chart)?;
    let rows = short.iter().flat_map(|stats| {
        stats.counts().map(|(value, count)| row![stats.length(), value, count, stats.share(count)])
    });
    report.csv("deletions-short.csv", "the counts", "length,value,count,share", rows.collect());

    let chart =
        plot::distribution(&Family::strings(game, LONGEST..=LONGEST)?, Scale::Linear, limits)?;
    report.picture("deletions-long.svg", "The distribution at length 1,000", &chart)?;
    let rows = long.iter().flat_map(|stats| {
        stats.counts().map(|(value, count)| row![stats.length(), value, stats.share(count)])
    });
    let description =
        format!("the shares; `grundy stats deletions --length {LONGEST}` gives the counts too");
    report.csv("deletions-long.csv", &description, "length,value,share", rows.collect());
    Ok(())
}

fn winners(report: &mut Report, game: &Game, summaries: &[Summary], limits: &Limits) -> Result<()> {
    report.text("### Who wins");
    let first = &summaries[0];
    let last = &summaries[summaries.len() - 1];
    let misere_ahead =
        summaries.iter().filter(|summary| summary.misere.log10() > summary.normal.log10()).count();
    report.text(format!(
        "A string is a P-position in normal play when its value is 0, and in misère play when its value is 1. \
         The player to move wins all other strings. In normal play the share of P-positions goes from {} at \
         length {} to {} at length {}. Misère play has the larger share at {} of these lengths.",
        first.normal.percent(),
        first.length,
        last.normal.percent(),
        grouped(last.length),
        grouped(misere_ahead),
    ));
    let shown = summaries
        .iter()
        .filter(|summary| [1, 2, 3, 6, 12, 18, 50, 100, 300, LONGEST].contains(&summary.length));
    let rows = shown.map(|Summary { length, normal, misere, mean, .. }| {
        row![grouped(length), normal.percent(), misere.percent(), format!("{mean:.4}")]
    });
    let header = "Length | P-positions, normal play | P-positions, misère play | Mean value";
    report.table(header, rows.collect());
    let chart = plot::outcomes(&Family::strings(game, 1..=60)?, Normal, Scale::Linear, limits)?;
    report.picture("deletions-outcomes.svg", "The share of P-positions against the length", &chart)
}

fn remoteness(report: &mut Report, limits: &Limits) -> Result<()> {
    report.text("### How long play lasts");
    report.text(
        "The *remoteness* of a string is the number of moves that are played if the winner hurries and the loser delays. \
         No table gives it digit by digit, so every string of these lengths is searched. The longest play is shown with \
         the first string that has it.",
    );
    let (mut shown, mut counted) = (Vec::new(), Vec::new());
    for length in 1..=LONGEST_SEARCHED {
        let mut row = row![length];
        for convention in [Normal, Misere] {
            let found = strings_by_remoteness(length, convention, limits)?;
            let total: u64 =
                found.iter().map(|(&moves, (count, _))| u64::from(moves) * count).sum();
            row.push(format!("{:.4}", total as f64 / 10f64.powi(length as i32)));
            row.extend(
                found.last_key_value().map(|(moves, (_, first))| format!("{moves}, from {first}")),
            );
            counted.extend(
                found.iter().map(|(moves, (count, _))| row![length, convention, moves, count]),
            );
        }
        shown.push(row);
    }
    report.table("Length | Mean, normal play | Longest | Mean, misère play | Longest", shown);
    report.csv(
        "deletions-remoteness.csv",
        "the counts",
        "length,convention,remoteness,count",
        counted,
    );
    Ok(())
}

/// For each remoteness, how many strings have it, and the first of them.
fn strings_by_remoteness(
    length: u64,
    convention: Convention,
    limits: &Limits,
) -> Result<BTreeMap<u32, (u64, String)>> {
    // A game keeps what it has found, which here is hundreds of megabytes.
    let family = Family::strings(&Game::from(Deletions::DECIMAL), length..=length)?;
    let question = Question::new().convention(convention).outcome_only().remoteness();
    let mut found = BTreeMap::new();
    analysis::stream_table(&family, &question, limits, |string| {
        if let Some(Remoteness::Moves(moves)) = string.verdict().remoteness {
            let (count, _) =
                found.entry(moves).or_insert_with(|| (0, string.position().to_owned()));
            *count += 1;
        }
        Ok(())
    })?;
    Ok(found)
}

fn growth(report: &mut Report, summaries: &[Summary]) -> Result<()> {
    report.text("### Longer strings");
    let [before, last] = [2, 1].map(|back| &summaries[summaries.len() - back]);
    report.text(format!(
        "At length {}, one more digit adds {:.4} to the mean value, and multiplies the share of normal-play \
         P-positions by {:.4}.",
        grouped(before.length),
        last.mean - before.mean,
        last.normal.to_f64() / before.normal.to_f64(),
    ));
    let series = |label: &str, of: fn(&Summary) -> f64| Series {
        label: label.to_owned(),
        points: summaries.iter().map(|summary| (summary.length as f64, of(summary))).collect(),
    };
    let chart = Chart::of_series(
        "Digital Deletions: the mean value in normal play".to_owned(),
        format!("all strings of lengths 1 to {}", grouped(LONGEST)),
        Axis::whole("length", 1, LONGEST).padded(),
        "Grundy value",
        Scale::Linear,
        Mark::Lines,
        vec![
            series("mean", |summary| summary.mean),
            series("standard deviation", |summary| summary.deviation),
        ],
    );
    report.picture("deletions-mean.svg", "The mean value against the length", &chart)?;
    let header = "length,normal_p_share,misere_p_share,mean,standard_deviation,largest_value";
    let rows =
        summaries.iter().map(|Summary { length, normal, misere, mean, deviation, largest }| {
            row![length, normal, misere, format!("{mean:.6}"), format!("{deviation:.6}"), largest]
        });
    report.csv("deletions-lengths.csv", "these figures for every length", header, rows.collect());
    Ok(())
}
