//! A sum of positions of any games.

use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
    ops::Add,
    path::Path,
    str::FromStr,
};

use super::{
    Game, Value,
    analysts::State,
    graph_files::GraphName,
    words::{self, Word},
};
use crate::support::{
    Error, Limits, Result,
    text::{abridged, joined},
};

/// A position of a [`Game`], or a sum of positions of one game or several.
///
/// It reads and prints as the command line has it: `deletions 314159 + kayles 5 7`. The operator
/// `+` makes the sum of two.
///
/// [The manual](crate::manual::command_line#games-and-positions) has the notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Every game that was named, even if nothing is left of it.
    games: Vec<Game>,
    pub(super) parts: Vec<Part>,
}

/// One term of a sum. Two are equal if they are written alike.
#[derive(Clone)]
pub(crate) struct Part {
    pub game: Game,
    pub(super) state: State,
}

/// Finds the game that a name stands for.
pub(crate) type Opener<'a> = &'a mut dyn FnMut(&str) -> Result<Game>;

impl Position {
    /// Reads a position or a sum, as [`FromStr`] does, but within limits.
    ///
    /// # Errors
    ///
    /// If the text is no position, a game's file cannot be read, or a limit is reached.
    pub fn read(line: &str, limits: &Limits) -> Result<Self> {
        Self::read_with(line, &mut |name| Game::open(name, limits), limits)
    }

    pub(super) fn empty(game: &Game) -> Self {
        Self { games: vec![game.clone()], parts: Vec::new() }
    }

    pub(super) fn of(game: &Game, state: State) -> Self {
        Self { games: vec![game.clone()], parts: Vec::from_iter(Part::new(game, state)) }
    }

    /// Each part is the index of its game, and its text. There must be a game.
    pub(crate) fn of_texts(
        games: &[Game],
        parts: &[(usize, String)],
        limits: &Limits,
    ) -> Result<Self> {
        let mut position = Self { games: games.to_vec(), parts: Vec::new() };
        for (game, text) in parts {
            position.push(&games[*game], text, limits)?;
        }
        Ok(position)
    }

    pub(super) fn push(&mut self, game: &Game, typed: &str, limits: &Limits) -> Result<()> {
        if !typed.is_empty() {
            let state = game.analyst().read(typed, limits).map_err(|error| error.at(game))?;
            self.parts.extend(Part::new(game, state));
        }
        Ok(())
    }

    /// Adds the positions of one game that some words make. Mostly each word is one, but people also
    /// part the numbers of a single position by spaces.
    pub(super) fn push_words(
        &mut self,
        game: &Game,
        mut words: Vec<Cow<'_, str>>,
        limits: &Limits,
    ) -> Result<()> {
        if words.len() > 1 && game.analyst().vertices().is_none() {
            words = words::join_at_commas(words);
        }
        let is_number = |word: &Cow<'_, str>| {
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
        };
        let may_be_list = words.len() > 1 && game.takes_lists() && words.iter().all(is_number);
        if may_be_list && game.has_pairs() && words.len() == 2 {
            return self.push(game, &words.join(","), limits);
        }
        words.iter().try_for_each(|word| self.push(game, word, limits))?;
        if may_be_list && game.analyst().read(&words.join(","), limits).is_ok() {
            let [sum, list] = [" ", ","].map(|between| abridged(&words.join(between), 60));
            limits.note(format_args!(
                "{game} {sum} is a sum of {} games; {list} is one position",
                words.len()
            ));
        }
        Ok(())
    }

    /// Reads the arguments of a command. One with spaces is split, unless it names a file or a vertex.
    pub(crate) fn from_arguments(first: &str, rest: &[String], limits: &Limits) -> Result<Self> {
        let arguments = [first].into_iter().chain(rest.iter().map(String::as_str));
        let words = arguments.map(Word::Argument).collect();
        Self::from_words(None, words, &mut |name| Game::open(name, limits), limits)
    }

    pub(crate) fn read_with(line: &str, open: Opener<'_>, limits: &Limits) -> Result<Self> {
        Self::from_words(None, words::split(line)?, open, limits)
    }

    /// Reads words that start with the name of a game, or with positions of `game`.
    pub(super) fn from_words(
        mut game: Option<Game>,
        mut words: Vec<Word<'_>>,
        open: Opener<'_>,
        limits: &Limits,
    ) -> Result<Self> {
        let no_game = || Error::invalid("a game is missing: write a sum as `kayles 5 7 + nim 3`");
        let mut position = Self { games: Vec::from_iter(game.clone()), parts: Vec::new() };
        let mut texts = Vec::new();
        words.reverse();
        while let Some(mut word) = words.pop() {
            // Only an argument of the command opens a file: other text may come from anyone.
            if let (Word::Argument(text), Some(game)) = (&word, &game)
                && let Some(path) = game.graph_path(text)
            {
                word = Word::Text(game.position_in_file(path, limits)?.into());
            }
            match (word, &game) {
                (Word::Argument(text), None) if names_a_file(text) => {
                    words.push(Word::Text(text.into()))
                }
                (Word::Argument(text), Some(game)) if game.analyst().is_name(text) => {
                    texts.push(text.into())
                }
                (Word::Argument(text), _) => words.extend(words::split(text)?.into_iter().rev()),
                (Word::Plus, _) => {
                    position.push_words(
                        &game.take().ok_or_else(no_game)?,
                        std::mem::take(&mut texts),
                        limits,
                    )?;
                }
                (Word::Text(text), Some(_)) => texts.push(text),
                (Word::Text(name), None) => game = Some(position.include(open(&name)?)),
            }
        }
        position.push_words(&game.ok_or_else(no_game)?, texts, limits).map(|()| position)
    }

    /// The handle that this sum has on a game, so that all its parts share their tables.
    fn include(&mut self, game: Game) -> Game {
        if let Some(known) = self.games.iter().find(|known| **known == game) {
            return known.clone();
        }
        self.games.push(game.clone());
        game
    }

    /// Reads the [`text`](Self::text) of another position of the same games. It opens no file.
    pub(crate) fn read_in_same_games(&self, text: &str, limits: &Limits) -> Result<Self> {
        if self.games.len() == 1 || text.trim().is_empty() {
            return self.games[0].read(text, limits);
        }
        Self::read_with(text, &mut |name| Game::among(&self.games, name, limits), limits)
    }

    /// Reads what someone has typed as a position of `game`. After a `+` may come another game, or
    /// just another position: `3 + 4 + kayles 5`. A name with spaces needs no quotes.
    pub(crate) fn read_in_game(
        game: &Game,
        text: &str,
        open: Opener<'_>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut position = Self::empty(game);
        let mut game = game.clone();
        let words = match game.analyst().is_name(text.trim()) {
            true => vec![Word::Text(text.trim().into())],
            false => words::split(text)?,
        };
        for (index, term) in words.split(|word| matches!(word, Word::Plus)).enumerate() {
            let mut texts: Vec<Cow<'_, str>> =
                term.iter().filter_map(Word::text).map(Cow::from).collect();
            let is_name =
                |game: &Game, texts: &[Cow<'_, str>]| game.analyst().is_name(&texts.join(" "));
            if index > 0
                && texts.len() > 1
                && !is_name(&game, &texts)
                && texts[0].parse::<u64>().is_err()
            {
                match open(&texts[0]) {
                    Ok(named) => {
                        game = position.include(named);
                        texts.remove(0);
                    }
                    Err(error) if game.read(&texts.join(" "), limits).is_err() => {
                        return Err(error);
                    }
                    Err(_) => {}
                }
            }
            match texts[..] {
                [] => return Err(Error::invalid("a position is missing")),
                _ if is_name(&game, &texts) => position.push(&game, &texts.join(" "), limits)?,
                _ => position.push_words(&game, texts, limits)?,
            }
        }
        Ok(position)
    }

    /// The name of its first game, and the text that [`read_in_game`](Self::read_in_game) reads.
    pub(crate) fn game_and_rest(&self) -> (String, String) {
        let name = self.parts.first().map_or(&self.games[0], |part| &part.game).name();
        let rest = self.to_string().split_off(words::protect(name).len());
        (name.to_owned(), rest.trim_start().to_owned())
    }

    pub(super) fn with_part_replaced(&self, index: usize, states: Vec<State>) -> Self {
        let game = &self.parts[index].game;
        let before = self.parts[..index].iter().cloned();
        let replacement = states.into_iter().filter_map(|state| Part::new(game, state));
        let parts = before.chain(replacement).chain(self.parts[index + 1..].iter().cloned());
        Self { games: self.games.clone(), parts: parts.collect() }
    }

    /// The games named in it, each once.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The game's name, or the names in a mixed sum joined by ` + `.
    pub(crate) fn game_names(&self) -> String {
        joined(&self.games, " + ")
    }

    /// Each term of the sum: its game and its canonical text.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&Game, &str)> {
        self.parts.iter().map(|part| (&part.game, part.text()))
    }

    /// The positions parted by spaces, with the games named only in a mixed sum.
    pub fn text(&self) -> Cow<'_, str> {
        match (&self.parts[..], self.games.len()) {
            ([], _) => "".into(),
            ([part], 1) => words::protect(part.text()),
            (parts, 1) => joined(parts.iter().map(|part| words::protect(part.text())), " ").into(),
            _ => self.to_string().into(),
        }
    }

    /// The normal-play Grundy value.
    ///
    /// # Errors
    ///
    /// If a part is [partizan](Self::is_partizan), the rules fail, or a limit is reached; or at a
    /// cycle, in a game that has no draws.
    pub fn value(&self, limits: &Limits) -> Result<Value> {
        Ok(self.part_values(limits)?.iter().sum())
    }

    pub(crate) fn part_values(&self, limits: &Limits) -> Result<Vec<Value>> {
        self.parts.iter().map(|part| part.value(limits)).collect()
    }
}

pub(super) fn names_a_file(name: &str) -> bool {
    Path::new(GraphName::read(name).map_or(name, |graph| graph.path)).is_file()
}

impl Part {
    /// `None` for nothing at all.
    pub(super) fn new(game: &Game, state: State) -> Option<Self> {
        (!state.text.is_empty()).then(|| Self { game: game.clone(), state })
    }

    pub fn text(&self) -> &str {
        &self.state.text
    }

    pub fn alone(&self) -> Position {
        Position::of(&self.game, self.state.clone())
    }

    pub fn value(&self, limits: &Limits) -> Result<Value> {
        self.game.analyst().value(&self.state, limits)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.text() == other.text()
    }
}

impl Eq for Part {}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.game, self.text()).hash(state);
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.game, self.text())
    }
}

impl Add for Position {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        other.games.into_iter().for_each(|game| drop(self.include(game)));
        self.parts.extend(other.parts);
        self
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::read(line, &Limits::new())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.parts.is_empty() {
            return f.write_str(&words::protect(self.games[0].name()));
        }
        let terms = self.parts.chunk_by(|a, b| a.game == b.game).map(|term| {
            let words = [term[0].game.name()].into_iter().chain(term.iter().map(Part::text));
            joined(words.map(words::protect), " ")
        });
        f.write_str(&joined(terms, " + "))
    }
}
