//! The checkpoint of a census, as `docs/census.md` lays it out.
//!
//! Every later release must read it. So the types below never change: a new layout takes a new
//! version, with types of its own.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::file::{Reader, Version, Writer, damaged};
use crate::{
    analysis::{CensusRow, Class, Cousin, SparseSpace},
    heap::{Obstacle, Period, Periodicity, Theorem},
    support::{Limits, Result},
};

/// By the numbers that the file gives them.
const THEOREMS: [Theorem; 6] = [
    Theorem::GuySmith,
    Theorem::Subtraction,
    Theorem::AllBut,
    Theorem::Austin,
    Theorem::SparseWindow,
    Theorem::MisereQuotient,
];

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    /// The family and the heaps, in words.
    pub request: String,
    pub job: u64,
    pub jobs: u64,
    pub is_finished: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    game: String,
    coordinates: Vec<i64>,
    /// With the preperiod, the period and the saltus.
    pattern: Option<([u64; 3], Status)>,
    largest_value: u64,
    first_largest: u64,
    heaps_computed: u64,
    /// The mask, the parity of the heaps that count an extra bit, the rare heaps and the last of them.
    sparse_space: Option<(u64, Option<u64>, u64, Option<u64>)>,
    /// The standard form, and each cousin with its shift.
    class: Option<(String, Vec<(String, i64)>)>,
}

#[derive(Serialize, Deserialize)]
enum Status {
    Proved { theorem: usize, last_heap: u64 },
    TooFewHeaps(u64),
    NoTheorem(String),
}

pub(super) fn write(file: &mut impl Write, header: &Header, rows: &[CensusRow]) -> io::Result<()> {
    let mut writer = Writer::new(file, Version::Census)?;
    writer.put(header)?;
    rows.iter().try_for_each(|row| writer.put(&Record::of(row.clone())))?;
    writer.finish()
}

pub(super) fn read(path: &Path, limits: &Limits) -> Result<(Header, Vec<CensusRow>)> {
    let mut reader = Reader::open(path, Version::Census)?;
    let header = reader.next(limits)?.ok_or_else(damaged)?;
    let mut rows = Vec::new();
    while let Some(record) = reader.next::<Record>(limits)? {
        rows.push(record.into_row().ok_or_else(damaged)?);
    }
    Ok((header, rows))
}

impl Record {
    fn of(row: CensusRow) -> Self {
        let pattern =
            row.periodicity.pattern().map(|found| [found.preperiod, found.period, found.saltus]);
        let status = match row.periodicity {
            Periodicity::Proved { theorem, checked, .. } => {
                let theorem = THEOREMS.iter().position(|&listed| listed == theorem);
                Some(Status::Proved {
                    theorem: theorem.expect("all are listed"),
                    last_heap: *checked.end(),
                })
            }
            Periodicity::Apparent { obstacle: Obstacle::TooFewHeaps(more), .. } => {
                Some(Status::TooFewHeaps(more))
            }
            Periodicity::Apparent { obstacle: Obstacle::NoTheorem(why), .. } => {
                Some(Status::NoTheorem(why))
            }
            Periodicity::NotFound => None,
        };
        let space = |space: SparseSpace| {
            (space.mask, space.extra_bit_parity, space.rare_heaps, space.last_rare)
        };
        let class = |Class { standard_form, cousins }| {
            (
                standard_form,
                cousins.into_iter().map(|Cousin { game, shift }| (game, shift)).collect(),
            )
        };
        Self {
            game: row.game,
            coordinates: row.coordinates,
            pattern: pattern.zip(status),
            largest_value: row.largest_value,
            first_largest: row.first_largest,
            heaps_computed: row.heaps_computed,
            sparse_space: row.sparse_space.map(space),
            class: row.class.map(class),
        }
    }

    fn into_row(self) -> Option<CensusRow> {
        let periodicity = match self.pattern {
            None => Periodicity::NotFound,
            Some(([preperiod, period, saltus], status)) => {
                let period = Period { preperiod, period, saltus };
                match status {
                    Status::Proved { theorem, last_heap } => Periodicity::Proved {
                        period,
                        theorem: *THEOREMS.get(theorem)?,
                        checked: 0..=last_heap,
                    },
                    Status::TooFewHeaps(more) => {
                        Periodicity::Apparent { period, obstacle: Obstacle::TooFewHeaps(more) }
                    }
                    Status::NoTheorem(why) => {
                        Periodicity::Apparent { period, obstacle: Obstacle::NoTheorem(why) }
                    }
                }
            }
        };
        let space = |(mask, extra_bit_parity, rare_heaps, last_rare)| SparseSpace {
            mask,
            extra_bit_parity,
            rare_heaps,
            last_rare,
        };
        let class = |(standard_form, cousins): (String, Vec<_>)| Class {
            standard_form,
            cousins: cousins.into_iter().map(|(game, shift)| Cousin { game, shift }).collect(),
        };
        Some(CensusRow {
            game: self.game,
            coordinates: self.coordinates,
            periodicity,
            largest_value: self.largest_value,
            first_largest: self.first_largest,
            heaps_computed: self.heaps_computed,
            sparse_space: self.sparse_space.map(space),
            class: self.class.map(class),
        })
    }
}
