//! The colours of a board in a terminal. Each has a sign as well, since colour may be off.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::play::Player;

pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const PIECE: Style = AnsiColor::Cyan.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Red.on_default().bold();
pub(crate) const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();
pub(crate) const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const GROWING: Style = AnsiColor::Green.on_default();

pub(crate) fn colour_of(player: Player) -> Style {
    match player {
        Player::Human => PIECE,
        Player::Computer => AnsiColor::Yellow.on_default().bold(),
    }
}

pub(crate) fn painted(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// No user's text has an escape of its own by the time that it is painted.
pub(super) fn without_colour(text: &str) -> String {
    let mut stretches = text.split('\x1b');
    let first = stretches.next();
    first
        .into_iter()
        .chain(stretches.filter_map(|stretch| Some(stretch.split_once('m')?.1)))
        .collect()
}
