//! The counts of any family that is listed position by position.

use super::{Summary, fact, spread};
use crate::{
    analysis::{OutcomeCounts, count_outcomes, moments, stats},
    cli::output::Output,
    engine::Convention,
    export::{
        Format,
        counts::{self, Counting},
    },
    support::{Result, text::grouped},
};

impl Summary<'_> {
    pub(super) fn position_values(&self, out: &mut Output) -> Result<()> {
        let Counting { family, convention, limits, .. } = self.counting;
        let frequencies = stats(family, limits)?;
        let outcomes = match convention {
            Convention::Normal => OutcomeCounts::in_normal_play(&frequencies),
            misere => count_outcomes(family, misere, limits)?,
        };
        self.position_summary(&outcomes, out)?;
        let small = frequencies.iter().map(|each| Some((each.value.to_u64()?, each.count.clone())));
        if let (Some(counts), Some(largest)) =
            (small.collect::<Option<Vec<_>>>(), frequencies.last())
        {
            spread(out, moments(counts.into_iter()))?;
            fact(out, "Largest value", &largest.value)?;
        }
        out.sheet(Format::Text, "", counts::position_values(frequencies))
    }

    pub(super) fn position_outcomes(&self, out: &mut Output) -> Result<()> {
        let Counting { family, convention, limits, .. } = self.counting;
        let outcomes = count_outcomes(family, convention, limits)?;
        self.position_summary(&outcomes, out)?;
        out.sheet(Format::Text, "", counts::position_outcomes(outcomes))
    }

    fn position_summary(&self, counts: &OutcomeCounts, out: &mut Output) -> Result<()> {
        out.line(&self.title)?;
        fact(out, "Total", format!("{} positions", grouped(counts.total())))?;
        let Some(share) = counts.p_share() else { return Ok(()) };
        fact(
            out,
            "P share",
            format!("{} ({} positions)", share.percent(), grouped(&counts.p_positions)),
        )
    }
}
