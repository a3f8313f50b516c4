//! The verb `census`: a family of games, each classified by its period.

mod classify;
mod sharing;

use std::{ops::ControlFlow, path::PathBuf};

use super::{
    Checkpoint, Class, Computed, GameFamily, Shard, SparseSpace,
    checkpoint::join_shards,
    formulas::{Choice, GameFormulas, Undecided},
    question::only_for_tables,
};
use crate::{
    engine::Convention,
    formula::Formula,
    heap::{Period, Periodicity},
    support::{
        Error, Limit, Limits, Result,
        text::{abridged, grouped},
    },
};
pub(super) use classify::USUAL_STEPS;
pub(super) use sharing::{Done, share_games};

/// What a [`census`] should do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The games.
    pub family: GameFamily,
    /// Every game is taken to this heap, unless its period is proved sooner. [Rows](GameFamily::rows) end by
    /// themselves.
    pub last_heap: u64,
    /// In normal play, takes the promising games further. An octal game with r rare heaps gets
    /// (32/r)² of the way to this heap, or all of it.
    pub hunt: Option<u64>,
    /// A faster hunt. It verifies the start of the way, guesses the rest, and verifies that too only
    /// if the guesses show a cycle. A row tells of verified heaps alone.
    pub scout: Option<u64>,
    /// In misère play, a census seeks each game's quotient, and a period in the outcomes of its single
    /// heaps. A quotient is left partial once it has taken its [steps](Limits::quotient_steps).
    pub convention: Convention,
    /// Seeks the period of the outcomes, and nothing else. The games may then be partizan.
    pub is_outcome_only: bool,
    /// The part of the work to do.
    pub shard: Shard,
    /// Saves the finished rows. The rows that it has already are shown too.
    pub checkpoint: Option<Checkpoint>,
    /// The checkpoints of all the shards. Given these, a census computes nothing, and shows their rows.
    pub join: Vec<PathBuf>,
    /// Keeps the rows for which this [formula](crate::manual::formulas) holds. If it names only variables,
    /// the other games are never solved, and it is part of the request that a checkpoint records.
    pub condition: Option<String>,
    /// The name and the formula of each added column. Later formulas may use its name.
    pub columns: Vec<(String, String)>,
    /// Stops after so many rows.
    pub first: Option<u64>,
    /// Keeps only the rows on which this formula is largest.
    pub best: Option<String>,
}

/// One game of a census.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CensusRow {
    /// The game's canonical name, and in a family of rows the row's positions.
    pub game: String,
    /// The values of the family's [variables](GameFamily::variables).
    pub coordinates: Vec<i64>,
    /// What its values, or its outcomes, say about a period.
    pub periodicity: Periodicity,
    /// The number of those, heap 0 included.
    pub heaps_computed: u64,
    /// Its values, in normal play, unless only outcomes were asked for.
    pub values: Option<ValueSummary>,
    /// Its quotient, in misère play, if it is given by a code or a set.
    pub quotient: Option<QuotientSummary>,
    /// Its cousins, if the family is [distinct](GameFamily::distinct).
    pub class: Option<Class>,
    /// The cells of the [added columns](Census::columns), in their order.
    pub added: Vec<Computed>,
}

/// What a census keeps of the values of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ValueSummary {
    /// The largest value.
    pub largest: u64,
    /// The first heap that has it.
    pub first_largest: u64,
    /// The mask that leaves the fewest heaps rare, for a game that splits heaps in two.
    pub sparse_space: Option<SparseSpace>,
}

/// How far a misère quotient was found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct QuotientSummary {
    /// The last heap that was verified.
    pub last_heap: u64,
    /// The number of elements.
    pub order: usize,
    /// How many of them are in the P-portion.
    pub p_order: usize,
    /// The period of the pretending function, if the quotient is solved.
    pub period: Option<Period>,
}

impl Census {
    /// The whole census of a family, in normal play.
    pub fn new(family: GameFamily, last_heap: u64) -> Self {
        Self {
            family,
            last_heap,
            hunt: None,
            scout: None,
            convention: Convention::Normal,
            is_outcome_only: false,
            shard: Shard::WHOLE,
            checkpoint: None,
            join: Vec::new(),
            condition: None,
            columns: Vec::new(),
            first: None,
            best: None,
        }
    }

    /// Its games and its heaps, as a heading has them.
    pub(crate) fn in_words(&self) -> String {
        let condition = self.condition.as_ref().map(|text| format!(" where {}", text.trim()));
        let games = format!("{}{}", self.family.description(), condition.unwrap_or_default());
        let reach = if self.family.has_rows() {
            "row by row".to_owned()
        } else {
            format!("to heap {}", grouped(self.last_heap))
        };
        let outcomes = if self.is_outcome_only { ", outcomes only" } else { "" };
        format!("{}, {reach}{outcomes}", abridged(&games, 120))
    }

    /// For a verb that takes every row that meets the condition.
    pub(super) fn check_takes_all(&self) -> Result<()> {
        if self.first.is_some() || self.best.is_some() {
            return Err(only_for_tables());
        }
        Ok(())
    }
}

/// Seeks the period of each game of a family. The games are shared among all threads, and `visit` sees
/// them in order.
///
/// ```
/// use grundy::{Limits, analysis::{Census, GameFamily, census}};
///
/// let sets = GameFamily::new("subtraction:1,{b}", &["b=2..5"])?;
/// let mut periods = Vec::new();
/// census(&Census::new(sets, 1000), &Limits::new(), |row| {
///     periods.extend(row.periodicity.pattern().map(|pattern| pattern.period));
///     Ok(())
/// })?;
/// assert_eq!(periods, [3, 2, 5, 2]);
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// If a formula makes no sense, a member is no game of single heaps, a limit is reached, or `visit` fails. Also, before any row, if a
/// checkpoint is damaged or is of another request, or if a shard to join is missing, repeated or unfinished.
pub fn census(
    request: &Census,
    limits: &Limits,
    mut visit: impl FnMut(CensusRow) -> Result<()>,
) -> Result<()> {
    let formulas = GameFormulas::new(request)?;
    let read = |text| formulas.read(text).and_then(Formula::into_number);
    let best = request.best.as_deref().map(read).transpose()?;
    let mut choice = Choice::new(request.first)?;
    stream_games(request, limits, &mut |row, index| {
        let extended = |row: CensusRow| {
            Ok(CensusRow { added: formulas.at(&row, index, limits, |row| row.added())?, ..row })
        };
        let Some(best) = &best else {
            visit(extended(row)?)?;
            return Ok(choice.count());
        };
        let score = formulas.at(&row, index, limits, |row| row.evaluate(best))?;
        choice.rank(score, &row.game, || extended(row.clone()), limits)?;
        Ok(ControlFlow::Continue(()))
    })?;
    choice.into_best(limits).into_iter().try_for_each(visit)
}

/// Shows `visit` each row that meets the condition, and the number of such rows before it, until `visit`
/// has had enough.
pub(super) fn stream_games(
    request: &Census,
    limits: &Limits,
    visit: &mut dyn FnMut(CensusRow, u64) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let formulas = GameFormulas::new(request)?;
    let mut condition = None;
    if let Some(text) = &request.condition {
        let read = formulas.read_filter(text)?;
        if formulas.needs_only_variables(&read) {
            let family = formulas.into_filtered(request, text, read);
            return stream_games(
                &Census { family, condition: None, ..request.clone() },
                limits,
                visit,
            );
        }
        condition = Some(read);
    }
    let mut undecided = Undecided::default();
    let (mut seen, mut kept) = (0, 0);
    let mut has_enough = false;
    let ended = every_game(request, limits, &mut |row| {
        seen += 1;
        if let Some(condition) = &condition {
            let verdict = formulas.at(&row, seen - 1, limits, |row| row.evaluate(condition))?;
            if !undecided.keeps(&verdict, &row.game) {
                return Ok(());
            }
        }
        kept += 1;
        has_enough = visit(row, kept - 1)?.is_break();
        // This stops the threads, and saves any checkpoint.
        if has_enough { Err(Error::Limit(Limit::Cancelled)) } else { Ok(()) }
    });
    match ended {
        Err(Error::Limit(Limit::Cancelled)) if has_enough => {}
        ended => ended?,
    }
    undecided.report(limits);
    Ok(())
}

fn every_game(
    request: &Census,
    limits: &Limits,
    visit: &mut dyn FnMut(CensusRow) -> Result<()>,
) -> Result<()> {
    let is_for_normal_play =
        request.family.is_distinct() || request.hunt.or(request.scout).is_some();
    if is_for_normal_play && request.convention == Convention::Misere {
        return Err(Error::invalid("cousins and hunts are a matter of normal play"));
    }
    if is_for_normal_play && (request.is_outcome_only || request.family.has_rows()) {
        return Err(Error::invalid("cousins and hunts are a matter of the values of single heaps"));
    }
    if !request.join.is_empty() {
        return join_shards(request, limits, visit);
    }
    match &request.checkpoint {
        Some(checkpoint) => checkpoint.census(request, limits, visit),
        None => share_games(request, Done::default(), limits, &mut |row, _| visit(row)),
    }
}
