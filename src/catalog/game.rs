//! A handle on one game.

use std::{
    any::Any,
    fmt,
    hash::{Hash, Hasher},
    path::{self, PathBuf},
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    Position, Value,
    analysts::{Analyst, Cycles, HeapTables, PartizanAnalyst, Pool, Searched, State},
    lookup::{self, Files},
    own_rules::inline_rules,
    remoteness::Lengths,
    rule_files::RuleFile,
};
use crate::{
    engine::{Convention, Ruleset},
    games::{Bare, Notation, Playable, Shape, Terrain, deletions::PrefixTable},
    partizan::{self, Pair},
    support::{Error, Limits, Result, text::visible},
};

/// A game: one of those that `grundy games` lists, or one of your own.
///
/// Clones share what has been computed, so keep one handle for many questions. Threads may ask at
/// the same time, and none waits for another.
///
/// ```
/// use grundy::{Game, Limits};
///
/// let kayles: Game = "Kayles".parse()?;
/// assert_eq!(kayles.position("5 7 12")?.value(&Limits::new())?.to_u64(), Some(2));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(Arc<Named>);

struct Named {
    name: Box<str>,
    origin: Origin,
    /// Of the files that give the rules, as found from the folder that was current then.
    absolute_paths: Vec<PathBuf>,
    analyst: Box<dyn Analyst>,
    /// In normal play, and in misère play. Behind `dyn`, their locks do not make lints doubt a position as a key.
    lengths: Box<dyn AsRef<[Pool<Lengths>]> + Send + Sync>,
}

/// What tells apart two games of one name.
#[derive(PartialEq, Eq)]
pub(super) enum Origin {
    BuiltIn,
    /// One, or two in a tartan.
    Files(Vec<RuleFile>),
    Caller {
        serial: u64,
    },
}

impl Origin {
    fn files(&self) -> &[RuleFile] {
        if let Self::Files(files) = self { files } else { &[] }
    }
}

impl Game {
    /// Makes your rules a game, with every verb. Its moves are its options, and it is equal only to
    /// its own clones, whatever its name.
    ///
    /// ```
    /// use grundy::{Game, Limits, Options, Result, Ruleset};
    ///
    /// struct Halves;
    ///
    /// impl Ruleset for Halves {
    ///     type Position = u32;
    ///
    ///     fn options(&self, &heap: &u32, options: &mut Options<u32>) -> Result<()> {
    ///         (1..=heap / 2).try_for_each(|taken| options.push(heap - taken))
    ///     }
    /// }
    ///
    /// let sum = Game::new("halves", Halves).position("20")? + "kayles 5".parse()?;
    /// assert_eq!(sum.value(&Limits::new())?.to_u64(), Some(10 ^ 4));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new<R>(name: &str, rules: R) -> Self
    where
        R: Ruleset<Position: Notation + Send + Sync> + Send + Sync + 'static,
    {
        Self::playable(name, Bare(rules))
    }

    /// The same for rules that have their own notation and name their moves.
    pub fn playable<R>(name: &str, rules: R) -> Self
    where
        R: Playable<Position: Send + Sync> + Send + Sync + 'static,
    {
        Self::own(name, Searched::new(rules))
    }

    /// Makes your [partizan rules](partizan::Ruleset) a game, as [`new`](Self::new) does for impartial ones.
    pub fn partizan<R>(name: &str, rules: R) -> Self
    where
        R: partizan::Ruleset<Position: Notation + Send + Sync> + Send + Sync + 'static,
    {
        Self::own(name, PartizanAnalyst::new(Bare(rules)))
    }

    /// A partizan game that has its own notation, named moves or a board. The moves of `left` are
    /// Left's, and those of `right` are Right's. Both must read, print and draw positions alike.
    pub fn partizan_playable<R>(name: &str, left: R, right: R) -> Self
    where
        R: Playable<Position: Send + Sync> + Send + Sync + 'static,
    {
        Self::own(name, PartizanAnalyst::new(Pair([left, right])))
    }

    /// As [`playable`](Self::playable), for rules whose play may return to a position.
    pub(crate) fn cyclic<R>(name: &str, rules: R) -> Self
    where
        R: Playable<Position: Ord + Send + Sync> + Send + Sync + 'static,
    {
        Self::own(name, Searched::with_theory(rules, super::analysts::Cyclic::new()))
    }

    fn own(name: &str, analyst: Box<dyn Analyst>) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        Self::with_origin(name, Origin::Caller { serial: SERIAL.fetch_add(1, Relaxed) }, analyst)
    }

    pub(super) fn built_in(name: &str, analyst: Box<dyn Analyst>) -> Self {
        Self::with_origin(name, Origin::BuiltIn, analyst)
    }

    pub(super) fn with_origin(name: &str, origin: Origin, analyst: Box<dyn Analyst>) -> Self {
        let files = origin.files().iter().filter(|file| file.path != "-");
        let absolute_paths = files.filter_map(|file| path::absolute(&file.path).ok()).collect();
        let lengths = [Convention::Normal, Convention::Misere]
            .map(|convention| Pool::new(move || Lengths::new(convention)));
        Self(Arc::new(Named {
            name: name.into(),
            origin,
            absolute_paths,
            analyst,
            lengths: Box::new(lengths),
        }))
    }

    /// Finds a game by its name, as [`FromStr`] does, but reads its file within limits. The name may be
    /// that of a [rule file](crate::manual::rule_files), or spell out the rules:
    ///
    /// ```
    /// use grundy::{Convention, Game, Limits};
    ///
    /// let limits = Limits::new();
    /// let wythoff = Game::open("rules:symmetric; a,b -> a-t,b; a,b -> a-t,b-t", &limits)?;
    /// let moves = wythoff.position("4,6")?.winning_moves(Convention::Normal, 10, &limits)?;
    /// assert_eq!(moves[0].name(), "take 1 from a and 1 from b");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, its file cannot be read, or a limit is reached.
    pub fn open(name: &str, limits: &Limits) -> Result<Self> {
        lookup::find(name, Files::Allowed, limits)
    }

    /// One of `known` by its exact name, or else a built-in game. It never opens a file, so the
    /// name may come from anyone.
    pub(crate) fn among(known: &[Self], name: &str, limits: &Limits) -> Result<Self> {
        match known.iter().find(|game| game.name() == name) {
            Some(game) => Ok(game.clone()),
            None => lookup::find(name, Files::Refused, limits),
        }
    }

    /// The canonical name. Unless the game is your own, it reads back as the same game.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The files that give the rules.
    pub(super) fn rule_files(&self) -> &[RuleFile] {
        self.0.origin.files()
    }

    /// The first of them. Only a tartan can have another.
    pub(crate) fn rule_file(&self) -> Option<&RuleFile> {
        self.rule_files().first()
    }

    /// That of its file. For two files, the CRC-32 of their checksums, each low byte first.
    pub(crate) fn checksum(&self) -> Option<u32> {
        let checksums = self.rule_files().iter().map(|file| file.checksum);
        checksums.reduce(|first, second| {
            crc32fast::hash([first, second].map(u32::to_le_bytes).as_flattened())
        })
    }

    /// Counts its files among the inputs, for work that was handed the game and did not open it.
    pub(crate) fn count_as_input(&self, limits: &Limits) -> Result<()> {
        self.0.absolute_paths.iter().try_for_each(|path| limits.will_read(path))
    }

    /// The rules in words.
    pub fn rules(&self) -> String {
        self.analyst().rules()
    }

    /// Reads a position, or a sum of positions parted by spaces or by ` + `.
    ///
    /// # Errors
    ///
    /// If the text is no position of this game.
    pub fn position(&self, text: &str) -> Result<Position> {
        self.read(text, &Limits::new())
    }

    /// The same as [`position`](Self::position), but within limits.
    ///
    /// # Errors
    ///
    /// If the text is no position of this game, or a limit is reached.
    pub fn read(&self, text: &str, limits: &Limits) -> Result<Position> {
        Position::read_in_one_game(self, text, limits)
    }

    /// The same for an argument of a command, which may name the file of a graph.
    pub(crate) fn read_argument(&self, text: &str, limits: &Limits) -> Result<Position> {
        match self.graph_path(text) {
            Some(path) => self.read(&self.position_in_file(path, limits)?, limits),
            None => self.read(text, limits),
        }
    }

    /// The value of a position in the type of the game's own rules.
    pub(crate) fn typed_value(
        &self,
        position: impl Any + Send + Sync,
        limits: &Limits,
    ) -> Result<Value> {
        self.impartial()?.value(&State::unprinted(position), limits)
    }

    /// Whether the name alone finds this game, with no file.
    pub(crate) fn is_built_in(&self) -> bool {
        self.0.origin == Origin::BuiltIn
    }

    /// Whether the user wrote its rules, even if only in its name.
    pub(crate) fn is_users(&self) -> bool {
        self.origin_entry().is_none() || self.has_tables() || inline_rules(self.name()).is_some()
    }

    /// Whether a rule file gives it, so that a family need not try each of its members.
    pub(crate) fn has_tables(&self) -> bool {
        self.heap_tables().is_some()
    }

    pub(super) fn heap_tables(&self) -> Option<&HeapTables> {
        self.analyst().heap_tables()
    }

    pub(crate) fn is_on_graphs(&self) -> bool {
        matches!(self.analyst().terrain(), Terrain::Graph)
    }

    /// Whether a range of numbers stands for every pair of them.
    pub(crate) fn has_pairs(&self) -> bool {
        self.analyst().shape() == Shape::TwoHeaps
    }

    pub(super) fn cycles(&self) -> Option<&dyn Cycles> {
        self.as_impartial()?.cycles()
    }

    pub(super) fn has_shown_cycles(&self) -> bool {
        self.cycles().is_some_and(|cycles| cycles.are_known())
            || self.as_partizan().is_some_and(|solver| solver.has_shown_cycles())
    }

    pub(super) fn lengths(&self, convention: Convention) -> &Pool<Lengths> {
        &(*self.0.lengths).as_ref()[convention as usize]
    }

    /// Whether a list of numbers may be a single position.
    pub(super) fn takes_lists(&self) -> bool {
        let is_searched = !self.is_misere_nim() && self.analyst().vertices().is_none();
        is_searched && !self.has_heaps()
    }

    /// Whether each position equals the Nim heap of its value in misère play too.
    pub(super) fn is_misere_nim(&self) -> bool {
        self.as_impartial().is_some_and(|solver| solver.misere_search().is_none())
    }

    /// The table from which a string's value follows digit by digit, for a game that has one.
    pub fn prefix_table(&self) -> Option<PrefixTable> {
        self.analyst().deletions().map(PrefixTable::new)
    }

    pub(crate) fn expect_prefix_table(&self) -> Result<PrefixTable> {
        let none =
            || Error::invalid(format!("only Digital Deletions has a prefix table, not {self}"));
        self.prefix_table().ok_or_else(none)
    }

    pub(super) fn analyst(&self) -> &dyn Analyst {
        &*self.0.analyst
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::open(name, &Limits::new())
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.0.origin == other.0.origin && self.name() == other.name()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&visible(self.name()))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.name()).finish()
    }
}
