//! The distribution of values and outcomes over any family.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::{
    analysis::{DigitStats, Family, HeapStats, Share, ValueCount},
    catalog::AnyValue,
    engine::{Convention, Outcome},
    support::{Error, Limits, Result},
};

/// The positions of a family that have one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frequency {
    /// The value.
    pub value: AnyValue,
    /// How many positions have it.
    pub count: BigUint,
    /// The first and the last of them. Strings of digits are counted without being listed, and so
    /// have neither.
    pub ends: Option<[String; 2]>,
}

/// How many positions of a family have each outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OutcomeCounts([BigUint; Outcome::LOOPY.len()]);

/// How often each value occurs in a family, by rising value; of partizan values, the smaller forms come
/// first. [`HeapStats`] says more of heaps.
///
/// ```
/// use grundy::{Limits, analysis::{self, Family}};
///
/// let limits = Limits::new();
/// let zeros = &analysis::stats(&Family::open("wythoff", "0..9,0..9", &[], &limits)?, &limits)?[0];
/// assert_eq!(zeros.count, 7u8.into());
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// If a limit is reached, or the rules fail.
pub fn stats(family: &Family, limits: &Limits) -> Result<Vec<Frequency>> {
    if let Some(frequencies) = stats_of_lattice(family, limits)? {
        return Ok(frequencies);
    }
    if let Some(heaps) = family.finite_heaps(limits)? {
        let frequency = |each: &ValueCount| Frequency {
            value: each.value.into(),
            count: each.count.into(),
            ends: Some([each.first, each.last].map(|heap| heap.to_string())),
        };
        let stats = HeapStats::new(family.game(), heaps, limits)?;
        return Ok(stats.counts().iter().map(frequency).collect());
    }
    let mut found: HashMap<AnyValue, Frequency> = HashMap::new();
    let none_yet =
        |value: &AnyValue| Frequency { value: value.clone(), count: BigUint::ZERO, ends: None };
    if family.lengths().is_some() {
        stats_by_length(family, limits, |stats| {
            for (value, count) in stats.counts() {
                found.entry(value.into()).or_insert_with_key(none_yet).count += count;
            }
            Ok(())
        })?;
    } else {
        family.visit(limits, |member| {
            limits.reserve_entry(&found)?;
            let frequency =
                found.entry(family.kind().value(member, limits)?).or_insert_with_key(none_yet);
            frequency.count += 1u8;
            let [_, last] =
                frequency.ends.get_or_insert_with(|| [member.text.to_owned(), String::new()]);
            member.text.clone_into(last);
            Ok(())
        })?;
    }
    let mut frequencies: Vec<Frequency> = found.into_values().collect();
    frequencies.sort_unstable_by(|a, b| a.value.listing_order(&b.value));
    Ok(frequencies)
}

fn stats_of_lattice(family: &Family, limits: &Limits) -> Result<Option<Vec<Frequency>>> {
    let Some(lattice) = family.lattice().filter(|_| !family.is_partizan()) else { return Ok(None) };
    family.count_rows()?;
    let Some(tally) = lattice.tally(limits)? else { return Ok(None) };
    let mut frequencies = Vec::new();
    for (value, members) in (0u64..).zip(&tally).filter(|(_, members)| members.count > 0) {
        let ends = Some(lattice.ends(members)?);
        frequencies.push(Frequency { value: value.into(), count: members.count.into(), ends });
    }
    Ok(Some(frequencies))
}

/// For a family of [strings](Family::strings): shows `visit` the counts of each length in turn.
///
/// # Errors
///
/// If the family is of another kind, a limit is reached, or `visit` fails.
pub fn stats_by_length(
    family: &Family,
    limits: &Limits,
    visit: impl FnMut(&DigitStats) -> Result<()>,
) -> Result<()> {
    let no_lengths = || Error::invalid(format!("{family} are not all the strings of some lengths"));
    let (rules, lengths) = family.lengths().ok_or_else(no_lengths)?;
    DigitStats::for_each(rules, lengths.iter(), lengths.last(), limits, visit)
}

/// How often each outcome occurs in a family. That can take far less search than the values.
///
/// # Errors
///
/// If a limit is reached, or the rules fail.
pub fn count_outcomes(
    family: &Family,
    convention: Convention,
    limits: &Limits,
) -> Result<OutcomeCounts> {
    if let Some(counts) = OutcomeCounts::of_lattice(family, convention, limits)? {
        return Ok(counts);
    }
    let mut counts = OutcomeCounts::default();
    if let Some(heaps) = family.finite_heaps(limits)? {
        let losing = match convention {
            // The tally knows periods, and so passes over the heaps that follow one.
            Convention::Normal => {
                HeapStats::new(family.game(), heaps.clone(), limits)?.zero_count()
            }
            _ => family.game().count_p_heaps(heaps.clone(), convention, limits)?,
        };
        *counts.count_of(Outcome::P) = losing.into();
        *counts.count_of(Outcome::N) = BigUint::from(heaps.end() - heaps.start()) + 1u8 - losing;
    } else if family.lengths().is_some() {
        stats_by_length(family, limits, |stats| {
            let losing = stats.p_positions(convention);
            *counts.count_of(Outcome::N) += stats.total() - &losing;
            *counts.count_of(Outcome::P) += losing;
            Ok(())
        })?;
    } else {
        family.visit(limits, |member| {
            *counts.count_of(family.kind().outcome(member, convention, limits)?) += 1u8;
            Ok(())
        })?;
    }
    Ok(counts)
}

impl OutcomeCounts {
    /// `None` unless the tables of a rule file can count them.
    pub(crate) fn of_lattice(
        family: &Family,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let Some(lattice) = family.lattice() else { return Ok(None) };
        let Some(found) = lattice.count_outcomes(convention, limits)? else { return Ok(None) };
        let mut counts = Self::default();
        for (outcome, count) in found {
            *counts.count_of(outcome) = count.into();
        }
        Ok(Some(counts))
    }

    /// The outcomes that these values have in normal play.
    pub(crate) fn in_normal_play(frequencies: &[Frequency], limits: &Limits) -> Result<Self> {
        let mut counts = Self::default();
        for Frequency { value, count, .. } in frequencies {
            *counts.count_of(value.outcome(limits)?) += count;
        }
        Ok(counts)
    }

    /// The number of positions with this outcome.
    pub fn of(&self, outcome: Outcome) -> &BigUint {
        &self.0[outcome as usize]
    }

    pub(crate) fn has(&self, outcome: Outcome) -> bool {
        !self.of(outcome).is_zero()
    }

    fn count_of(&mut self, outcome: Outcome) -> &mut BigUint {
        &mut self.0[outcome as usize]
    }

    /// The number of positions counted.
    pub fn total(&self) -> BigUint {
        self.0.iter().sum()
    }

    /// The share of P-positions, unless there is no position at all.
    pub fn p_share(&self) -> Option<Share> {
        let total = self.total();
        (!total.is_zero()).then(|| Share::of(self.of(Outcome::P), &total))
    }
}
