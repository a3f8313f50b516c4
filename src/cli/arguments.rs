//! Kinds of argument that several verbs share.

use std::{ffi::OsString, fmt::Display, time::Duration};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    partizan::Side,
    play::{Level, Player},
    support::{
        Error, Result,
        text::{count, quoted},
    },
};

pub(super) const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Tough];
pub(super) const PLAYERS: [Player; 2] = [Player::Human, Player::Computer];

/// The choice that prints as `name`.
pub(super) fn named<T: Copy + Display>(choices: &[T], name: &str) -> Option<T> {
    choices.iter().copied().find(|choice| choice.to_string().eq_ignore_ascii_case(name))
}

pub(super) fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["easy", "medium", "tough"])
        .map(|name| named(&LEVELS, &name).unwrap_or_default())
}

pub(super) fn player() -> impl TypedValueParser<Value = Player> {
    PossibleValuesParser::new(["human", "computer"])
        .map(|name| named(&PLAYERS, &name).unwrap_or_default())
}

pub(super) fn side() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new(["left", "right"])
        .map(|name| named(&Side::BOTH, &name).unwrap_or_default())
}

/// Puts a space before each value such as `-1/2` or `-w` that follows the word `partizan`, `surreal` or
/// `thermograph`, since it would be taken for a flag.
pub(super) fn with_signs_shielded(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut takes_values = false;
    let shielded = |argument: OsString| match argument.to_str() {
        Some(text) if takes_values && is_negative(text) => format!(" {text}").into(),
        text => {
            takes_values |= text
                .is_some_and(|word| named(&["partizan", "surreal", "thermograph"], word).is_some());
            argument
        }
    };
    arguments.map(shielded).collect()
}

fn is_negative(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('-').filter(|rest| !rest.is_empty()) else { return false };
    let is_long_flag = rest
        .strip_prefix('-')
        .is_some_and(|name| name.chars().take(2).all(char::is_alphabetic) && name.len() != 1);
    // `-heat(...)` and `-omega` are values, but `-oFILE` is a flag.
    let is_short_flag = rest == "h" || rest.starts_with('o') && !rest.starts_with("omega");
    !is_long_flag && !is_short_flag
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim_end_matches('s').parse().ok().or_else(|| count(text).ok().map(|n| n as f64));
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| {
        Error::invalid(format!("{} is not a number of seconds, such as 10 or 0.5", quoted(text)))
    })
}

/// Reads `500M`, `1.5GB`, `2GiB` or a count of bytes. The units are powers of 1,024.
pub(super) fn bytes(text: &str) -> Result<u64> {
    let upper = text.to_ascii_uppercase();
    let number = upper.trim_end_matches('B').trim_end_matches('I');
    let scaled = (1..).zip(['K', 'M', 'G', 'T']).find_map(|(power, unit)| {
        let amount: f64 = number.strip_suffix(unit)?.trim().parse().ok()?;
        Some((amount * 1024f64.powi(power)) as u64)
    });
    let size = scaled.or_else(|| count(number).ok()).filter(|&size| size > 0);
    size.ok_or_else(|| {
        Error::invalid(format!("{} is not a size, such as 500M or 2G", quoted(text)))
    })
}
