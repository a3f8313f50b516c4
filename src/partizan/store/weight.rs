//! Atomic weight: about how many ups an infinitesimal is worth (Siegel, *Combinatorial Game Theory*, II.7).

use std::cmp::Ordering;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{Id, Store};
use crate::{
    partizan::{Dyadic, Side},
    support::{Error, Result},
};

impl Store {
    /// The calculus is for all-small games. But beside such games, any other number than 0 does just what a vast multiple
    /// of up would do. So a game has an atomic weight if, and only if, that multiple does not show in the result.
    pub fn atomic_weight(&mut self, g: Id) -> Result<Id> {
        let vast = |bits: u32| Dyadic::new(BigInt::from(1) << bits, 0);
        let weight = self.weigh(g, &vast(80), &mut HashMap::new())?;
        if self.is_all_small(g) || weight == self.weigh(g, &vast(160), &mut HashMap::new())? {
            return Ok(weight);
        }
        Err(Error::invalid(
            "this game has no atomic weight: even beside a remote star, it acts as no multiple of up",
        ))
    }

    fn weigh(&mut self, g: Id, vast: &Dyadic, known: &mut HashMap<Id, Id>) -> Result<Id> {
        if let Some(simple) = self.as_simple(g) {
            return Ok(self.number(match simple.number.cmp(&Dyadic::default()) {
                Ordering::Less => -vast,
                Ordering::Equal => simple.ups.into(),
                Ordering::Greater => vast.clone(),
            }));
        }
        if let Some(&weight) = known.get(&g) {
            return Ok(weight);
        }
        let two = self.number(2.into());
        let options = self.map_options(g, |store, side, option| {
            let weight = store.weigh(option, vast, known)?;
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
