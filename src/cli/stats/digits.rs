//! The counts of all strings of some lengths.

use super::{Summary, fact, spread};
use crate::{
    analysis::stats_by_length,
    cli::output::Output,
    export::{
        Cell::{self, Number},
        Format,
        counts::Counting,
    },
    support::{
        Result,
        text::{abridged, grouped},
    },
};

impl Summary<'_> {
    pub(super) fn strings(&self, out: &mut Output) -> Result<()> {
        let Counting { family, convention, limits, .. } = self.counting;
        let has_many = family.lengths().is_some_and(|(_, lengths)| lengths.iter().nth(1).is_some());
        let mut gap = "";
        stats_by_length(family, limits, |stats| {
            let losing = stats.p_positions(convention);
            let length = grouped(stats.length());
            out.line(format_args!(
                "{}{}, length {length}, {}",
                std::mem::replace(&mut gap, "\n"),
                family.game_name(),
                convention.title()
            ))?;
            fact(out, "Total", format!("{} strings", readable(stats.total())))?;
            fact(
                out,
                "P share",
                format!("{} ({} strings)", stats.share(&losing).percent(), readable(&losing)),
            )?;
            spread(out, stats.mean_and_deviation())?;
            fact(out, "Largest value", stats.largest_value())?;
            // The counts of many lengths, or of hundreds of digits, are for CSV.
            if has_many || stats.total().bits() > 200 {
                return Ok(());
            }
            out.table(Format::Text, "", &["value", "count", "share"], |emit| {
                stats.counts().try_for_each(|(value, count)| {
                    emit(&[
                        Number(value),
                        Cell::Text(&grouped(count)),
                        Cell::Text(&stats.share(count).percent()),
                    ])
                })
            })
        })
    }
}

fn readable(count: &num_bigint::BigUint) -> String {
    match count.to_string() {
        digits if digits.len() <= 40 => grouped(digits),
        digits => format!("{} [{} digits]", abridged(&digits, 32), grouped(digits.len())),
    }
}
