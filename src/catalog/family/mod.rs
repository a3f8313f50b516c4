//! Families of positions. One family feeds every verb that asks about many positions.

mod boards;
mod formula;
mod frame;
mod games;
mod lattice;
mod member;
mod omissions;
mod pattern;
mod ranges;
mod rows;
mod shapes;
mod sides;
mod template;
mod usual;
mod variables;

use std::{fmt, ops::RangeInclusive, path::Path, sync::Arc};

use super::{Game, Position};
use crate::{
    games::deletions::Deletions,
    input::Source,
    support::{
        Error, Limits, Result,
        text::{abridged, counted},
    },
};
use pattern::Pattern;
use shapes::Shapes;

pub(crate) use boards::Batch;
pub(crate) use frame::Frame;
pub(crate) use games::GameMember;
pub use games::{Class, Cousin, GameFamily};
pub(crate) use lattice::Wanted;
pub(crate) use member::{Filter, Member, Visitor};
pub(crate) use ranges::{Lengths, check_not_empty, heaps_in_words};
pub(crate) use variables::COLUMNS;

/// A longer table would fill tens of terabytes.
const MAX_ROWS: u64 = 1_000_000_000_000;

/// Many positions of a game, in order: a range, a pattern, every vertex of a graph, or a file.
///
/// In a pattern any number may be a range, and the ranges are variables named `a`, `b`, `c` and so
/// on. A formula in braces uses the variables that come before it. The last variable changes
/// fastest.
///
/// [The manual](crate::manual::tables#families) has the notation of patterns.
///
/// ```
/// use grundy::{Game, Limits, analysis::Family};
///
/// let chomp: Game = "chomp".parse()?;
/// let limits = Limits::new();
/// let bars = Family::pattern(&chomp, "2..3x1..30", &[], &limits)?;
/// assert_eq!(bars.variables(), ["a", "b"]);
/// let nearly_square = Family::pattern(&chomp, "{n}x{n+1}", &["n=1..9"], &limits)?;
/// assert_eq!(nearly_square.variables(), ["n"]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Family {
    /// The first member's, where the game has variables too.
    game: Game,
    /// The game as a title names it.
    game_name: String,
    members: Members,
    /// Those that get a column.
    variables: Vec<String>,
    in_words: String,
    is_partizan: bool,
    /// Whether a member may have parts of other games.
    pub(super) may_mix_games: bool,
    /// [`visit_while`](Self::visit_while) applies it.
    filter: Option<Arc<dyn Filter>>,
}

#[derive(Clone)]
enum Members {
    Heaps(RangeInclusive<u64>),
    Strings(Deletions, Lengths),
    Vertices,
    Pattern(Pattern),
    Shapes(Shapes),
    File(Arc<Source>),
    Listed(Arc<[Position]>),
}

impl Family {
    fn new(game: &Game, members: Members, in_words: String) -> Self {
        Self {
            game: game.clone(),
            game_name: game.name().to_owned(),
            may_mix_games: matches!(members, Members::File(_) | Members::Listed(_)),
            members,
            variables: Vec::new(),
            in_words,
            is_partizan: game.is_partizan(),
            filter: None,
        }
    }

    /// A range of heaps, or for a game of two heaps every pair of them.
    ///
    /// # Errors
    ///
    /// If the game has no heaps, or the range is empty.
    pub fn range(game: &Game, heaps: RangeInclusive<u64>) -> Result<Self> {
        let in_words = heaps_in_words(&heaps);
        if !game.has_pairs() {
            game.check_heaps(&heaps)?;
            return Ok(Self::new(game, Members::Heaps(heaps), in_words));
        }
        count_range(&heaps)?;
        let pair = format!("{0}..{1},{0}..{1}", heaps.start(), heaps.end());
        let pattern = Pattern::read("", &pair, &[])?;
        let family =
            Self::new(game, Members::Pattern(pattern), format!("every pair of {in_words}"));
        if !game.has_tables() {
            family.count_rows()?;
        }
        Ok(family)
    }

    /// Every string of these lengths, leading zeros included.
    ///
    /// # Errors
    ///
    /// If the game is not played on strings, or the range is empty.
    pub fn strings(game: &Game, lengths: RangeInclusive<u64>) -> Result<Self> {
        Self::of_lengths(game, Lengths::new(lengths)?)
    }

    pub(crate) fn of_lengths(game: &Game, lengths: Lengths) -> Result<Self> {
        let no_strings = || Error::invalid(format!("{game} is not played on strings"));
        let rules = game.analyst().deletions().ok_or_else(no_strings)?;
        let in_words = lengths.to_string();
        Ok(Self::new(game, Members::Strings(rules, lengths), in_words))
    }

    /// Every vertex of a graph.
    ///
    /// # Errors
    ///
    /// If the game is no finite graph.
    pub fn all(game: &Game) -> Result<Self> {
        match game.analyst().vertices() {
            Some(_) => Ok(Self::new(game, Members::Vertices, "every vertex".to_owned())),
            None => Err(Error::invalid(format!("{game} has too many positions to take them all"))),
        }
    }

    /// The positions in a file: one on each line, or a table with a `position` column. The path `-`
    /// is standard input.
    ///
    /// # Errors
    ///
    /// If the file cannot be read. A bad position is found only when its turn comes.
    pub fn file(game: &Game, path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let source = Source::read(path.as_ref(), limits)?;
        let in_words = format!("the positions of {}", source.name);
        Ok(Self::new(game, Members::File(Arc::new(source)), in_words))
    }

    pub(crate) fn listed(game: &Game, positions: Vec<Position>) -> Self {
        let in_words = counted(positions.len() as u64, "position");
        let is_partizan = game.is_partizan() || positions.iter().any(Position::is_partizan);
        Self { is_partizan, ..Self::new(game, Members::Listed(positions.into()), in_words) }
    }

    /// The positions of a pattern such as `3x1..30` or `{n}x{n+1}`. Each of the `definitions` gives
    /// a variable its range, as `n=1..9` and `m=n+1..9` do. The pattern may also be `partitions:1..30`
    /// or `boards:3x5`.
    ///
    /// # Errors
    ///
    /// If the text makes no sense, and then the error points at the character; or if the family is
    /// empty, or could never be finished.
    pub fn pattern(
        game: &Game,
        pattern: &str,
        definitions: &[&str],
        limits: &Limits,
    ) -> Result<Self> {
        if let Some(shapes) = Shapes::read(pattern, game)? {
            if !definitions.is_empty() {
                return Err(Error::invalid("partitions and boards take no variables"));
            }
            within_reach(shapes.count())?;
            return Ok(Self::new(game, Members::Shapes(shapes), abridged(pattern.trim(), 80)));
        }
        let read = Pattern::read("", pattern, definitions)?;
        Self::of_pattern(game, read, pattern, definitions, limits)
    }

    /// The same for a game by its name, which may have variables too: `subtraction:1,{k}`.
    ///
    /// # Errors
    ///
    /// As for [`pattern`](Self::pattern) and [`Game::open`].
    pub fn open(game: &str, pattern: &str, definitions: &[&str], limits: &Limits) -> Result<Self> {
        if Shapes::is_named(pattern) {
            return Self::pattern(&Game::open(game, limits)?, pattern, definitions, limits);
        }
        let read = Pattern::read(game, pattern, definitions)?;
        let Some(name) = &read.game else {
            let game = Game::open(game, limits)?;
            return Self::of_pattern(&game, read, pattern, definitions, limits);
        };
        let first_name =
            name.fill(read.variables.odometer().next(limits)?.ok_or_else(no_members)?)?;
        let first = Game::open(&first_name, limits)?;
        let family = Self::of_pattern(&first, read, pattern, definitions, limits)?;
        Ok(Self { game_name: game.to_owned(), ..family })
    }

    fn of_pattern(
        game: &Game,
        pattern: Pattern,
        text: &str,
        definitions: &[&str],
        limits: &Limits,
    ) -> Result<Self> {
        let variables = pattern.variables.names().to_vec();
        if let Some(heaps) = pattern.as_heaps().filter(|_| game.has_heaps()) {
            return Ok(Self { variables, ..Self::range(game, heaps)? });
        }
        if !game.has_tables() {
            within_reach(pattern.variables.count()? as u64)?;
        }
        pattern.variables.odometer().next(limits)?.ok_or_else(no_members)?;
        pattern.check_reach(game, limits)?;
        let in_words = match definitions {
            [] => text.trim().to_owned(),
            _ => format!("{} for {}", text.trim(), definitions.join(", ")),
        };
        let may_mix_games = text.contains(" + ");
        Ok(Self {
            variables,
            may_mix_games,
            is_partizan: game.is_partizan()
                || may_mix_games && pattern.is_partizan(game, limits)?,
            ..Self::new(game, Members::Pattern(pattern), abridged(&in_words, 80))
        })
    }

    /// The names of its variables.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Whether its positions are [partizan](crate::Position::is_partizan).
    pub fn is_partizan(&self) -> bool {
        self.is_partizan
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The name of its game, with any variables in it.
    pub(crate) fn game_name(&self) -> &str {
        &self.game_name
    }

    /// Its game as the title of a plot has it.
    pub(crate) fn caption(&self) -> String {
        let has_one_game = self.game_name == self.game.name();
        if has_one_game { self.game.caption() } else { abridged(&self.game_name, 40) }
    }

    /// The members that a filter keeps, which is described by `condition`.
    pub(crate) fn with_filter(&self, filter: Arc<dyn Filter>, condition: &str) -> Self {
        let in_words = format!("{self} where {}", abridged(condition.trim(), 80));
        Self { filter: Some(filter), in_words, ..self.clone() }
    }

    /// Whether it leaves some members out. A shortcut that does not [`visit`](Self::visit) them is only
    /// for a family that does not.
    pub(crate) fn is_filtered(&self) -> bool {
        self.filter.is_some()
    }

    /// What it consists of, unless it [is filtered](Self::is_filtered).
    fn all_members(&self) -> Option<&Members> {
        (!self.is_filtered()).then_some(&self.members)
    }

    /// Whether its one coordinate is a heap. That may pass 2^63, which no other variable does.
    pub(crate) fn is_of_heaps(&self) -> bool {
        matches!(self.members, Members::Heaps(_))
    }

    pub(crate) fn is_of_strings(&self) -> bool {
        matches!(self.members, Members::Strings(..))
    }

    /// The heaps, if it is a whole range of them.
    pub(crate) fn heaps(&self) -> Option<RangeInclusive<u64>> {
        if let Members::Heaps(heaps) = self.all_members()? { Some(heaps.clone()) } else { None }
    }

    /// The same, if the value of each is an integer: not a partizan value, nor an infinite one.
    pub(crate) fn finite_heaps(&self, limits: &Limits) -> Result<Option<RangeInclusive<u64>>> {
        let mut are_finite = !self.is_partizan;
        let may_cycle = self.heaps().is_some() && self.game.cycles().is_some();
        if may_cycle && self.lattice().map_or(Ok(None), |lattice| lattice.tally(limits))?.is_none()
        {
            self.visit(limits, |member| {
                are_finite &= !member.value(limits)?.is_loopy();
                Ok(())
            })?;
        }
        Ok(self.heaps().filter(|_| are_finite))
    }

    /// What a formula calls each of a [`Member`]'s coordinates.
    pub(crate) fn coordinate_names(&self) -> Vec<&str> {
        match &self.members {
            Members::Pattern(pattern) => {
                pattern.variables.names().iter().map(String::as_str).collect()
            }
            Members::Heaps(_) => vec![self.variables.first().map_or("a", String::as_str)],
            Members::Shapes(shapes) => shapes.coordinate_names(),
            _ => Vec::new(),
        }
    }

    /// The rules and the lengths, if it is all the strings of some lengths.
    pub(crate) fn lengths(&self) -> Option<(Deletions, &Lengths)> {
        let Members::Strings(rules, lengths) = self.all_members()? else { return None };
        Some((*rules, lengths))
    }

    /// What each of a [`Member`]'s coordinates means, as an axis says it.
    pub(crate) fn axes(&self) -> Vec<&str> {
        // Only the pairs of a range are a pattern whose variables get no columns.
        match self.members {
            Members::Pattern(_)
                if self.variables.is_empty() && self.coordinate_names().len() == 2 =>
            {
                vec!["first heap", "second heap"]
            }
            Members::Heaps(_) if self.variables.is_empty() => vec!["heap"],
            _ => self.variables.iter().map(String::as_str).collect(),
        }
    }

    /// About how many members it has before any filter, if that is known. Fails if they could never all be listed.
    pub(crate) fn count_rows(&self) -> Result<Option<u64>> {
        let rows = match &self.members {
            Members::Heaps(heaps) => count_range(heaps)?,
            Members::Strings(rules, lengths) => {
                // No more than 64 lengths are needed to pass every bound.
                let strings =
                    |length: u64| u64::from(rules.base()).saturating_pow(length.min(64) as u32);
                lengths.iter().take(64).map(strings).fold(0, u64::saturating_add)
            }
            Members::Pattern(pattern) => pattern.variables.count()? as u64,
            Members::Shapes(shapes) => shapes.count(),
            Members::Listed(positions) => positions.len() as u64,
            Members::Vertices | Members::File(_) => return Ok(None),
        };
        within_reach(rows).map(Some)
    }
}

/// The positions in words: `heaps 0 to 100`, `3x1..30`.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.in_words)
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Family({}, {self})", self.game_name)
    }
}

/// The number of rows for a range of numbers, if a table of them could ever finish.
pub(crate) fn count_range(range: &RangeInclusive<u64>) -> Result<u64> {
    check_not_empty(range)?;
    within_reach((range.end() - range.start()).saturating_add(1))
}

fn within_reach(rows: u64) -> Result<u64> {
    if rows > MAX_ROWS {
        return Err(Error::invalid("that would take more than 10^12 rows, and could never finish"));
    }
    Ok(rows)
}

fn no_members() -> Error {
    Error::invalid("the ranges leave the family with no member")
}
