//! The verbs that ask about whole games.

use std::{ops::ControlFlow, path::PathBuf};

use grundy::{
    __bindings::{self as library, QuotientRecord, answers, records},
    Error, Limits, Periodicity, Result,
    analysis::{self, Certificate, GameFamily, Line, Shard, Side},
};
use pyo3::{exceptions::PyBaseException, prelude::*};

use crate::{
    call::Call,
    cells::Filled,
    convert::{convention, json},
    errors::exception,
    families::{Checked, Formulas, Members},
    game::Game,
    position::{Position, checkpoint},
};

#[pyfunction]
pub fn games(py: Python<'_>, call: &Call) -> PyResult<Filled> {
    call.run_brief(py, &[], |_| Filled::of(answers::of_games()))
}

/// The files are the checkpoint and the certificate, which is written only if there is a proof.
#[pyfunction]
pub fn period(
    py: Python<'_>,
    members: Members,
    last_heap: Option<u64>,
    misere: bool,
    outcome_only: bool,
    files: (Option<PathBuf>, Option<PathBuf>),
    call: &Call,
) -> PyResult<Filled> {
    let (checkpoint_path, certificate) = files;
    let games = members.games();
    call.run(py, &members.games(), move |limits| {
        if let Some(path) = &certificate {
            library::check_certifiable(&members.game.game, path, limits)?;
        }
        let checkpoint = checkpoint_path.map(|path| checkpoint(path, &games)).transpose()?;
        let line = members.line(limits)?;
        let convention = convention(misere);
        let report = if outcome_only {
            analysis::outcome_period(&line, convention, last_heap, limits)?
        } else {
            analysis::period_along(&line, convention, last_heap, checkpoint.as_ref(), limits)?
        };
        if let (Some(path), Periodicity::Proved { .. }) = (certificate, report.periodicity()) {
            library::write_file(&path, report.certificate(limits)?.to_string().as_bytes())?;
        }
        let reason = match line {
            Line::Heaps(_) => library::period::reason(&report, "limit=", "a higher limit="),
            _ => library::period::reason(&report, "a range to ", "a longer range"),
        };
        Filled::of(library::period::of_report(&line, &report, &reason))
    })
}

#[pyfunction]
pub fn row_periods(py: Python<'_>, game: Game, call: &Call) -> PyResult<Filled> {
    call.run_apart(py, move |limits| {
        Filled::of(library::period::of_prefix_rows(&game.game, limits)?)
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, path: PathBuf, shard: String, call: &Call) -> PyResult<Filled> {
    call.run_apart(py, move |limits| {
        let job: Shard = shard.parse()?;
        let certificate = Certificate::read(path, limits)?;
        let found = analysis::verify(&certificate, job, limits)?;
        Filled::of(records::of_verification(&certificate, &shard, &found))
    })
}

#[derive(FromPyObject)]
pub enum Other {
    Game(Game),
    File(PathBuf),
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    members: Members,
    other: Other,
    heaps: (u64, Option<u64>),
    shift: i64,
    misere: bool,
    call: &Call,
) -> PyResult<Filled> {
    let mut games = members.games();
    if let Other::Game(other) = &other {
        games.push(other.game.clone());
    }
    let convention = convention(misere);
    call.run(py, &games, move |limits| {
        let left = Side::new(&members.line(limits)?, convention, limits)?;
        let right = match other {
            Other::Game(other) => Side::new(&Line::Heaps(other.game), convention, limits)?,
            Other::File(path) => Side::file(&path, convention, limits)?,
        };
        let found = analysis::compare(&left, &right, heaps.0, heaps.1, shift, limits)?;
        Filled::of(records::of_comparison(&found))
    })
}

/// The quotient of the heaps of a game, or else of a sum, as JSON; and the limit that ended it.
#[pyfunction]
pub fn quotient(
    py: Python<'_>,
    sum: Position,
    of_heaps: bool,
    last_heap: Option<u64>,
    call: &Call,
) -> PyResult<(String, Option<Py<PyBaseException>>)> {
    let Position(sum) = sum;
    let (record, limit) = call.run(py, sum.clone().games(), move |limits| {
        let found = if of_heaps {
            analysis::quotient(&sum.games()[0], last_heap, limits)?
        } else {
            analysis::quotient_of(&sum, limits)?
        };
        Ok((QuotientRecord::of(&sum, &found), found.limit().cloned()))
    })?;
    Ok((json(&record)?, limit.map(|limit| exception(py, Error::Limit(limit)).into_value(py))))
}

/// A `grundy._census.Request`.
#[derive(FromPyObject)]
pub struct Census {
    pattern: Option<String>,
    rows: Option<String>,
    definitions: Vec<String>,
    games: Vec<Game>,
    limit: u64,
    hunt: Option<u64>,
    scout: Option<u64>,
    distinct: bool,
    misere: bool,
    outcome_only: bool,
    shard: String,
    checkpoint: Option<PathBuf>,
    join: Vec<PathBuf>,
    formulas: Formulas,
}

#[pyfunction]
pub fn census(py: Python<'_>, request: Census, call: &Call) -> PyResult<Filled> {
    // A census has threads of its own, which could not call Python if this one held the GIL.
    call.run_apart(py, move |limits| {
        Filled::of(library::census::of_census(&request.read(limits)?, limits))
    })
}

#[pyfunction]
pub fn check_census(
    py: Python<'_>,
    request: Census,
    conjecture: String,
    wants_all: bool,
    call: &Call,
) -> PyResult<Checked> {
    call.run_apart(py, move |limits| {
        let request = request.read(limits)?;
        let (mut trial, mut all) = (None, None);
        if wants_all {
            all = Some(Filled::of(library::census::of_counterexamples(
                &request,
                &conjecture,
                limits,
                &mut trial,
            ))?);
        } else {
            trial = Some(analysis::check_census(&request, &conjecture, limits, |_| {
                Ok(ControlFlow::Break(()))
            })?);
        }
        Ok((trial.map(|trial| Filled::of(library::census::of_trial(&trial))).transpose()?, all))
    })
}

impl Census {
    pub fn read(self, limits: &Limits) -> Result<analysis::Census> {
        let games: Vec<_> = self.games.into_iter().map(|each| each.game).collect();
        let checkpoint = self.checkpoint.map(|path| checkpoint(path, &games)).transpose()?;
        let definitions: Vec<&str> = self.definitions.iter().map(String::as_str).collect();
        let mut family = match (&self.pattern, &self.rows) {
            (Some(pattern), Some(rows)) => GameFamily::rows(pattern, rows, &definitions)?,
            (Some(pattern), None) => GameFamily::new(pattern, &definitions)?,
            (None, _) => library::family_of_games(games),
        };
        if self.distinct {
            family = family.distinct(limits)?;
        }
        let mut census = analysis::Census::new(family, self.limit);
        census.hunt = self.hunt;
        census.scout = self.scout;
        census.convention = convention(self.misere);
        census.is_outcome_only = self.outcome_only;
        census.shard = self.shard.parse()?;
        census.checkpoint = checkpoint;
        census.join = self.join;
        Formulas {
            condition: census.condition,
            columns: census.columns,
            first: census.first,
            best: census.best,
        } = self.formulas;
        Ok(census)
    }
}
