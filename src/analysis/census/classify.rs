//! How far a census takes one game.

use super::{Census, CensusRow, QuotientSummary, ValueSummary};
use crate::{
    analysis::{
        Family, HeapStats, Line, PeriodReport, SparseSpace, Tally, ValueCount,
        line::measure,
        misere_period::{by_quotient, by_window, extend, misere_period},
        period::{of_line, period},
    },
    catalog::{Game, GameMember},
    engine::Convention,
    heap::{HeapGame, HeapQuotient, Measure, Periodicity, Run},
    support::{Error, Limit, Limits, Result, text::joined},
};

/// What each quotient of a census may take, unless the user says otherwise: under a second.
pub(crate) const USUAL_STEPS: u64 = 200_000_000;

/// A game with at most this many rare heaps is taken all the way. Nearly every known period of a game
/// that splits heaps came with few of them, and each heap costs less too.
const FEW_RARE_HEAPS: u64 = 32;

/// Each look at a game is so many times further than the last.
const STEP: u64 = 4;

/// A scout verifies one part in so many of its way. A late rare heap, which would make its guesses
/// worthless, most likely comes in that first part.
const SCOUTED_PER_VERIFIED: u64 = 32;

/// Up to here a run keeps every value, so counting them afterwards costs next to nothing.
const KEPT_HEAPS: u64 = 1 << 21;

/// A hunt leaves a game whose run needs a longer reach, which bounds its memory.
const MOST_REACH: usize = 1 << 26;

pub(super) fn classify(
    game: &Game,
    GameMember { coordinates, class, row, .. }: GameMember,
    request: &Census,
    limits: &Limits,
) -> Result<CensusRow> {
    if game.is_partizan() && !request.is_outcome_only && request.convention == Convention::Normal {
        return Err(Error::invalid(format!(
            "a census of values is for impartial games only, and {game} is partizan. \
             --outcome-only, or in Python outcome_only=True, seeks the period of its outcomes"
        )));
    }
    let Census { convention, is_outcome_only, last_heap, .. } = *request;
    let measure = if is_outcome_only { Measure::Outcome(convention) } else { measure(convention) };
    let name = joined([game.name()].into_iter().chain(row.as_deref()), " ");
    let finished = |periodicity, heaps_computed| CensusRow {
        game: name,
        coordinates,
        periodicity,
        heaps_computed,
        values: None,
        quotient: None,
        class,
        added: Vec::new(),
    };
    let (report, quotient) = match (row, measure) {
        (Some(row), _) => {
            let line = Line::Family(Family::pattern(game, &row, &[], limits)?.into());
            (of_line(&line, measure, None, limits)?, None)
        }
        (None, Measure::Value) => {
            let (periodicity, stats) = in_normal_play(game, request, limits)?;
            let ValueCount { value: largest, first: first_largest, .. } = stats.largest();
            let values =
                ValueSummary { largest, first_largest, sparse_space: stats.sparse_space() };
            return Ok(CensusRow { values: Some(values), ..finished(periodicity, stats.total()) });
        }
        (None, Measure::Outcome(Convention::Normal)) => {
            (of_line(&Line::Heaps(game.clone()), measure, Some(last_heap), limits)?, None)
        }
        (None, Measure::Outcome(Convention::Misere)) => in_misere_play(game, request, limits)?,
    };
    let values = (measure == Measure::Value).then(|| summary(&report, limits)).transpose()?;
    let (first, last) = report.heaps().into_inner();
    Ok(CensusRow { values, quotient, ..finished(report.periodicity().clone(), last - first + 1) })
}

fn summary(report: &PeriodReport, limits: &Limits) -> Result<ValueSummary> {
    let (first, last) = report.heaps().into_inner();
    let mut summary = ValueSummary { largest: 0, first_largest: first, sparse_space: None };
    report.visit(first..last + 1, limits, |heap, value| {
        if value > summary.largest {
            (summary.largest, summary.first_largest) = (value, heap);
        }
    })?;
    Ok(summary)
}

fn in_misere_play(
    game: &Game,
    &Census { last_heap, is_outcome_only, .. }: &Census,
    limits: &Limits,
) -> Result<(PeriodReport, Option<QuotientSummary>)> {
    let by_window = by_window(game, Convention::Misere, last_heap, limits)?;
    let needs_quotient = by_window.is_none() || !is_outcome_only;
    let code = game.equal_code().filter(|_| needs_quotient);
    let mut quotient = code.map(|code| HeapQuotient::new(&code));
    if let Some(quotient) = &mut quotient {
        extend(quotient, last_heap, USUAL_STEPS, limits)?;
    }
    let report = match (by_window, &quotient) {
        (Some(report), _) => report,
        (None, Some(quotient)) => by_quotient(quotient, limits)?,
        (None, None) => misere_period(game, Some(last_heap), limits)?,
    };
    let summary = quotient.filter(|_| !is_outcome_only).map(|quotient| {
        let monoid = quotient.monoid();
        QuotientSummary {
            last_heap: quotient.covered() - 1,
            order: monoid.order(),
            p_order: monoid.elements().filter(|&element| monoid.is_p(element)).count(),
            period: quotient.period(),
        }
    });
    Ok((report, summary))
}

type Finding = (Periodicity, HeapStats);

fn in_normal_play(game: &Game, request: &Census, limits: &Limits) -> Result<Finding> {
    if let Some(code) = game.heap_game() {
        return pursue(game, code, request, limits);
    }
    let report = period(game, Some(request.last_heap), limits)?;
    Ok((report.periodicity().clone(), HeapStats::new(game, report.heaps(), limits)?))
}

/// Takes a game to the last heap of the census, and further for as long as it is promising.
fn pursue(game: &Game, code: HeapGame, request: &Census, limits: &Limits) -> Result<Finding> {
    let mut run = Run::new(code);
    let mut tally = Tally::new(0);
    let mut look = |run: &mut Run, last_heap: u64| {
        // Values that the run will forget are counted as they pass.
        if run.has_forgotten() {
            tally.count_to(last_heap, run, limits)?;
        }
        let (periodicity, computed) = run.search(Some(last_heap), limits)?;
        if tally.heaps() > computed {
            tally = Tally::new(0);
        }
        tally.count_to(computed - 1, run, limits)?;
        Ok((periodicity, HeapStats::of(game, &tally)))
    };
    let mut last_heap = KEPT_HEAPS.min(request.last_heap);
    let mut finding = look(&mut run, last_heap)?;
    while !matches!(finding.0, Periodicity::Proved { .. }) {
        let is_hunting = last_heap >= request.last_heap;
        let next = if is_hunting {
            hunt_on(&run, last_heap, finding.1.sparse_space(), request, limits)?
        } else {
            step_towards(request.last_heap, last_heap)
        };
        let Some(next) = next else { break };
        run.limit_reach(if is_hunting { MOST_REACH } else { usize::MAX });
        last_heap = next;
        finding = match look(&mut run, last_heap) {
            Err(Error::Limit(Limit::Reach(_))) if is_hunting => break,
            further => further?,
        };
    }
    Ok(finding)
}

/// The heap to verify up to after `last_heap`, unless the hunt is over.
fn hunt_on(
    run: &Run,
    last_heap: u64,
    space: Option<SparseSpace>,
    request: &Census,
    limits: &Limits,
) -> Result<Option<u64>> {
    let hunted = deserved(space, request.hunt.unwrap_or(request.last_heap));
    let scouted = deserved(space, request.scout.unwrap_or(0));
    // Only a window can scout.
    let verified = if run.has_forgotten() { scouted / SCOUTED_PER_VERIFIED } else { scouted };
    match step_towards(hunted.max(verified), last_heap) {
        None if last_heap < scouted => {
            let needed = run.scout(scouted, limits)?;
            Ok(needed.map(|needed| needed.clamp(last_heap + 1, scouted)))
        }
        next => Ok(next),
    }
}

/// The next heap to look at on the way to `goal`, unless `last_heap` is there.
fn step_towards(goal: u64, last_heap: u64) -> Option<u64> {
    (last_heap < goal).then(|| last_heap.max(1).saturating_mul(STEP).min(goal))
}

/// The last heap that a game deserves. Twice the rare heaps get a quarter of the distance.
fn deserved(space: Option<SparseSpace>, furthest: u64) -> u64 {
    let Some(space) = space else { return 0 };
    let rare_heaps = u128::from(space.rare_heaps.max(FEW_RARE_HEAPS));
    (u128::from(furthest) * u128::from(FEW_RARE_HEAPS).pow(2) / rare_heaps.pow(2)) as u64
}
