//! The tables of `stats`.

use super::{
    Cell::{self, Missing, Number, Text},
    Sheet,
};
use crate::{
    analysis::{self, Checkpoint, Family, Frequency, HeapStats, OutcomeCounts, Share, two_values},
    catalog::{Kind, Value},
    engine::{Convention, Outcome},
    support::{Error, Limits, Result},
};

const VALUE_COLUMNS: &[&str] = &["value", "count", "first", "last"];

/// What `stats` is asked.
#[derive(Clone, Copy)]
pub struct Counting<'a> {
    pub family: &'a Family,
    pub convention: Convention,
    /// Whether to count the outcomes, and not the values.
    pub of_outcomes: bool,
    pub checkpoint: Option<&'a Checkpoint>,
    pub limits: &'a Limits,
}

/// What it finds, which depends on the kind of family.
pub enum Counts {
    Heaps {
        stats: HeapStats,
        last_heap: u64,
        losing: u64,
    },
    /// Heaps whose outcomes were found without their values.
    HeapOutcomes {
        counts: OutcomeCounts,
        last_heap: u64,
    },
    /// Strings are counted as their rows are written, a length at a time.
    Strings,
    Values(Vec<Frequency>),
    Outcomes(OutcomeCounts),
}

impl<'a> Counting<'a> {
    pub(crate) fn check_checkpoint(self) -> Result<()> {
        if self.checkpoint.is_some() && self.family.is_filtered() {
            return Err(Error::invalid("a count under a condition has no checkpoints"));
        }
        if self.checkpoint.is_some() && (self.family.heaps().is_none() || self.family.is_partizan())
        {
            return Err(Error::invalid("only heap games have checkpoints"));
        }
        Ok(())
    }

    pub fn count(self) -> Result<Counts> {
        let Self { family, convention, of_outcomes, checkpoint, limits } = self;
        self.check_checkpoint()?;
        if convention == Convention::Misere && !of_outcomes {
            return Err(two_values("count the outcomes, or the values in normal play"));
        }
        if of_outcomes
            && checkpoint.is_none()
            && let Some(counts) = OutcomeCounts::of_lattice(family, convention, limits)?
        {
            return Ok(match family.heaps().filter(|_| !family.is_partizan()) {
                Some(heaps) => Counts::HeapOutcomes { counts, last_heap: *heaps.end() },
                None => Counts::Outcomes(counts),
            });
        }
        let Some(heaps) = family.finite_heaps(limits)? else {
            return Ok(match family.lengths() {
                Some(_) => Counts::Strings,
                None if of_outcomes => {
                    Counts::Outcomes(analysis::count_outcomes(family, convention, limits)?)
                }
                None => Counts::Values(analysis::stats(family, limits)?),
            });
        };
        let stats = match checkpoint {
            Some(checkpoint) => checkpoint.heap_stats(family.game(), heaps.clone(), limits)?,
            None => HeapStats::new(family.game(), heaps.clone(), limits)?,
        };
        let last_heap = *heaps.end();
        let losing = match convention {
            Convention::Normal => stats.zero_count(),
            Convention::Misere => family.game().count_p_heaps(heaps, convention, limits)?,
        };
        Ok(Counts::Heaps { stats, last_heap, losing })
    }

    pub fn sheet(self, counts: Counts) -> Sheet<'a> {
        match counts {
            Counts::Heaps { stats, last_heap, losing } if self.of_outcomes => {
                heap_outcomes(last_heap, losing, stats.total())
            }
            Counts::Heaps { stats, .. } => Sheet::new(VALUE_COLUMNS, move |emit| {
                let mut rows = stats.counts().iter();
                rows.try_for_each(|row| {
                    emit(&[row.value, row.count, row.first, row.last].map(Number))
                })
            }),
            Counts::Strings if self.of_outcomes => self.string_outcomes(),
            Counts::Strings => self.string_values(),
            Counts::Values(frequencies) => self.position_values(frequencies),
            Counts::HeapOutcomes { counts, last_heap } => {
                let [losing, total] = [counts.of(Outcome::P), &counts.total()]
                    .map(|count| count.try_into().unwrap_or(u64::MAX));
                heap_outcomes(last_heap, losing, total)
            }
            Counts::Outcomes(counts) => self.position_outcomes(counts),
        }
    }

    fn position_values(self, frequencies: Vec<Frequency>) -> Sheet<'a> {
        let mut columns = VALUE_COLUMNS.to_vec();
        if self.family.kind() == Kind::Partizan {
            columns.extend(["outcome", "temperature", "mean"]);
        }
        Sheet::new(&columns, move |emit| {
            frequencies.into_iter().try_for_each(|Frequency { value, count, ends }| {
                let [first, last] =
                    ends.as_ref().map_or([Missing; 2], |ends| ends.each_ref().map(|end| Text(end)));
                let count = count.into();
                let cells = [Cell::of_value(Some(&value)), Cell::Value(&count), first, last];
                if value.kind() == Kind::Impartial {
                    return emit(&cells);
                }
                let short = value.as_partizan().map(|game| game.temperature_and_mean(self.limits));
                let (temperature, mean) = short.transpose()?.unzip();
                let numbers = [&temperature, &mean]
                    .map(|number| number.as_ref().map_or(Missing, Cell::Dyadic));
                emit(
                    &[&cells[..], &[Text(value.outcome(self.limits)?.letter())], &numbers].concat(),
                )
            })
        })
    }

    fn position_outcomes(self, counts: OutcomeCounts) -> Sheet<'a> {
        let mut columns = vec!["positions", "p_positions", "n_positions", "p_share", "d_positions"];
        if self.family.kind() == Kind::Partizan {
            columns.extend(["l_positions", "r_positions"]);
        }
        let half_drawn = [Outcome::NHat, Outcome::PHat, Outcome::NCheck, Outcome::PCheck];
        if half_drawn.iter().any(|&outcome| counts.has(outcome)) {
            columns.extend([
                "n_hat_positions",
                "p_hat_positions",
                "n_check_positions",
                "p_check_positions",
            ]);
        }
        Sheet::new(&columns, move |emit| {
            let count = |outcome| Value::from(counts.of(outcome).clone());
            let numbers = [Outcome::P, Outcome::N, Outcome::D, Outcome::L, Outcome::R].map(count);
            let [losing, winning, drawn, left, right] = numbers.each_ref().map(Cell::Value);
            let (total, half_drawn) = (counts.total().into(), half_drawn.map(count));
            let share = counts.p_share().map_or(Missing, Cell::Share);
            let first = [Cell::Value(&total), losing, winning, share, drawn, left, right];
            emit(&[&first[..], &half_drawn.each_ref().map(Cell::Value)].concat())
        })
    }

    fn string_values(self) -> Sheet<'a> {
        Sheet::new(&["length", "value", "count", "share"], move |emit| {
            analysis::stats_by_length(self.family, self.limits, |stats| {
                let length = Number(stats.length());
                stats.counts().try_for_each(|(value, count)| {
                    let share = Cell::Share(stats.share(count));
                    emit(&[length, Number(value), Cell::Value(&count.clone().into()), share])
                })
            })
        })
    }

    fn string_outcomes(self) -> Sheet<'a> {
        Sheet::new(&["length", "p_positions", "n_positions", "p_share"], move |emit| {
            analysis::stats_by_length(self.family, self.limits, |stats| {
                let losing = stats.p_positions(self.convention);
                let share = Cell::Share(stats.share(&losing));
                let winning = Value::from(stats.total() - &losing);
                emit(&[
                    Number(stats.length()),
                    Cell::Value(&losing.into()),
                    Cell::Value(&winning),
                    share,
                ])
            })
        })
    }
}

fn heap_outcomes<'a>(last_heap: u64, losing: u64, total: u64) -> Sheet<'a> {
    Sheet::of_record(vec![
        ("to", Number(last_heap)),
        ("p_positions", Number(losing)),
        ("n_positions", Number(total - losing)),
        ("p_share", Cell::Share(Share::of_counts(losing, total))),
    ])
}
