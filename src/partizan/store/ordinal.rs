//! The ordinal sum G:H, in which a move in the base G takes all of H with it. By the colon principle only the value of H
//! matters. An edge of Hackenbush is the base of what it carries.

use num_traits::ToPrimitive;

use super::{Id, Store};
use crate::{
    partizan::{Dyadic, Side, TreeEdge},
    support::{Error, Result},
};

/// On a base of the other sign, each unit of a number becomes a binary place.
const MOST_PLACES: u64 = 1 << 22;

impl Store {
    /// The value of a tree with these `loads` on the tops of its edges.
    pub fn on_tree(&mut self, edges: &[TreeEdge], loads: &mut [Id]) -> Result<Id> {
        for (index, edge) in edges.iter().enumerate().rev() {
            let base = match edge.owner {
                Some(side) => self.number(side.sign().into()),
                None => self.nimber(1),
            };
            loads[index] = self.ordinal_sum(base, loads[index])?;
            if let Some(below) = edge.below {
                loads[below] = self.sum(loads[below], loads[index])?;
            }
        }
        Ok(loads[0])
    }

    /// The base counts in its canonical form.
    pub fn ordinal_sum(&mut self, base: Id, top: Id) -> Result<Id> {
        if base == Id::ZERO || top == Id::ZERO {
            return Ok(base.max(top));
        }
        if let Some(&sum) = self.ordinal_sums.get(&[base, top]) {
            return Ok(sum);
        }
        let nimbers = self.as_nimber(base).zip(self.as_nimber(top));
        let sum = if let Some((base, top)) = self.as_number(base).zip(self.as_number(top)) {
            self.number(of_numbers(base, top)?)
        } else if let Some(star) = nimbers.and_then(|(base, top)| base.checked_add(top)) {
            self.nimber(star)
        } else {
            let mut options = self.map_options(top, |store, _, id| store.ordinal_sum(base, id))?;
            for side in Side::BOTH {
                options[side].extend(self.options(base, side)?);
            }
            self.game(options)?
        };
        self.limits.reserve_entry(&self.ordinal_sums)?;
        self.ordinal_sums.insert([base, top], sum);
        Ok(sum)
    }
}

/// The signs of the top follow those of the base. Past its last edge, or its last two, a base only shifts and scales.
fn of_numbers(base: &Dyadic, top: &Dyadic) -> Result<Dyadic> {
    let places = base.exponent();
    if places == 0 {
        let side = if *base > Dyadic::default() { Side::Left } else { Side::Right };
        let gain = &on_blue_edge(&top.towards(side))? - &1.into();
        return Ok(base + &gain.towards(side));
    }
    let on_half = on_blue_edge(&-&on_blue_edge(&-top)?)?;
    Ok(&(base - &Dyadic::new(1, places)) + &on_half.halved(places - 1))
}

/// (x + n) / 2^(n - 1), for the least n ≥ 1 that makes x + n above 1 (*Winning Ways*, chapter 2).
fn on_blue_edge(number: &Dyadic) -> Result<Dyadic> {
    let least = (-number).scaled_floor(0) + 2u8;
    let n = least.max(1.into()).to_u64().filter(|&n| n <= MOST_PLACES);
    let n = n.ok_or_else(|| Error::out_of_reach("an ordinal sum may add 2^22 binary places"))?;
    Ok((number + &Dyadic::new(n, 0)).halved(n - 1))
}

impl Dyadic {
    /// The number y for which this is 1:y. It must be positive.
    pub(in crate::partizan) fn above_blue_edge(&self) -> Self {
        // So many bring it above 1.
        let doublings = (self.exponent() + 1).saturating_sub((self.numerator() - 1u8).bits());
        &Self::new(self.numerator() << doublings, self.exponent()) - &Self::new(doublings + 1, 0)
    }
}
