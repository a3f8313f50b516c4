//! The reduced canonical form: the simplest game that differs from a given one by an infinitesimal (Grossman and Siegel,
//! "Reductions of partizan games"). It is found as a canonical form is, but with comparisons that ignore infinitesimals.

use hashbrown::HashMap;

use super::{Id, Store};
use crate::{
    partizan::{Dyadic, Side},
    support::Result,
};

struct Reduction {
    /// A number below every positive difference of the numbers in the form.
    margin: Id,
    known: HashMap<Id, Id>,
}

impl Store {
    pub fn reduced(&mut self, g: Id) -> Result<Id> {
        let places = self.leaves(g).iter().map(|leaf| leaf.number.exponent()).max().unwrap_or(0);
        let margin = self.number(Dyadic::new(1, places + 1));
        self.reduce(g, &mut Reduction { margin, known: HashMap::new() })
    }

    fn reduce(&mut self, g: Id, reduction: &mut Reduction) -> Result<Id> {
        let [left_stop, right_stop] = self.node(g).stops.0;
        if left_stop == right_stop {
            return Ok(left_stop);
        }
        if let Some(&reduced) = reduction.known.get(&g) {
            return Ok(reduced);
        }
        let mut options = self.map_options(g, |store, _, id| store.reduce(id, reduction))?;
        for side in Side::BOTH {
            let mut waiting = std::mem::take(&mut options[side]);
            while let Some(option) = waiting.pop() {
                match self.nearly_reversing_reply(side, option, g, reduction.margin)? {
                    Some(reply) => {
                        let places = self.places_avoiding_numbers(reply, side)?;
                        waiting.extend(&self.options[places]);
                    }
                    None => self.keep_best(side, option, &mut options[side], reduction.margin)?,
                }
            }
        }
        let reduced = self.game(options)?;
        reduction.known.insert(g, reduced);
        Ok(reduced)
    }

    fn is_nearly_as_good(&mut self, side: Side, g: Id, h: Id, margin: Id) -> Result<bool> {
        let helped = self.shifted(g, side, margin)?;
        self.is_as_good(side, helped, h)
    }

    fn nearly_reversing_reply(
        &mut self,
        side: Side,
        option: Id,
        g: Id,
        margin: Id,
    ) -> Result<Option<Id>> {
        for place in self.places_avoiding_numbers(option, side.other())? {
            let reply = self.options[place];
            if self.is_nearly_as_good(side.other(), reply, g, margin)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Adds an option unless one of the `best` is nearly as good, and drops those that it is nearly as good as.
    fn keep_best(&mut self, side: Side, option: Id, best: &mut Vec<Id>, margin: Id) -> Result<()> {
        let mut kept = vec![option];
        for &rival in &*best {
            if self.is_nearly_as_good(side, rival, option, margin)? {
                return Ok(());
            }
            if !self.is_nearly_as_good(side, option, rival, margin)? {
                kept.push(rival);
            }
        }
        *best = kept;
        Ok(())
    }
}
