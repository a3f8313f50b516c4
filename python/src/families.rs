//! The verbs that ask about a family of positions.

use std::path::PathBuf;

use grundy::{
    __bindings::{self as library, Cell, Counting, answers, records},
    Error, Limits, Result,
    analysis::{Family, Line, Question, Selection},
};
use pyo3::prelude::*;

use crate::{
    call::Call,
    cells::{Cells, Filled},
    convert::convention,
    errors::in_python,
    game::Game,
    position::{Position, checkpoint},
    values::{Array, Values},
};

/// A `grundy._families.Members`, which has at most one of the ways to name a family.
#[derive(FromPyObject)]
pub struct Members {
    pub game: Game,
    pattern: Option<String>,
    definitions: Vec<String>,
    pub heaps: Option<(u64, u64)>,
    lengths: Option<String>,
    file: Option<PathBuf>,
    listed: Option<Vec<Position>>,
    inputs: Vec<PathBuf>,
}

/// A `grundy._families.Asked`.
#[derive(FromPyObject)]
pub struct Asked {
    misere: bool,
    only: Option<String>,
    outcome_only: bool,
    max_moves: Option<usize>,
    genus: bool,
    remoteness: bool,
    reduced: bool,
    formulas: Formulas,
}

/// A `grundy._families.Formulas`.
#[derive(FromPyObject)]
pub struct Formulas {
    pub condition: Option<String>,
    pub columns: Vec<(String, String)>,
    pub first: Option<u64>,
    pub best: Option<String>,
}

impl Members {
    /// Those that the work will ask about.
    pub fn games(&self) -> Vec<grundy::Game> {
        let mut games = self.game.games().to_vec();
        for game in self.listed.iter().flatten().flat_map(|position| position.0.games()) {
            if !games.contains(game) {
                games.push(game.clone());
            }
        }
        games
    }

    /// Whether they are no more than a game and perhaps a range of numbers.
    pub fn is_plain_range(&self) -> bool {
        self.pattern.is_none()
            && self.lengths.is_none()
            && self.file.is_none()
            && self.listed.is_none()
    }

    pub fn family(self, limits: &Limits) -> Result<Family> {
        library::will_read(&self.inputs, limits)?;
        let game = &self.game.game;
        let definitions: Vec<&str> = self.definitions.iter().map(String::as_str).collect();
        match self {
            Self { pattern: Some(ref pattern), .. } => {
                Family::pattern(game, pattern, &definitions, limits)
            }
            Self { heaps: Some((first, last)), .. } => Family::range(game, first..=last),
            Self { lengths: Some(ref lengths), .. } => library::family_of_lengths(game, lengths),
            Self { file: Some(ref path), .. } => Family::file(game, path, limits),
            Self { listed: Some(positions), .. } => Ok(library::family_of_positions(
                game,
                positions.into_iter().map(|each| each.0).collect(),
            )),
            _ => Family::all(game).map_err(|error| {
                Error::Invalid(format!(
                    "{error}: give a pattern, some positions, to=, length= or input="
                ))
            }),
        }
    }

    pub fn line(self, limits: &Limits) -> Result<Line> {
        if self.is_plain_range() {
            return Ok(Line::Heaps(self.game.game));
        }
        Ok(Line::Family(self.family(limits)?.into()))
    }

    fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        call: &Call,
        work: impl FnOnce(Family, &Limits) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        call.run(py, &self.games(), move |limits| work(self.family(limits)?, limits))
    }
}

impl Formulas {
    /// The positions that meet the condition, and the question with the other formulas.
    pub fn apply(
        &self,
        family: Family,
        mut question: Question,
        limits: &Limits,
    ) -> Result<(Family, Question)> {
        for (name, formula) in &self.columns {
            question = question.column(name, formula);
        }
        if let Some(rows) = self.first {
            question = question.first(rows);
        }
        if let Some(formula) = &self.best {
            question = question.best(formula);
        }
        match &self.condition {
            Some(condition) => Ok((family.filtered(condition, &question, limits)?, question)),
            None => Ok((family, question)),
        }
    }
}

impl Asked {
    fn about(&self, family: Family, limits: &Limits) -> Result<(Family, Question)> {
        let mut question = Question::new().convention(convention(self.misere));
        if let Some(only) = &self.only {
            question = question.only(Selection::read(only, &family, limits)?);
        }
        if self.outcome_only {
            question = question.outcome_only();
        }
        if self.remoteness {
            question = question.remoteness();
        }
        if self.reduced {
            question = question.reduced();
        }
        if let Some(most) = self.max_moves {
            question = question.winning_moves(most);
        }
        self.formulas.apply(family, if self.genus { question.genus() } else { question }, limits)
    }
}

#[pyfunction]
pub fn table(py: Python<'_>, members: Members, asked: Asked, call: &Call) -> PyResult<Filled> {
    members.run(py, call, move |family, limits| {
        let (family, question) = asked.about(family, limits)?;
        Filled::of(answers::of_family(&family, &question, limits))
    })
}

#[pyfunction]
pub fn grid(
    py: Python<'_>,
    members: Members,
    asked: Asked,
    column: Option<String>,
    call: &Call,
) -> PyResult<Filled> {
    members.run(py, call, move |family, limits| {
        let (family, question) = asked.about(family, limits)?;
        Filled::of(match column {
            Some(name) => library::grid::of_column(&family, &question, &name, limits)?,
            None => library::grid::of_family(&family, &question, limits)?,
        })
    })
}

#[pyfunction]
pub fn prefix_table(
    py: Python<'_>,
    game: Game,
    suffixes: (u64, u64),
    as_grid: bool,
    call: &Call,
) -> PyResult<Filled> {
    let suffixes = suffixes.0..=suffixes.1;
    call.run_apart(py, move |limits| {
        if as_grid {
            return Filled::of(library::grid::of_prefixes(&game.game, suffixes, limits)?);
        }
        Filled::of(answers::of_prefixes(&game.game, suffixes, limits))
    })
}

/// For a family of two variables: the number of rows, and for each cell whether it has a value.
type Layout = Option<(usize, Vec<u8>)>;

#[pyfunction]
pub fn values<'py>(
    py: Python<'py>,
    members: Members,
    asked: Asked,
    call: &Call,
) -> PyResult<(Array<'py>, Layout)> {
    let (values, layout) = members.run(py, call, move |family, limits| {
        let (family, _) = asked.about(family, limits)?;
        if let Some((game, heaps)) = library::heaps_of_code(&family) {
            let mut values =
                Values::with_room((heaps.end() - heaps.start()).saturating_add(1), limits)?;
            library::visit_values(game, heaps, limits, |run| values.extend(run))?;
            return Ok((values, None));
        }
        let sides = library::sides(&family, limits)?;
        let cells =
            sides.as_ref().map_or(0, |[rows, columns]| rows.len().saturating_mul(columns.len()));
        library::reserve((cells as u64).saturating_mul(16), limits)?;
        let mut has_value = vec![0; cells];
        let mut values = Values::default();
        library::visit_rows(&family, limits, |row| {
            if let Some(value) = &row.verdict().value {
                values.push(value.clone());
            }
            if let Some(sides) = &sides {
                let place = |axis: usize| {
                    sides[axis].partition_point(|&other| other < row.coordinates()[axis])
                };
                has_value[place(0) * sides[1].len() + place(1)] = 1;
            }
            Ok(())
        })?;
        Ok((values, sides.map(|[rows, _]| (rows.len(), has_value))))
    })?;
    Ok((values.into_python(py)?, layout))
}

#[pyfunction]
pub fn stats(
    py: Python<'_>,
    members: Members,
    asked: Asked,
    of_outcomes: bool,
    checkpoint_path: Option<PathBuf>,
    call: &Call,
) -> PyResult<Filled> {
    let games = members.games();
    let convention = convention(asked.misere);
    members.run(py, call, move |family, limits| {
        let (family, _) = asked.about(family, limits)?;
        let checkpoint = checkpoint_path.map(|path| checkpoint(path, &games)).transpose()?;
        let checkpoint = checkpoint.as_ref();
        let counting = Counting { family: &family, convention, of_outcomes, checkpoint, limits };
        Filled::of(counting.sheet(counting.count()?))
    })
}

#[derive(FromPyObject)]
pub enum Conjecture {
    Formula(String),
    /// It is given the names of the columns, and makes the function that judges the cells of each row.
    Function(Py<PyAny>),
}

/// The verdict, and with `wants_all` every counterexample. A limit leaves those that were found.
pub type Checked = (Option<Filled>, Option<Filled>);

#[pyfunction]
pub fn check(
    py: Python<'_>,
    members: Members,
    asked: Asked,
    conjecture: Conjecture,
    wants_all: bool,
    call: &Call,
) -> PyResult<Checked> {
    members.run(py, call, move |family, limits| {
        let (family, question) = asked.about(family, limits)?;
        let mut judge;
        let conjecture = match &conjecture {
            Conjecture::Formula(formula) => answers::Conjecture::Formula(formula),
            Conjecture::Function(prepare) => {
                let columns = answers::columns_to_check(&family, &question);
                let holds = in_python(|py| prepare.call1(py, (columns,)))?;
                judge = move |row: &[Cell<'_>]| {
                    limits.check()?;
                    in_python(|py| {
                        let cells = Cells::of(row).objects(py).collect::<PyResult<Vec<_>>>()?;
                        holds.call1(py, (cells,))?.is_truthy(py)
                    })
                };
                answers::Conjecture::Function(&mut judge)
            }
        };
        let (mut trial, mut all) = (None, None);
        if wants_all {
            all = Some(Filled::of(answers::of_counterexamples(
                &family, conjecture, &question, limits, &mut trial,
            ))?);
        } else {
            trial = Some(answers::check(&family, conjecture, &question, limits)?);
        }
        let verdict =
            trial.map(|trial| Filled::of(records::of_trial(&trial, convention(asked.misere))));
        Ok((verdict.transpose()?, all))
    })
}
