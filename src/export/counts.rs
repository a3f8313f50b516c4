//! The tables of `stats`.

use std::ops::RangeInclusive;

use super::{
    Cell::{self, Missing, Number, Text},
    Sheet,
};
use crate::{
    analysis::{
        self, Checkpoint, Family, Frequency, HeapStats, OutcomeCounts, Question, Share, partizan,
    },
    catalog::Value,
    engine::Convention,
    partizan::Outcome,
    support::{Error, Limits, Result},
};

const VALUE_COLUMNS: &[&str] = &["value", "count", "first", "last"];
const OUTCOME_COLUMNS: &[&str] =
    &["positions", "p_positions", "n_positions", "p_share", "d_positions"];

/// A family that is to be counted.
pub struct Counting<'a> {
    pub(crate) family: &'a Family,
    pub(crate) convention: Convention,
    checkpoint: Option<Checkpoint>,
    pub(crate) limits: &'a Limits,
}

/// The kinds of family that are counted in different ways.
pub(crate) enum Kind {
    Heaps(RangeInclusive<u64>),
    Strings,
    Positions,
    Partizan,
}

impl<'a> Counting<'a> {
    pub fn new(
        family: &'a Family,
        convention: Convention,
        checkpoint: Option<Checkpoint>,
        limits: &'a Limits,
    ) -> Result<Self> {
        if checkpoint.is_some() && (family.heaps().is_none() || family.is_partizan()) {
            return Err(Error::invalid("only heap games have checkpoints"));
        }
        if family.is_partizan() {
            Question::new().convention(convention).check_suits_partizan()?;
        }
        Ok(Self { family, convention, checkpoint, limits })
    }

    pub(crate) fn kind(&self) -> Result<Kind> {
        if self.family.is_partizan() {
            return Ok(Kind::Partizan);
        }
        Ok(match self.family.finite_heaps(self.limits)? {
            Some(heaps) => Kind::Heaps(heaps),
            None if self.family.lengths().is_some() => Kind::Strings,
            None => Kind::Positions,
        })
    }

    /// How often each value occurs.
    pub fn values(&self) -> Result<Sheet<'a>> {
        let Self { family, limits, .. } = *self;
        Ok(match self.kind()? {
            Kind::Heaps(heaps) => heap_values(self.heap_stats(heaps)?),
            Kind::Strings => string_values(family, limits),
            Kind::Positions => position_values(analysis::stats(family, limits)?),
            Kind::Partizan => partizan_values(partizan::stats(family, limits)?, limits),
        })
    }

    /// How often each outcome occurs.
    pub fn outcomes(&self) -> Result<Sheet<'a>> {
        let Self { family, convention, limits, .. } = *self;
        Ok(match self.kind()? {
            Kind::Heaps(heaps) => {
                let stats = self.heap_stats(heaps.clone())?;
                heap_outcomes(*heaps.end(), self.p_heaps(heaps, &stats)?, stats.total())
            }
            Kind::Strings => string_outcomes(family, convention, limits),
            Kind::Positions => {
                position_outcomes(analysis::count_outcomes(family, convention, limits)?)
            }
            Kind::Partizan => partizan_outcomes(partizan::count_outcomes(family, limits)?),
        })
    }

    pub(crate) fn heap_stats(&self, heaps: RangeInclusive<u64>) -> Result<HeapStats> {
        let game = self.family.game();
        match &self.checkpoint {
            Some(checkpoint) => checkpoint.heap_stats(game, heaps, self.limits),
            None => HeapStats::new(game, heaps, self.limits),
        }
    }

    pub(crate) fn p_heaps(&self, heaps: RangeInclusive<u64>, stats: &HeapStats) -> Result<u64> {
        match self.convention {
            Convention::Normal => Ok(stats.zero_count()),
            misere => HeapStats::count_p_positions(self.family.game(), heaps, misere, self.limits),
        }
    }
}

pub(crate) fn heap_values(stats: HeapStats) -> Sheet<'static> {
    Sheet::new(VALUE_COLUMNS, move |emit| {
        let mut rows = stats.counts().iter();
        rows.try_for_each(|row| emit(&[row.value, row.count, row.first, row.last].map(Number)))
    })
}

pub(crate) fn heap_outcomes(last_heap: u64, losing: u64, total: u64) -> Sheet<'static> {
    Sheet::new(&["to", "p_positions", "n_positions", "p_share"], move |emit| {
        let share = Cell::Share(Share::of_counts(losing, total));
        emit(&[Number(last_heap), Number(losing), Number(total - losing), share])
    })
}

fn string_values<'a>(family: &'a Family, limits: &'a Limits) -> Sheet<'a> {
    Sheet::new(&["length", "value", "count", "share"], move |emit| {
        analysis::stats_by_length(family, limits, |stats| {
            stats.counts().try_for_each(|(value, count)| {
                emit(&[
                    Number(stats.length()),
                    Number(value),
                    Cell::Value(&count.clone().into()),
                    Cell::Share(stats.share(count)),
                ])
            })
        })
    })
}

fn string_outcomes<'a>(
    family: &'a Family,
    convention: Convention,
    limits: &'a Limits,
) -> Sheet<'a> {
    Sheet::new(&["length", "p_positions", "n_positions", "p_share"], move |emit| {
        analysis::stats_by_length(family, limits, |stats| {
            let losing = stats.p_positions(convention);
            let share = stats.share(&losing);
            let winning = stats.total() - &losing;
            emit(&[
                Number(stats.length()),
                Cell::Value(&losing.into()),
                Cell::Value(&winning.into()),
                Cell::Share(share),
            ])
        })
    })
}

pub(crate) fn position_values(frequencies: Vec<Frequency>) -> Sheet<'static> {
    Sheet::new(VALUE_COLUMNS, move |emit| {
        frequencies.iter().try_for_each(|Frequency { value, count, ends }| {
            let [first, last] =
                ends.as_ref().map_or([Missing; 2], |ends| ends.each_ref().map(|end| Text(end)));
            emit(&[Cell::Value(value), Cell::Value(&count.clone().into()), first, last])
        })
    })
}

pub(crate) fn position_outcomes(counts: OutcomeCounts) -> Sheet<'static> {
    Sheet::new(OUTCOME_COLUMNS, move |emit| {
        let share = counts.p_share().map_or(Missing, Cell::Share);
        let numbers = [counts.total(), counts.p_positions, counts.n_positions, counts.d_positions]
            .map(Value::from);
        let [total, losing, winning, drawn] = numbers.each_ref().map(Cell::Value);
        emit(&[total, losing, winning, share, drawn])
    })
}

pub(crate) fn partizan_values(frequencies: Vec<partizan::Frequency>, limits: &Limits) -> Sheet<'_> {
    let columns = [VALUE_COLUMNS, &["outcome", "temperature", "mean"]].concat();
    Sheet::new(&columns, move |emit| {
        frequencies.iter().try_for_each(|frequency| {
            let partizan::Frequency { value, count, ends: [first, last] } = frequency;
            let (temperature, mean) = value.temperature_and_mean(limits)?;
            emit(&[
                Cell::Partizan(value),
                Number(*count),
                Text(first),
                Text(last),
                Text(value.outcome(limits)?.letter()),
                Cell::Dyadic(&temperature),
                Cell::Dyadic(&mean),
            ])
        })
    })
}

pub(crate) fn partizan_outcomes(counts: partizan::OutcomeCounts) -> Sheet<'static> {
    let columns = [OUTCOME_COLUMNS, &["l_positions", "r_positions"]].concat();
    Sheet::new(&columns, move |emit| {
        let total = counts.total();
        let share = (total > 0).then(|| Share::of_counts(counts.of(Outcome::P), total));
        let share = share.map_or(Missing, Cell::Share);
        let [left, right, next, previous] = Outcome::ALL.map(|outcome| Number(counts.of(outcome)));
        emit(&[Number(total), previous, next, share, Number(0), left, right])
    })
}
