//! The checkpoint of a census, as `docs/internals/file-formats.md` lays it out.
//!
//! Every later release must read it. So the types below never change: a new layout takes a new
//! version, with types of its own.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{
    file::{Reader, Version, Writer, damaged},
    saving::Saved,
};
use crate::{
    analysis::{
        Census, CensusRow, Class, Cousin, QuotientSummary, Shard, SparseSpace, ValueSummary,
        census::USUAL_STEPS,
    },
    catalog::RuleFiles,
    engine::Convention,
    heap::{Obstacle, Period, Periodicity, Theorem},
    support::{
        AtomicFile, Error, Limits, Result,
        text::{abridged, counted},
    },
};

/// By the numbers that the file gives them.
const THEOREMS: [Theorem; 7] = [
    Theorem::GuySmith,
    Theorem::Subtraction,
    Theorem::AllBut,
    Theorem::Austin,
    Theorem::SparseWindow,
    Theorem::MisereQuotient,
    Theorem::BoundedMoves,
];

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    /// The family and the heaps, in words.
    pub request: String,
    pub job: u64,
    pub jobs: u64,
    pub is_finished: bool,
}

/// The start of every row: the game, its coordinates and its period.
type RowStart = (String, Vec<i64>, Pattern);

/// The rest of a row of values.
#[derive(Serialize, Deserialize)]
struct ValueRow {
    largest: u64,
    first_largest: u64,
    heaps_computed: u64,
    /// The mask, the parity of the heaps that count an extra bit, the rare heaps and the last of them.
    sparse_space: Option<(u64, Option<u64>, u64, Option<u64>)>,
    /// The standard form, and each cousin with its shift.
    class: Option<(String, Vec<(String, i64)>)>,
}

/// The rest of a row of outcomes. The request in the header says which kind a file has.
#[derive(Serialize, Deserialize)]
struct OutcomeRow {
    heaps_computed: u64,
    /// Its last heap, its order, that of its P-portion, and its period if it is solved.
    quotient: Option<(u64, usize, usize, Option<[u64; 3]>)>,
}

/// With the preperiod, the period and the saltus.
type Pattern = Option<([u64; 3], Status)>;

#[derive(Serialize, Deserialize)]
enum Status {
    Proved { theorem: usize, last_heap: u64 },
    TooFewHeaps(u64),
    NoTheorem(String),
}

pub(super) struct SavedCensus<'a> {
    request: &'a Census,
    pub header: Header,
    /// The first games of the shard.
    pub rows: Vec<CensusRow>,
    /// The scripts or graphs of those games.
    pub rule_files: RuleFiles,
}

impl<'a> SavedCensus<'a> {
    pub fn new(request: &'a Census, limits: &Limits) -> Self {
        let Shard { job, jobs } = request.shard;
        let header = Header { request: in_words(request, limits), job, jobs, is_finished: false };
        Self { request, header, rows: Vec::new(), rule_files: RuleFiles::default() }
    }

    pub fn of_any_shard(path: &Path, request: &'a Census, limits: &Limits) -> Result<Self> {
        let mut reader = Reader::open(path, Version::Census)?;
        let header: Header = reader.expect(limits)?;
        let has_rule_files = reader.version != Version::FirstCensus as u8;
        let rule_files = if has_rule_files { reader.expect(limits)? } else { RuleFiles::default() };
        let wanted = in_words(request, limits);
        if header.request != wanted {
            let [saved, wanted] = [&header.request, &wanted].map(|text| abridged(text, 200));
            return Err(Error::invalid(format!("it is for {saved}, not {wanted}")));
        }
        let mut rows = Vec::new();
        while let Some(start) = reader.next(limits)? {
            rows.push(read_row(start, &mut reader, request, limits)?);
        }
        let variables = request.family.variables().len();
        if !(1..=header.jobs).contains(&header.job)
            || rows.iter().any(|row| row.coordinates.len() != variables)
        {
            return Err(damaged());
        }
        if !has_rule_files && request.family.count_as_input(limits)? {
            limits.note(format_args!(
                "{} is of a format that does not record the rules, so its rows are taken on trust",
                path.display()
            ));
        }
        rule_files.check_unchanged(limits)?;
        Ok(Self { request, header, rows, rule_files })
    }
}

impl Saved for SavedCensus<'_> {
    fn read(&mut self, path: &Path, limits: &Limits) -> Result<()> {
        *self = Self::of_any_shard(path, self.request, limits)?;
        let saved = Shard { job: self.header.job, jobs: self.header.jobs };
        let wanted = self.request.shard;
        if saved != wanted {
            return Err(Error::invalid(format!("it is for shard {saved}, not {wanted}")));
        }
        Ok(())
    }

    fn write(&mut self, file: &mut AtomicFile) -> Result<bool> {
        let mut writer = Writer::new(file, Version::Census);
        writer.put(&self.header)?;
        writer.put(&self.rule_files)?;
        for row in &self.rows {
            write_row(row.clone(), &mut writer)?;
        }
        writer.finish()?;
        Ok(true)
    }

    fn amount(&self) -> String {
        counted(self.rows.len() as u64, "game")
    }
}

/// All that the rows depend on, beside the files of the rules.
fn in_words(request: &Census, limits: &Limits) -> String {
    let mut start = request.family.description();
    if request.family.has_rows() {
        start += " row by row";
    } else {
        start += &format!(" to heap {}", request.last_heap);
    }
    if request.is_outcome_only {
        start += ", outcomes only";
    }
    if request.convention == Convention::Misere {
        let steps = limits.steps_for_quotients().unwrap_or(USUAL_STEPS);
        return format!("{start}, in misère play with {steps} steps");
    }
    for (verb, furthest) in [("hunting", request.hunt), ("scouting", request.scout)] {
        if let Some(furthest) = furthest.filter(|&furthest| furthest > request.last_heap) {
            start += &format!(", {verb} to {furthest}");
        }
    }
    start
}

fn write_row(row: CensusRow, writer: &mut Writer<'_>) -> Result<()> {
    let start: RowStart = (row.game, row.coordinates, pattern_of(row.periodicity));
    writer.put(&start)?;
    let heaps_computed = row.heaps_computed;
    let Some(ValueSummary { largest, first_largest, sparse_space }) = row.values else {
        let quotient = row.quotient.map(|QuotientSummary { last_heap, order, p_order, period }| {
            (last_heap, order, p_order, period.map(numbers_of))
        });
        return writer.put(&OutcomeRow { heaps_computed, quotient });
    };
    let sparse_space = sparse_space
        .map(|space| (space.mask, space.extra_bit_parity, space.rare_heaps, space.last_rare));
    let class = row.class.map(|Class { standard_form, cousins }| {
        (standard_form, cousins.into_iter().map(|Cousin { game, shift }| (game, shift)).collect())
    });
    writer.put(&ValueRow { largest, first_largest, heaps_computed, sparse_space, class })
}

fn read_row(
    (game, coordinates, pattern): RowStart,
    reader: &mut Reader<'_>,
    request: &Census,
    limits: &Limits,
) -> Result<CensusRow> {
    let periodicity = periodicity_of(pattern).ok_or_else(damaged)?;
    let is_of_outcomes = request.convention == Convention::Misere || request.is_outcome_only;
    let (heaps_computed, values, quotient, class) = if is_of_outcomes {
        let OutcomeRow { heaps_computed, quotient } = reader.expect(limits)?;
        let quotient = quotient.map(|(last_heap, order, p_order, period)| QuotientSummary {
            last_heap,
            order,
            p_order,
            period: period.map(period_of),
        });
        (heaps_computed, None, quotient, None)
    } else {
        let ValueRow { largest, first_largest, heaps_computed, sparse_space, class } =
            reader.expect(limits)?;
        let sparse_space = sparse_space.map(|(mask, extra_bit_parity, rare_heaps, last_rare)| {
            SparseSpace { mask, extra_bit_parity, rare_heaps, last_rare }
        });
        let class = class.map(|(standard_form, cousins)| Class {
            standard_form,
            cousins: cousins.into_iter().map(|(game, shift)| Cousin { game, shift }).collect(),
        });
        (heaps_computed, Some(ValueSummary { largest, first_largest, sparse_space }), None, class)
    };
    Ok(CensusRow {
        game,
        coordinates,
        periodicity,
        heaps_computed,
        values,
        quotient,
        class,
        added: Vec::new(),
    })
}

fn numbers_of(Period { preperiod, period, saltus }: Period) -> [u64; 3] {
    [preperiod, period, saltus]
}

fn period_of([preperiod, period, saltus]: [u64; 3]) -> Period {
    Period { preperiod, period, saltus }
}

fn pattern_of(periodicity: Periodicity) -> Pattern {
    let numbers = numbers_of(periodicity.pattern()?);
    let status = match periodicity {
        Periodicity::Proved { theorem, checked, .. } => {
            let theorem = THEOREMS.iter().position(|&listed| listed == theorem);
            Status::Proved { theorem: theorem.expect("all are listed"), last_heap: *checked.end() }
        }
        Periodicity::Apparent { obstacle: Obstacle::TooFewHeaps(more), .. } => {
            Status::TooFewHeaps(more)
        }
        Periodicity::Apparent { obstacle: Obstacle::NoTheorem(why), .. } => Status::NoTheorem(why),
        Periodicity::NotFound => return None,
    };
    Some((numbers, status))
}

/// `None` for a theorem that has no number.
fn periodicity_of(pattern: Pattern) -> Option<Periodicity> {
    let Some((numbers, status)) = pattern else { return Some(Periodicity::NotFound) };
    let period = period_of(numbers);
    Some(match status {
        Status::Proved { theorem, last_heap } => {
            Periodicity::Proved { period, theorem: *THEOREMS.get(theorem)?, checked: 0..=last_heap }
        }
        Status::TooFewHeaps(more) => {
            Periodicity::Apparent { period, obstacle: Obstacle::TooFewHeaps(more) }
        }
        Status::NoTheorem(why) => {
            Periodicity::Apparent { period, obstacle: Obstacle::NoTheorem(why) }
        }
    })
}
