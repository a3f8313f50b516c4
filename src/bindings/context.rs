//! Limits for a caller that shares its process with us.

use std::time::Duration;

use crate::{
    catalog::OUTCOME_IS_EASIER,
    heap::LOOK_FURTHER,
    support::{
        Error, Limits, Result,
        dialect::{Dialect, FORMAT_DOUBT, GraphFormat, HEADER_DOUBT},
        text::quoted,
    },
};

pub const DEEP_STACK: usize = crate::support::threads::DEEP_STACK;

pub fn resident_bytes() -> u64 {
    crate::support::resident_bytes()
}

/// Fails if so many bytes more would pass the memory limit.
pub fn reserve(bytes: u64, limits: &Limits) -> Result<()> {
    limits.reserve(bytes)
}

/// Limits for work so short that it would not pay to measure the memory before it.
pub fn brief_limits(time: Duration, memory: u64) -> Limits {
    Limits::new().time(time).memory(memory).threads(1).with_first_poll_put_off()
}

/// The same limits, which call `pulse` every few milliseconds, on any thread that is at work.
pub fn with_pulse(limits: Limits, pulse: impl Fn() + Send + Sync + 'static) -> Limits {
    limits.with_pulse(pulse)
}

/// The same limits, with what the user has said about files.
pub fn with_dialect(
    limits: &Limits,
    header: Option<bool>,
    graph_format: Option<&str>,
    ground: Option<String>,
) -> Result<Limits> {
    let format = |name: &str| {
        let found = GraphFormat::ALL.into_iter().find(|format| format.name() == name);
        found.ok_or_else(|| {
            let name = quoted(name);
            Error::invalid(format!("{name} is none of edges, adjacency, counted and graph6"))
        })
    };
    Ok(limits.with_dialect(Dialect {
        header: header.into(),
        graph_format: graph_format.map(format).transpose()?.into(),
        ground: ground.into(),
    }))
}

pub fn note(remark: &str, limits: &Limits) {
    limits.note(remark);
}

/// Notes each setting of the dialect that no reader asked for.
pub fn note_unused(limits: &Limits) {
    let Dialect { header, graph_format, ground } = limits.dialect();
    let settings = [
        ("header", header.unused().is_some()),
        ("graph_format", graph_format.unused().is_some()),
        ("ground", ground.unused().is_some()),
    ];
    for (name, _) in settings.iter().filter(|(_, is_unused)| *is_unused) {
        limits.note(format_args!("{name}= has no effect here"));
    }
}

/// A message of the library, with the arguments that settle its doubt.
pub fn with_arguments(message: &str) -> String {
    message
        .replace(HEADER_DOUBT, "header=True or header=False settles it")
        .replace(FORMAT_DOUBT, "graph_format= settles it")
        .replace(OUTCOME_IS_EASIER, "outcome() and winning_moves() work at any size")
        .replace(LOOK_FURTHER, "seek_period_to= looks further")
        .replace("`grundy games`", "grundy.games()")
}
