//! A handle on a position, and the questions about one.

use std::path::PathBuf;

use grundy::{
    __bindings as library, Error, Limits, Move, Result,
    analysis::{self, Checkpoint, Question, Verdict},
};
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::{
    call::Call,
    convert::{self, Object, convention},
    game::{Game, may_name_file},
    numbers::Partizan,
    plots::{Chart, Style},
};

#[pyclass(frozen, from_py_object, module = "_grundy.core")]
#[derive(Clone)]
pub struct Position(pub grundy::Position);

/// The description of a move, its name, its part, its player and its result.
pub type MoveFields = (String, String, usize, Option<String>, Option<Position>);

pub fn move_fields(each: &Move) -> MoveFields {
    let player = each.player().map(|side| side.to_string());
    let result = each.result().cloned().map(Position);
    (each.to_string(), each.name().to_owned(), each.part(), player, result)
}

#[pymethods]
impl Position {
    #[staticmethod]
    fn read(py: Python<'_>, text: String, call: &Call) -> PyResult<Self> {
        let names_file = may_name_file(&text);
        let read = move |limits: &Limits| grundy::Position::read(&text, limits).map(Self);
        if names_file { call.run_apart(py, read) } else { call.run_brief(py, &[], read) }
    }

    /// The inverse of `games` and `parts`.
    #[staticmethod]
    fn of_parts(
        py: Python<'_>,
        games: Vec<Game>,
        parts: Vec<(usize, String)>,
        call: &Call,
    ) -> PyResult<Self> {
        let games: Vec<_> = games.into_iter().map(|each| each.game).collect();
        call.run_brief(py, &games.clone(), move |limits| library::sum_of(&games, &parts, limits))
            .map(Self)
    }

    fn games(&self) -> Vec<Game> {
        self.0.games().iter().cloned().map(Game::from).collect()
    }

    /// Each with the index of its game.
    fn parts(&self) -> Vec<(Option<usize>, &str)> {
        let index = |game| self.0.games().iter().position(|known| known == game);
        self.0.parts().map(|(game, text)| (index(game), text)).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn text(&self) -> String {
        self.0.text().into_owned()
    }

    fn is_partizan(&self) -> bool {
        self.0.is_partizan()
    }

    fn plus(&self, other: &Self) -> Self {
        Self(self.0.clone() + other.0.clone())
    }

    fn boards(&self, py: Python<'_>, call: &Call) -> PyResult<Vec<(String, Option<String>)>> {
        self.ask(py, call, |position, _| Ok(library::boards(position)))
    }

    fn board(&self, py: Python<'_>, style: Style, call: &Call) -> PyResult<Chart> {
        self.ask(py, call, move |position, limits| {
            style.apply(grundy::plot::board(position, limits)?)
        })
    }

    fn value<'py>(
        &self,
        py: Python<'py>,
        checkpoint: Option<PathBuf>,
        call: &Call,
    ) -> PyResult<Object<'py>> {
        // A verdict would also work out the temperature and the mean.
        if checkpoint.is_none() && self.0.is_partizan() {
            return self.partizan_value(py, call)?.into_bound_py_any(py);
        }
        let value = self.verdict(py, Question::new(), checkpoint, call)?.value;
        value.map(|value| convert::any_value(py, &value)).transpose()?.into_bound_py_any(py)
    }

    fn partizan_value(&self, py: Python<'_>, call: &Call) -> PyResult<Partizan> {
        self.ask(py, call, grundy::Position::loopy_value).map(Partizan)
    }

    fn outcome(
        &self,
        py: Python<'_>,
        misere: bool,
        checkpoint: Option<PathBuf>,
        call: &Call,
    ) -> PyResult<String> {
        let question = Question::new().convention(convention(misere)).outcome_only();
        Ok(self.verdict(py, question, checkpoint, call)?.outcome.to_string())
    }

    /// `None` for a draw.
    fn remoteness(&self, py: Python<'_>, misere: bool, call: &Call) -> PyResult<Option<u32>> {
        let found = self.ask(py, call, move |position, limits| {
            position.remoteness(convention(misere), limits)
        })?;
        Ok(if let grundy::Remoteness::Moves(moves) = found { Some(moves) } else { None })
    }

    /// Also whether there are more.
    fn winning_moves(
        &self,
        py: Python<'_>,
        misere: bool,
        most: usize,
        call: &Call,
    ) -> PyResult<(Vec<MoveFields>, bool)> {
        let question =
            Question::new().convention(convention(misere)).outcome_only().winning_moves(most);
        let verdict = self.verdict(py, question, None, call)?;
        Ok((verdict.winning_moves.iter().map(move_fields).collect(), verdict.moves_truncated))
    }

    /// Also whether there are more.
    fn moves(&self, py: Python<'_>, most: usize, call: &Call) -> PyResult<(Vec<MoveFields>, bool)> {
        let moves = self.ask(py, call, move |position, limits| {
            position.moves(most.saturating_add(1), limits)
        })?;
        Ok((moves.iter().take(most).map(move_fields).collect(), moves.len() > most))
    }

    fn explain(&self, py: Python<'_>, misere: bool, call: &Call) -> PyResult<Option<Vec<String>>> {
        const MOST_MOVES: usize = 20;
        let question =
            Question::new().convention(convention(misere)).winning_moves(MOST_MOVES).explanation();
        Ok(self.verdict(py, question, None, call)?.explanation)
    }

    /// The genus, the class, the canonical form, and whether that is abbreviated.
    fn genus(&self, py: Python<'_>, call: &Call) -> PyResult<(String, String, String, bool)> {
        let genus = self.ask(py, call, grundy::Position::genus)?;
        let canonical = genus.canonical().to_owned();
        Ok((genus.to_string(), genus.class().to_string(), canonical, genus.is_abbreviated()))
    }
}

impl Position {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        call: &Call,
        question: impl Fn(&grundy::Position, &Limits) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let position = self.0.clone();
        call.run_brief(py, self.0.games(), move |limits| question(&position, limits))
    }

    fn verdict(
        &self,
        py: Python<'_>,
        question: Question,
        checkpoint_path: Option<PathBuf>,
        call: &Call,
    ) -> PyResult<Verdict> {
        let Some(path) = checkpoint_path else {
            return self.ask(py, call, move |position, limits| {
                analysis::value(position, &question, limits)
            });
        };
        let position = self.0.clone();
        call.run(py, self.0.games(), move |limits| {
            checkpoint(path, position.games())?.value(&position, &question, limits)
        })
    }
}

/// Nothing could tell whether the functions of a Python game have changed since the file was saved.
pub fn checkpoint(path: PathBuf, games: &[grundy::Game]) -> Result<Checkpoint> {
    let is_named = |game| library::is_built_in(game) || library::checksum(game).is_some();
    let refusal = if games.iter().any(grundy::Game::is_partizan) {
        "partizan games have no checkpoints"
    } else if !games.iter().all(is_named) {
        "a game whose rules are in Python has no checkpoints"
    } else {
        return Ok(Checkpoint::new(path));
    };
    Err(Error::Invalid(refusal.to_owned()))
}
