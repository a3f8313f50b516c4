//! A game of patterns as people type and play it, impartial or partizan. A move is known by the board that it leaves.

use super::{Patterns, grid::Grid, notation::changed_places, symmetry::Symmetry};
use crate::{
    diagram::{Diagram, square},
    engine::Options,
    games::{
        Moves, Playable, Terrain,
        partizan::{Clobber, PartizanGame},
        rectangle, spaced,
    },
    partizan::Side,
    rules::{Text, read_board},
    support::{Limits, Result, text::joined},
};

pub(crate) struct PartizanPatterns {
    patterns: Patterns,
    /// Whether it reads the other spellings of Clobber's stones too.
    reads_as_clobber: bool,
}

impl Patterns {
    /// By the squares that they change, row by row.
    fn results(&self, grid: Grid, side: Side, limits: &Limits) -> Result<Vec<Grid>> {
        let mut options = Options::new(limits);
        self.push_options(grid, side, &mut options)?;
        let keyed = options
            .iter()
            .flatten()
            .map(|&to| (Vec::from_iter(changed_places(grid, to)), self.written(to), to));
        let mut keyed = Vec::from_iter(keyed);
        keyed.sort_unstable();
        keyed.dedup();
        Ok(keyed.into_iter().map(|(.., to)| to).collect())
    }
}

impl Playable for Patterns {
    type Move = Grid;

    fn rules(&self) -> String {
        self.in_words.clone()
    }

    fn parse(&self, text: &str, _: &Limits) -> Result<Grid> {
        self.read(text)
    }

    fn print(&self, &grid: &Grid, _: &Limits) -> Result<String> {
        Ok(self.written(grid))
    }

    fn shorthand(&self, text: &str) -> Option<String> {
        rectangle(text)
    }

    fn as_one(&self, words: &[&str]) -> Option<String> {
        spaced::board(words)
    }

    fn moves(&self, &grid: &Grid, moves: &mut Moves<Grid>) -> Result<()> {
        self.results(grid, Side::Left, moves.limits())?
            .into_iter()
            .try_for_each(|to| moves.push(to))
    }

    fn apply(&self, _: &Grid, &to: &Grid) -> Vec<Grid> {
        vec![to]
    }

    fn describe(&self, &from: &Grid, &to: &Grid) -> String {
        self.name_of_move(from, to)
    }

    fn diagram(&self, _: &Grid, &grid: &Grid) -> Option<Diagram> {
        self.drawn(grid)
    }

    fn picks(&self, _: &Grid, &from: &Grid, &to: &Grid) -> Vec<String> {
        self.picked(from, to).into_iter().map(|(row, column)| square(row, column)).collect()
    }

    fn terrain(&self) -> Terrain {
        let mut symbols = self.symbols.clone();
        symbols.sort_unstable();
        Terrain::Board {
            symbols: String::from_iter(symbols),
            likeness: Symmetry::likeness(&self.symmetries),
        }
    }
}

impl PartizanPatterns {
    pub fn new(patterns: Patterns) -> Self {
        Self { patterns, reads_as_clobber: false }
    }

    /// Konane: a stone jumps one or more of the opponent's in a straight line, each into the empty square behind it.
    pub fn konane() -> Self {
        let jumps = |(side, own, other)| {
            (1..=super::MOST_SQUARES as usize / 2).map(move |jumps| {
                format!(
                    "{side}: {own}{} -> {}{own}",
                    format!("{other}.").repeat(jumps),
                    "..".repeat(jumps)
                )
            })
        };
        let moves =
            joined([("left", 'L', 'R'), ("right", 'R', 'L')].into_iter().flat_map(jumps), "\n");
        let text = format!(
            "# Jump a neighbouring stone of the opponent into the empty square behind it, and take that stone. \
             You may jump on in the same line. Left is blue, and Right red.\nstart LR\nsymmetric\n{moves}"
        );
        let file = read_board(&Text::File { name: "Konane", text: &text }, "", &Limits::new());
        let patterns = file.ok().flatten().and_then(|file| Patterns::new(file).ok());
        Self { patterns: patterns.expect("the rules are well formed"), reads_as_clobber: true }
    }
}

impl PartizanGame for PartizanPatterns {
    type Position = Grid;
    type Move = Grid;
    type Rules = Patterns;

    fn rules(&self) -> String {
        self.patterns.rules()
    }

    fn parse(&self, text: &str, limits: &Limits) -> Result<Grid> {
        if self.reads_as_clobber && rectangle(text).is_none() {
            return self.patterns.read(&Clobber.print(&Clobber.parse(text, limits)?, limits)?);
        }
        self.patterns.read(text)
    }

    fn print(&self, grid: &Grid, limits: &Limits) -> Result<String> {
        self.patterns.print(grid, limits)
    }

    fn shorthand(&self, text: &str) -> Option<String> {
        self.patterns.shorthand(text)
    }

    fn as_one(&self, words: &[&str]) -> Option<String> {
        self.patterns.as_one(words)
    }

    fn moves(&self, &grid: &Grid, side: Side, most: usize, limits: &Limits) -> Result<Vec<Grid>> {
        let mut results = self.patterns.results(grid, side, limits)?;
        results.truncate(most);
        Ok(results)
    }

    fn apply(&self, _: &Grid, &to: &Grid) -> Vec<Grid> {
        vec![to]
    }

    fn describe(&self, from: &Grid, to: &Grid) -> String {
        self.patterns.describe(from, to)
    }

    fn ruleset(&self) -> &Patterns {
        &self.patterns
    }

    fn searched(&self, &grid: &Grid) -> Grid {
        grid
    }

    fn store(&self, &grid: &Grid, _: &Limits) -> Option<String> {
        Some(self.patterns.written(grid))
    }

    fn restore(&self, text: &str, _: &Limits) -> Result<Grid> {
        self.patterns.read(text)
    }

    fn diagram(&self, start: &Grid, grid: &Grid) -> Option<Diagram> {
        self.patterns.diagram(start, grid)
    }

    fn picks(&self, start: &Grid, from: &Grid, to: &Grid) -> Vec<String> {
        self.patterns.picks(start, from, to)
    }

    fn terrain(&self) -> Terrain {
        self.patterns.terrain()
    }
}
