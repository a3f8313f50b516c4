//! The counts of a partizan family.

use super::{Summary, fact};
use crate::{
    analysis::{
        Share,
        partizan::{Frequency, OutcomeCounts, count_outcomes, stats},
    },
    cli::output::Output,
    export::{
        Format,
        counts::{self, Counting},
    },
    partizan::Outcome,
    support::{Result, text::counted},
};

impl Summary<'_> {
    pub(super) fn partizan_values(&self, out: &mut Output) -> Result<()> {
        let Counting { family, limits, .. } = self.counting;
        let frequencies = stats(family, limits)?;
        let mut outcomes = OutcomeCounts::default();
        for Frequency { value, count, .. } in &frequencies {
            outcomes.add(value.outcome(limits)?, *count);
        }
        self.partizan_summary(&outcomes, out)?;
        out.sheet(Format::Text, "", counts::partizan_values(frequencies, limits))
    }

    pub(super) fn partizan_outcomes(&self, out: &mut Output) -> Result<()> {
        let outcomes = count_outcomes(self.counting.family, self.counting.limits)?;
        self.partizan_summary(&outcomes, out)?;
        out.sheet(Format::Text, "", counts::partizan_outcomes(outcomes))
    }

    fn partizan_summary(&self, counts: &OutcomeCounts, out: &mut Output) -> Result<()> {
        out.line(&self.title)?;
        fact(out, "Total", counted(counts.total(), "position"))?;
        Outcome::ALL.into_iter().filter(|_| counts.total() > 0).try_for_each(|outcome| {
            let share = Share::of_counts(counts.of(outcome), counts.total()).percent();
            let count = counted(counts.of(outcome), "position");
            fact(out, &format!("{outcome} share"), format!("{share} ({count})"))
        })
    }
}
