//! The distribution of values and outcomes over a family.

use hashbrown::HashMap;

use crate::{
    analysis::Family,
    partizan::{Outcome, Value},
    support::{Limits, Result},
};

/// The positions of a family that have one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frequency {
    /// The canonical form.
    pub value: Value,
    /// How many positions have it.
    pub count: u64,
    /// The first and the last of them.
    pub ends: [String; 2],
}

/// How many positions of a family have each outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OutcomeCounts([u64; 4]);

/// How often each value occurs in a family. The smaller forms come first, and numbers by their size.
///
/// # Errors
///
/// If a part has a cycle, a limit is reached, or the rules fail.
pub fn stats(family: &Family, limits: &Limits) -> Result<Vec<Frequency>> {
    let mut found: HashMap<Value, Frequency> = HashMap::new();
    family.visit(limits, |member| {
        limits.reserve_entry(&found)?;
        let entry = found.entry(member.position(limits)?.partizan_value(limits)?);
        let frequency = entry.or_insert_with_key(|value| Frequency {
            value: value.clone(),
            count: 0,
            ends: [member.text.to_owned(), String::new()],
        });
        frequency.count += 1;
        member.text.clone_into(&mut frequency.ends[1]);
        Ok(())
    })?;
    let mut frequencies: Vec<Frequency> = found.into_values().collect();
    frequencies.sort_unstable_by(|a, b| a.value.listing_order(&b.value));
    Ok(frequencies)
}

/// How often each outcome occurs in a family.
///
/// # Errors
///
/// As for [`stats`].
pub fn count_outcomes(family: &Family, limits: &Limits) -> Result<OutcomeCounts> {
    let mut counts = OutcomeCounts::default();
    family.visit(limits, |member| {
        member.position(limits)?.partizan_outcome(limits).map(|outcome| counts.add(outcome, 1))
    })?;
    Ok(counts)
}

impl OutcomeCounts {
    pub(crate) fn add(&mut self, outcome: Outcome, count: u64) {
        self.0[outcome as usize] += count;
    }

    /// The number of positions with this outcome.
    pub fn of(&self, outcome: Outcome) -> u64 {
        self.0[outcome as usize]
    }

    /// The number of positions counted.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}
