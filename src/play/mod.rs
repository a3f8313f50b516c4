//! A match against the computer. There is no input or output here: the terminal and the browser
//! are both thin layers over [`Match`].
//!
//! ```
//! use grundy::{Limits, play::{Level, Match, Player, Setup}};
//!
//! let limits = Limits::new();
//! let mut setup = Setup::new("nim 1 2".parse()?);
//! setup.level = Level::Tough;
//! let mut game = Match::new(setup, &limits)?;
//! game.play(&game.read_move("take 1 from 1", &limits)?, &limits)?;
//! game.reply(&limits)?;
//! assert_eq!(game.winner(&limits)?, Some(Player::Computer));
//! # Ok::<(), grundy::Error>(())
//! ```

mod drawing;
mod labels;
mod paper_scene;
mod playouts;
mod review;
mod saved;
mod scene;
mod setup;
mod strategy;
pub(crate) mod text;
mod touch;
#[cfg(any(feature = "plot", test))]
mod tournament;

use std::ops::Range;

use hashbrown::HashSet;

use crate::{
    catalog::{Move, Mover, Position, only_move},
    engine::Convention,
    partizan::Side,
    support::{
        Error, Limits, Result,
        text::{grouped, quoted},
    },
};
use labels::Labels;
use strategy::{Haste, choose};

pub(crate) use drawing::{Drawing, Mark};
pub(crate) use labels::Label;
pub(crate) use paper_scene::PaperScene;
pub(crate) use review::Appraisal;
pub use review::Blunder;
pub(crate) use scene::{Picture, Scene, moves_in};
pub use setup::{Level, Player, Setup};
pub(crate) use touch::Touch;
#[cfg(feature = "plot")]
pub(crate) use tournament::contest;

/// Every move is listed on every turn, so a position may not have more than this, unless a rule file can test a move
/// without a list.
pub(crate) const MAX_MOVES: usize = 100_000;

/// A start, and the moves made since.
#[derive(Clone, Debug)]
pub struct Match {
    setup: Setup,
    start_labels: Labels,
    turns: Vec<Turn>,
}

/// The moves that a player can choose from a list.
pub(crate) struct Offer {
    pub moves: Vec<Move>,
    /// False if a part has too many, and only its first few are here.
    pub is_complete: bool,
}

/// A move that has been made.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Who made it.
    pub by: Player,
    /// The move.
    pub played: Move,
    /// How many earlier moves of its part had the same name.
    namesakes: usize,
    pub(crate) touch: Touch,
    labels: Labels,
}

impl Match {
    /// A match with no move made yet.
    ///
    /// # Errors
    ///
    /// If the start has over 200 digits or 100,000 moves, a written value is to have misère play, a
    /// limit is reached, or the rules fail. A rule file whose moves are linear may have any number.
    pub fn new(setup: Setup, limits: &Limits) -> Result<Self> {
        Self::starting(Setup { start: setup.start.on_paper(), ..setup }, limits)
    }

    /// The same from just that start, which gets no paper.
    fn starting(setup: Setup, limits: &Limits) -> Result<Self> {
        setup.start.check_fits_board()?;
        setup.start.check_allows(setup.convention)?;
        let game = Self { start_labels: labels::at_start(&setup.start), setup, turns: Vec::new() };
        game.offer(limits)?;
        Ok(game)
    }

    /// The choices made before the first move.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The moves made so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.position_before(self.turns.len())
    }

    pub(crate) fn position_before(&self, turn: usize) -> &Position {
        self.turns[..turn].last().map_or(&self.setup.start, Turn::after)
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.turns.last().map_or(self.setup.first, |turn| turn.by.other())
    }

    /// The side whose turn it is, if the game is partizan.
    pub fn side_to_move(&self) -> Option<Side> {
        self.mover().side
    }

    pub(crate) fn mover(&self) -> Mover {
        self.setup.mover(self.to_move())
    }

    /// Every legal move of the player whose turn it is.
    ///
    /// # Errors
    ///
    /// If there are over 100,000, a limit is reached, or the rules fail.
    pub fn moves(&self, limits: &Limits) -> Result<Vec<Move>> {
        let moves = self.mover().moves(self.position(), MAX_MOVES + 1, limits)?;
        if moves.len() > MAX_MOVES || moves.iter().any(|each| each.result().is_none()) {
            return Err(too_large());
        }
        Ok(moves)
    }

    pub(crate) fn offer(&self, limits: &Limits) -> Result<Offer> {
        match self.position().moves_if_vast(self.side_to_move(), MAX_MOVES, limits)? {
            Some(moves) if moves.iter().any(|each| each.result().is_none()) => Err(too_large()),
            Some(moves) => Ok(Offer { moves, is_complete: false }),
            None => Ok(Offer { moves: self.moves(limits)?, is_complete: true }),
        }
    }

    /// Reads a move as a player types it: its name, `to POSITION`, `#N` for the Nth of the
    /// [`moves`](Self::moves), or a game's short form such as `take 2 from 7`.
    ///
    /// # Errors
    ///
    /// If the line names no legal move. The error says why.
    pub fn read_move(&self, line: &str, limits: &Limits) -> Result<Move> {
        let (position, offer) = (self.position(), self.offer(limits)?);
        if offer.is_complete || line.trim_start().starts_with('#') {
            return position.read_move(line, &offer.moves, limits);
        }
        let (parts, typed) = position.split_off_part(line.trim())?;
        self.read_move_in(parts, typed, limits)
    }

    /// The same in one of these parts, for a line that does not name the part.
    fn read_move_in(&self, parts: Range<usize>, typed: &str, limits: &Limits) -> Result<Move> {
        let (position, offer) = (self.position(), self.offer(limits)?);
        let listed = position.read_move_in(parts.clone(), typed, &offer.moves, limits);
        if offer.is_complete {
            return listed;
        }
        let mut meant =
            position.vast_moves_spelt(parts, typed, self.side_to_move(), MAX_MOVES, limits)?;
        meant.extend(listed.ok().filter(|listed| !meant.contains(listed)));
        if meant.is_empty() {
            let (typed, example) = (quoted(typed), quoted(offer.moves[0].name()));
            return Err(Error::invalid(format!("{typed} is no legal move; one is {example}")));
        }
        only_move(&meant, typed)
    }

    /// `None` while there is still a move.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the rules fail.
    pub fn winner(&self, limits: &Limits) -> Result<Option<Player>> {
        let is_over = self.mover().moves(self.position(), 1, limits)?.is_empty();
        Ok(is_over.then(|| match self.setup.convention {
            Convention::Normal => self.to_move().other(),
            Convention::Misere => self.to_move(),
        }))
    }

    /// Makes a move for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// If it is no move of the position now, or a limit is reached.
    pub fn play(&mut self, played: &Move, limits: &Limits) -> Result<()> {
        self.play_with(played, Touch::default(), limits)
    }

    pub(crate) fn play_with(&mut self, played: &Move, touch: Touch, limits: &Limits) -> Result<()> {
        let named = self.moves_named(played.part(), played.name(), limits)?;
        let (namesakes, legal) =
            match named.into_iter().enumerate().find(|(_, each)| each == played) {
                Some(found) => found,
                None => (0, self.move_on_paper(played, limits)?),
            };
        self.push(legal, namesakes, touch, limits)
    }

    /// The move that does on paper what `played` does in the same position with no paper.
    fn move_on_paper(&self, played: &Move, limits: &Limits) -> Result<Move> {
        let mut moves = if self.position().has_paper() { self.moves(limits)? } else { Vec::new() };
        moves.retain(|each| played.result().is_some_and(|left| left.has_same_lands(after(each))));
        let namesake = moves.iter().find(|each| each.name() == played.name());
        let no_move = || Error::invalid(format!("{} is no move here", quoted(&played.to_string())));
        namesake.or(moves.first()).cloned().ok_or_else(no_move)
    }

    pub(crate) fn moves_named(
        &self,
        part: usize,
        name: &str,
        limits: &Limits,
    ) -> Result<Vec<Move>> {
        self.position().moves_named(part, name, self.side_to_move(), MAX_MOVES, limits)
    }

    fn push(
        &mut self,
        played: Move,
        namesakes: usize,
        touch: Touch,
        limits: &Limits,
    ) -> Result<()> {
        played.result().ok_or_else(too_large)?;
        touch.check(&played)?;
        let labels =
            labels::after_move(self.labels_before(self.turns.len()), &played, touch.gap, limits)?;
        self.turns.push(Turn { by: self.to_move(), played, namesakes, touch, labels });
        Ok(())
    }

    /// Lets the computer move for the player whose turn it is, and says whether it is sure. It is
    /// not if a limit has cut its thinking short, so that its move rests on random playouts.
    ///
    /// # Errors
    ///
    /// If the match is over, the moves cannot be listed, or the work is cancelled.
    pub fn reply(&mut self, limits: &Limits) -> Result<bool> {
        self.reply_within(limits, limits)
    }

    /// The same, with other limits for listing the moves than for choosing one.
    pub(crate) fn reply_within(
        &mut self,
        for_rules: &Limits,
        for_thinking: &Limits,
    ) -> Result<bool> {
        let offer = self.offer(for_rules)?;
        let mut rng = self.setup.rng(self.turns.len());
        let (level, mover) = (self.setup.level, self.mover());
        let (chosen, is_sure) =
            choose(level, self.position(), &offer, mover, self.haste(), &mut rng, for_thinking)?;
        let earlier = offer.moves.iter().take_while(|&each| *each != chosen);
        // Thinking may have used up the time for the rules.
        let for_rules = &for_rules.afresh();
        let namesakes =
            earlier.filter(|each| each.part() == chosen.part() && each.name() == chosen.name());
        let namesakes = namesakes.count();
        self.push(chosen, namesakes, Touch::default(), for_rules)?;
        Ok(is_sure)
    }

    fn haste(&self) -> Haste {
        let mut seen = HashSet::new();
        let are_all_new =
            (0..=self.turns.len()).all(|turn| seen.insert(self.position_before(turn)));
        if are_all_new { Haste::Welcome } else { Haste::Needed }
    }

    /// Takes back the human's last move and the reply to it. False if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.turns.iter().rposition(|turn| turn.by == Player::Human) else {
            return false;
        };
        self.turns.truncate(last);
        true
    }
}

impl Turn {
    /// The position that it left.
    pub fn after(&self) -> &Position {
        after(&self.played)
    }
}

fn too_large() -> Error {
    Error::invalid(format!(
        "a position with more than {} moves is too large to play, though its value may be in reach",
        grouped(MAX_MOVES)
    ))
}

/// The position after one of a match's moves.
pub(crate) fn after(legal: &Move) -> &Position {
    legal.result().expect("a match has no position too long to write out")
}
