//! The counts of a partizan family.

use super::{Job, fact};
use crate::{
    analysis::{
        Share,
        partizan::{Frequency, OutcomeCounts, count_outcomes, stats},
    },
    cli::output::Output,
    export::{Cell, Format},
    partizan::Outcome,
    support::{Result, text::counted},
};

impl Job<'_> {
    pub(super) fn partizan_values(&self, out: &mut Output) -> Result<()> {
        let limits = &self.session.limits;
        let frequencies = stats(&self.family, limits)?;
        let mut counts = OutcomeCounts::default();
        let mut outcomes = Vec::new();
        for Frequency { value, count, .. } in &frequencies {
            outcomes.push(value.outcome(limits).inspect(|&outcome| counts.add(outcome, *count))?);
        }
        self.partizan_summary(&counts, out)?;
        let columns = ["value", "count", "first", "last", "outcome", "temperature", "mean"];
        out.table(self.format, "", &columns, |emit| {
            frequencies.iter().zip(outcomes).try_for_each(|(frequency, outcome)| {
                let Frequency { value, count, ends: [first, last] } = frequency;
                let (temperature, mean) = value.temperature_and_mean(limits)?;
                emit(&[
                    Cell::Written(&value.to_string()),
                    Cell::Number(*count),
                    Cell::Text(first),
                    Cell::Text(last),
                    Cell::Text(outcome.letter()),
                    Cell::Written(&temperature.to_string()),
                    Cell::Written(&mean.to_string()),
                ])
            })
        })
    }

    pub(super) fn partizan_outcomes(&self, out: &mut Output) -> Result<()> {
        let counts = count_outcomes(&self.family, &self.session.limits)?;
        self.partizan_summary(&counts, out)?;
        let total = counts.total();
        let share = (total > 0).then(|| Share::of_counts(counts.of(Outcome::P), total));
        let [left, right, next, previous] =
            Outcome::ALL.map(|outcome| Cell::Number(counts.of(outcome)));
        let share = share.map_or(Cell::Missing, Cell::Share);
        let columns = [
            "positions",
            "p_positions",
            "n_positions",
            "p_share",
            "d_positions",
            "l_positions",
            "r_positions",
        ];
        out.table(self.format, "", &columns, |emit| {
            emit(&[Cell::Number(total), previous, next, share, Cell::Number(0), left, right])
        })
    }

    fn partizan_summary(&self, counts: &OutcomeCounts, out: &mut Output) -> Result<()> {
        if self.format != Format::Text {
            return Ok(());
        }
        out.line(&self.title)?;
        fact(out, "Total", counted(counts.total(), "position"))?;
        Outcome::ALL.into_iter().filter(|_| counts.total() > 0).try_for_each(|outcome| {
            let share = Share::of_counts(counts.of(outcome), counts.total()).percent();
            let count = counted(counts.of(outcome), "position");
            fact(out, &format!("{outcome} share"), format!("{share} ({count})"))
        })
    }
}
