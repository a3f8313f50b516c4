//! Atomic weight: about how many ups an all-small game is worth (Siegel, *Combinatorial Game Theory*,
//! II.7).

use std::cmp::Ordering;

use hashbrown::HashMap;

use super::{Id, Store};
use crate::{
    partizan::{Dyadic, Side},
    support::{Error, Result},
};

impl Store {
    pub fn atomic_weight(&mut self, g: Id) -> Result<Id> {
        self.weigh(g, &mut HashMap::new())
    }

    fn weigh(&mut self, g: Id, known: &mut HashMap<Id, Id>) -> Result<Id> {
        match (self.as_simple(g), known.get(&g)) {
            (Some(simple), _) if simple.number.is_zero() => {
                return Ok(self.number(simple.ups.into()));
            }
            (Some(_), _) => {
                return Err(Error::invalid(
                    "only an all-small game has an atomic weight: one in which no number but 0 can be reached",
                ));
            }
            (None, Some(&weight)) => return Ok(weight),
            (None, None) => {}
        }
        let two = self.number(2.into());
        let options = self.map_options(g, |store, side, option| {
            let weight = store.weigh(option, known)?;
            store.shifted(weight, side.other(), two)
        })?;
        let mut weight = self.game(options.clone())?;
        // Where several integers fit, the remote star chooses among them.
        if self.as_number(weight).is_some_and(Dyadic::is_integer) {
            let remote = self.nimber(self.remote_star(g));
            weight = match self.compare(g, remote)? {
                Some(Ordering::Greater) => self.furthest_fit(Side::Left, &options[Side::Right])?,
                Some(Ordering::Less) => self.furthest_fit(Side::Right, &options[Side::Left])?,
                _ => Id::ZERO,
            };
        }
        known.insert(g, weight);
        Ok(weight)
    }

    /// The best integer for `side` that is matched by none of the opponent's options.
    fn furthest_fit(&mut self, side: Side, theirs: &[Id]) -> Result<Id> {
        let stop = self.best_stop(side.other(), theirs).unwrap_or_default();
        let integer = Dyadic::new(self.stop(stop, side).towards(side).scaled_floor(0), 0);
        let furthest = self.number(integer.towards(side));
        for &option in theirs {
            if self.is_as_good(side.other(), option, furthest)? {
                return Ok(self.number((&integer - &1.into()).towards(side)));
            }
        }
        Ok(furthest)
    }
}
