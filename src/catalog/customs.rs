//! How each kind of game is usually set up, shown and spoken of in a match.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::{Game, Position, Value};
use crate::{
    engine::Convention,
    games::{Shape, deletions::symbol_of},
    support::{Error, Limits, Result},
};

pub(crate) const MAX_DIGITS: usize = 200;
const DEFAULT_DIGITS: usize = 8;

/// What a beginner can see through: this many digits, or in other games this many moves a player.
const FEW_DIGITS: usize = 4;
const FEW_MOVES: usize = 10;

const FROM_THE_LIST: &str = "Type `moves`, then choose one, such as `#1`.";

/// How a game's positions are drawn and its moves chosen.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layout {
    Digits,
    Heap,
    List,
}

impl Game {
    pub(crate) fn layout(&self) -> Layout {
        match self.analyst().shape() {
            _ if self.has_lengths() => Layout::Digits,
            Shape::Heap => Layout::Heap,
            _ => Layout::List,
        }
    }

    /// Whether its positions are strings, which come in lengths.
    pub(crate) fn has_lengths(&self) -> bool {
        self.analyst().deletions().is_some()
    }

    /// Whether [`draw_start`](Self::draw_start) gives another start for another seed.
    pub(crate) fn has_random_starts(&self) -> bool {
        self.has_lengths() || self.starts_with_heaps()
    }

    fn starts_with_heaps(&self) -> bool {
        self.has_heaps() && self.usual_reach().is_none()
    }

    /// For a built-in game whose numbers are no heaps: the last that a period is usually sought to,
    /// in normal and in misère play. Each one more takes far longer.
    pub(crate) fn usual_reach(&self) -> Option<(u64, u64)> {
        match self.entry().filter(|_| self.analyst().shape() == Shape::Numbered)?.name {
            "sprouts" => Some((11, 6)),
            "mogul" => Some((200, 12)),
            _ => Some((1000, 12)),
        }
    }

    /// A start drawn from the seed: a string of so many digits, or three small heaps. Other games
    /// start from their example in the catalog.
    pub(crate) fn draw_start(
        &self,
        digits: Option<usize>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Position> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        if let Some(rules) = self.analyst().deletions() {
            let length = digits.unwrap_or(DEFAULT_DIGITS);
            if !(1..=MAX_DIGITS).contains(&length) {
                return Err(Error::invalid(format!(
                    "a match has 1 to {MAX_DIGITS} digits, not {length}"
                )));
            }
            // A leading 0 would let the first move end the match.
            let mut digit = |index| rng.random_range(u8::from(index == 0)..rules.base() as u8);
            let text: String = (0..length).map(|index| symbol_of(digit(index))).collect();
            return self.read(&text, limits);
        }
        if digits.is_some() {
            return Err(Error::invalid(format!("{self} is not played on digits")));
        }
        if self.starts_with_heaps() {
            let [small, middle, large] = [3..7u8, 6..11, 9..15]
                .map(|sizes| self.heap(rng.random_range(sizes).into(), limits));
            return Ok(small? + middle? + large?);
        }
        match self.kind().and_then(|entry| entry.example.split_once(' ')) {
            Some((_, example)) => self.read(example, limits),
            None => Err(Error::invalid(format!("{self} needs a position to start from"))),
        }
    }

    /// The first `most` positions of a game whose positions are all named.
    pub(crate) fn position_names(&self, most: u32) -> Vec<String> {
        let Some(vertices) = self.analyst().vertices() else { return Vec::new() };
        (0..vertices.count().min(most))
            .map(|vertex| vertices.vertex(vertex).text.to_string())
            .collect()
    }

    pub(crate) fn how_to_move(&self) -> &'static str {
        match self.layout() {
            Layout::Digits => "Type `3 1` to lower digit 3 to 1, or `erase 3` if it is a 0.",
            Layout::Heap => "Type `take 2 from 7`, or `7 -> 2 3` to name the heaps left.",
            Layout::List => match self.kind().map_or("", |entry| entry.name) {
                "wythoff" => {
                    "Type `take 2 first`, `take 2 second` or `take 2 both`, or the new heaps: `to 3,5`."
                }
                "cram" | "domineering" => {
                    "Type the row and the column of two squares, such as `cover 1 1 1 2`."
                }
                "chomp" => "Type the row and the column of a square, such as `bite 2 3`.",
                "node-kayles" => "Type a vertex, such as `take 4`.",
                "hackenbush" | "red-blue-hackenbush" => {
                    "Type the ends of an edge, such as `cut 1 2`."
                }
                "silver-dollar" => "Type where a coin is and where it goes, such as `slide 5 3`.",
                "toads-and-frogs" => {
                    "Type where an animal is and where it goes, such as `move 2 3`."
                }
                "clobber" => {
                    "Type the row and the column of your stone and of the other, such as `move 1 1 1 2`."
                }
                "col" | "snort" => "Type a vertex, such as `colour 4`.",
                "sprouts" => FROM_THE_LIST,
                "tartan:PAIR" => "Type the rows and then the columns, such as `turn 1 3 2 4`.",
                _ if self.usual_reach().is_some() => {
                    "Type the coins to turn, such as `turn 2 5`; for a run, its ends."
                }
                _ if self.analyst().vertices().is_some() => "Type `go` and the name of a position.",
                _ => FROM_THE_LIST,
            },
        }
    }
}

impl Position {
    fn is_digits(&self) -> bool {
        self.games().iter().all(Game::has_lengths)
    }

    /// The length of its first part, if that is a string.
    pub(crate) fn first_length(&self) -> Option<usize> {
        self.parts().next().filter(|(game, _)| game.has_lengths()).map(|(_, digits)| digits.len())
    }

    /// Digital Deletions is traditionally lost by whoever removes the last digit.
    pub(crate) fn usual_convention(&self) -> Convention {
        if self.is_digits() { Convention::Misere } else { Convention::Normal }
    }

    /// A convention in the words of the game.
    pub(crate) fn goal(&self, convention: Convention) -> &'static str {
        match convention {
            Convention::Misere if self.is_digits() => "whoever removes the last digit loses",
            Convention::Normal if self.is_digits() => "whoever removes the last digit wins",
            _ => convention.rule(),
        }
    }

    /// Fails if some part is too long for a board.
    pub(crate) fn check_fits_board(&self) -> Result<()> {
        match self.parts().find(|(game, text)| game.has_lengths() && text.len() > MAX_DIGITS) {
            Some((_, digits)) => Err(Error::invalid(format!(
                "a match has at most {MAX_DIGITS} digits, not {}",
                digits.len()
            ))),
            None => Ok(()),
        }
    }

    /// Whether a beginner could see through it.
    pub(crate) fn is_small(&self, limits: &Limits) -> Result<bool> {
        if self.is_digits() {
            return Ok(self.parts().map(|(_, digits)| digits.len()).sum::<usize>() <= FEW_DIGITS);
        }
        let few = if self.is_partizan() { 2 * FEW_MOVES } else { FEW_MOVES };
        Ok(self.moves(few + 1, limits)?.len() <= few)
    }

    /// The parts, with those first whose values take the least work.
    pub(crate) fn parts_by_effort(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.parts.len()).collect();
        places.sort_by_key(|&place| {
            self.parts[place].game.analyst().effort(&self.parts[place].state)
        });
        places
    }

    /// For a part that is a string, its value from each digit on. Other parts have none.
    pub(crate) fn suffix_values(&self, index: usize, limits: &Limits) -> Result<Vec<Value>> {
        let part = &self.parts[index];
        let Some(mut table) = part.game.prefix_table() else { return Ok(Vec::new()) };
        let values = table.suffix_values(part.text(), limits)?;
        Ok(values.into_iter().take(part.text().len()).map(Value::from).collect())
    }
}
