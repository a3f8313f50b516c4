//! What a single edge of Hackenbush makes of the game that it carries: the ordinal sum, in which a
//! move in the base takes everything. By the colon principle, only the value above matters.

use hashbrown::HashMap;
use num_traits::ToPrimitive;

use super::{Id, Store, too_deep};
use crate::{
    partizan::{Dyadic, Side, simple::Simple},
    support::Result,
};

impl Store {
    /// With no `owner`, either side may cut the edge.
    pub fn on_edge(&mut self, owner: Option<Side>, above: Id) -> Result<Id> {
        self.on_edge_with(owner, above, &mut HashMap::new())
    }

    fn on_edge_with(
        &mut self,
        owner: Option<Side>,
        above: Id,
        known: &mut HashMap<Id, Id>,
    ) -> Result<Id> {
        if let Some(&value) = known.get(&above) {
            return Ok(value);
        }
        let value = match (owner, self.as_simple(above)) {
            (Some(side), Some(simple)) if simple.is_number() => {
                self.number(on_blue_edge(&simple.number.towards(side))?.towards(side))
            }
            (None, Some(simple)) if *simple == Simple::nimber(simple.star) => {
                self.nimber(simple.star + 1)
            }
            _ => {
                let mut options =
                    self.map_options(above, |store, _, id| store.on_edge_with(owner, id, known))?;
                for side in Side::BOTH.into_iter().filter(|&side| owner != Some(side.other())) {
                    options[side].push(Id::ZERO);
                }
                self.game(options)?
            }
        };
        known.insert(above, value);
        Ok(value)
    }
}

/// (x + n) / 2^(n - 1), for the least n ≥ 1 that makes x + n above 1 (*Winning Ways*, chapter 2).
fn on_blue_edge(number: &Dyadic) -> Result<Dyadic> {
    let least = (-number).scaled_floor(0) + 2u8;
    let n = least.max(1.into()).to_u32().ok_or_else(too_deep)?;
    Ok((number + &i64::from(n).into()).halved(u64::from(n) - 1))
}
