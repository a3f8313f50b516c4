//! The difference G - H of two forms: the game X with X + H = G. There is at most one, since misère
//! sums cancel.
//!
//! Each option of G is some X + H' or X' + H. If one is X + H', then X = G' - H'. Otherwise every
//! X + H' is reversible, and X has just the options G' - H and G - H'. So there are few candidates,
//! and adding H tests each.

use hashbrown::HashMap;

use super::{FormId, Forms};
use crate::{
    engine::{Line, Search, Step, walk},
    support::{Limits, Result},
};

/// G and H.
type Pair = (FormId, FormId);

struct Subtraction<'a> {
    forms: &'a mut Forms,
    differences: HashMap<Pair, Option<FormId>>,
    limits: &'a Limits,
}

impl Forms {
    /// `None` if `part` is no part of `whole`.
    pub(super) fn difference(
        &mut self,
        whole: FormId,
        part: FormId,
        limits: &Limits,
    ) -> Result<Option<FormId>> {
        let mut search = Subtraction { forms: self, differences: HashMap::new(), limits };
        Ok(walk(&mut search, (whole, part), limits)?.flatten())
    }
}

impl Subtraction<'_> {
    /// Each G' - H and G - H'.
    fn one_move_on(&self, (whole, part): Pair) -> impl Iterator<Item = Pair> {
        let in_whole = self.forms.options(whole).iter().map(move |&option| (option, part));
        in_whole.chain(self.forms.options(part).iter().map(move |&option| (whole, option)))
    }

    /// The pairs that are one move on must be finished, and so those that are two moves on are too.
    fn solve(&mut self, (whole, part): Pair) -> Result<Option<FormId>> {
        let known = |pair| self.differences.get(&pair).copied().flatten();
        let mut candidates = Vec::new();
        for &option in self.forms.options(whole) {
            self.limits.check()?;
            candidates
                .extend(self.forms.options(part).iter().filter_map(|&of| known((option, of))));
        }
        let options: Option<Vec<FormId>> = self.one_move_on((whole, part)).map(known).collect();
        candidates.extend(options.map(|options| self.forms.with_options(options)));
        candidates.sort_unstable();
        candidates.dedup();
        for candidate in candidates {
            self.limits.check()?;
            if self.forms.sum(&[candidate, part], self.limits)? == whole {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }
}

impl Search for Subtraction<'_> {
    type Node = Pair;
    /// The pairs one move on that are still to be looked at.
    type Frame = Vec<Pair>;
    type Answer = Option<FormId>;

    fn progress(&self) -> u64 {
        0
    }

    fn may_recur(&self, _: &Pair) -> bool {
        false
    }

    fn name(&self, pair: &Pair) -> String {
        format!("{pair:?}")
    }

    fn open(&mut self, line: &Line<Pair>, waiting: &mut Vec<Pair>) -> Result<()> {
        *waiting = self.one_move_on(*line.last()).collect();
        Ok(())
    }

    fn advance(
        &mut self,
        &pair: &Pair,
        waiting: &mut Vec<Pair>,
        _: Option<Self::Answer>,
    ) -> Result<Step<Pair, Self::Answer>> {
        while let Some(next) = waiting.pop() {
            if !self.differences.contains_key(&next) {
                return Ok(Step::Descend(next));
            }
        }
        self.solve(pair).map(Step::Finish)
    }

    fn close(&mut self, pair: Pair, &difference: &Self::Answer) -> Result<()> {
        self.limits.reserve_entry(&self.differences)?;
        self.differences.insert(pair, difference);
        Ok(())
    }
}
