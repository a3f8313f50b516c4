//! Sums and negatives.

use super::{Id, Store};
use crate::{
    partizan::{Pair, Side},
    support::Result,
};

/// Up to here, a nimber or a number of ups is added option by option.
const SMALL: u64 = 32;

impl Store {
    pub fn negative(&mut self, g: Id) -> Result<Id> {
        if let Some(&negative) = self.negatives.get(&g) {
            return Ok(negative);
        }
        let negative = match self.as_simple(g) {
            Some(simple) => self.simple(simple.negative()),
            None => {
                let Pair([left, right]) = self.map_options(g, |store, _, id| store.negative(id))?;
                self.tree(Pair([right, left]))?
            }
        };
        self.negatives.extend([(g, negative), (negative, g)]);
        Ok(negative)
    }

    pub fn difference(&mut self, g: Id, h: Id) -> Result<Id> {
        let negative = self.negative(h)?;
        self.sum(g, negative)
    }

    #[inline]
    pub fn sum(&mut self, g: Id, h: Id) -> Result<Id> {
        let [g, h] = [g.min(h), g.max(h)];
        if g == Id::ZERO {
            return Ok(h);
        }
        match self.sums.get(&[g, h]) {
            Some(&sum) => Ok(sum),
            None => self.new_sum(g, h),
        }
    }

    fn new_sum(&mut self, g: Id, h: Id) -> Result<Id> {
        let sum = match (self.as_simple(g), self.as_simple(h)) {
            (Some(g), Some(h)) => self.simple(g.plus(h)?),
            (Some(_), None) => self.sum_with_simple(h, g)?,
            (None, Some(_)) => self.sum_with_simple(g, h)?,
            (None, None) if self.negatives.get(&g) == Some(&h) => Id::ZERO,
            (None, None) => self.sum_by_options(g, h)?,
        };
        self.limits.reserve_entry(&self.sums)?;
        self.sums.insert([g, h], sum);
        Ok(sum)
    }

    fn sum_with_simple(&mut self, tree: Id, simple: Id) -> Result<Id> {
        if self.is_number(simple) {
            // The translation principle. It keeps a form canonical.
            let options = self.options_plus(tree, simple)?;
            self.tree(options)
        } else if self.is_large(simple) && self.outweighs(tree, simple)? {
            let options = self.options_plus(tree, simple)?;
            self.game(options)
        } else {
            self.sum_by_options(tree, simple)
        }
    }

    fn sum_by_options(&mut self, g: Id, h: Id) -> Result<Id> {
        let mut options = self.options_plus(g, h)?;
        for (options, more) in options.0.iter_mut().zip(self.options_plus(h, g)?.0) {
            options.extend(more);
        }
        self.game(options)
    }

    fn options_plus(&mut self, g: Id, h: Id) -> Result<Pair<Vec<Id>>> {
        self.map_options(g, |store, _, option| store.sum(option, h))
    }

    /// What each move gains for its player, without the gains that another exceeds.
    pub fn incentives(&mut self, g: Id) -> Result<Vec<Id>> {
        let gains = self.map_options(g, |store, side, option| match side {
            Side::Left => store.difference(option, g),
            Side::Right => store.difference(g, option),
        })?;
        let mut gains = gains.0.concat();
        self.drop_dominated(Side::Left, &mut gains)?;
        Ok(gains)
    }

    /// A simple value without its nimber, and that nimber. Any other value stays whole.
    pub fn split_off_star(&mut self, g: Id) -> (Id, u64) {
        match self.as_simple(g).map(|simple| (simple.with(simple.ups, 0), simple.star)) {
            Some((rest, star)) => (self.simple(rest), star),
            None => (g, 0),
        }
    }

    fn is_large(&self, id: Id) -> bool {
        self.as_simple(id).is_some_and(|simple| simple.ups.unsigned_abs().max(simple.star) > SMALL)
    }

    /// Whether each side has a move in `g` that gains as much as any move in a simple value beside it.
    fn outweighs(&mut self, g: Id, simple: Id) -> Result<bool> {
        if std::mem::replace(&mut self.is_weighing, true) {
            return Ok(false);
        }
        let outweighs = self.has_better_moves(g, simple);
        self.is_weighing = false;
        outweighs
    }

    fn has_better_moves(&mut self, g: Id, simple: Id) -> Result<bool> {
        for side in Side::BOTH {
            let mut is_outweighed = false;
            for option in self.options(g, side)? {
                let gain = self.difference(option, g)?;
                is_outweighed = is_outweighed || self.beats_moves_in(simple, side, gain)?;
            }
            if !is_outweighed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn beats_moves_in(&mut self, simple: Id, side: Side, gain: Id) -> Result<bool> {
        let remote = self.remote_star(gain);
        let is_nimber = self.as_simple(simple).is_some_and(|simple| simple.ups == 0);
        let rivals: Vec<Id> = if !is_nimber {
            let options = self.options(simple, side)?.into_iter();
            options.map(|option| self.difference(option, simple)).collect::<Result<_>>()?
        } else if remote <= SMALL {
            // A move in a nimber gains some nimber, and all the remote ones compare alike.
            (1..=remote).map(|star| self.nimber(star)).collect()
        } else {
            return Ok(false);
        };
        for rival in rivals {
            if !self.is_as_good(side, gain, rival)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
