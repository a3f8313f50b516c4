//! What the searches have learnt of one ruleset.

use crate::{
    engine::{Ruleset, ValueSearch},
    misere::Misere,
};

/// The tables of both conventions. They hold no rules, so that several can serve one ruleset.
pub(crate) struct Tables<R: Ruleset> {
    pub values: ValueSearch<R>,
    pub misere: Misere<R>,
}

impl<R: Ruleset<Position: Send + Sync> + Sync> Tables<R> {
    pub fn with_threads() -> Self {
        Self { values: ValueSearch::with_threads(), misere: Misere::new() }
    }
}

impl<R: Ruleset> Default for Tables<R> {
    fn default() -> Self {
        Self { values: ValueSearch::new(), misere: Misere::new() }
    }
}
