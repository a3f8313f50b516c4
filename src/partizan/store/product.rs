//! Multiples, overheating, and the products of Norton and of Conway (Siegel, *Combinatorial Game Theory*, II.5, II.7 and
//! VIII.2). Each depends on forms, and takes the canonical ones.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::Signed;

use super::{Id, Store};
use crate::{
    nimber::Nimber,
    partizan::{Pair, Side},
    support::Result,
};

/// Replaces 1 by `unit`, and adds each of the `rewards` to each move in a game that is no integer.
struct Scaling {
    unit: Id,
    rewards: Vec<Id>,
    known: HashMap<Id, Id>,
}

impl Store {
    /// The sum of so many copies.
    fn multiple(&mut self, mut copies: BigInt, mut g: Id) -> Result<Id> {
        if copies.is_negative() {
            (copies, g) = (-copies, self.negative(g)?);
        }
        let mut sum = Id::ZERO;
        while copies.is_positive() {
            if let Some(simple) = self.as_simple(g) {
                let rest = self.simple(simple.times(&copies)?);
                return self.sum(sum, rest);
            }
            if copies.bit(0) {
                sum = self.sum(sum, g)?;
            }
            copies >>= 1;
            if copies.is_positive() {
                g = self.sum(g, g)?;
            }
        }
        Ok(sum)
    }

    pub fn overheat(&mut self, g: Id, from: Id, to: Id) -> Result<Id> {
        self.scaled(g, &mut Scaling { unit: from, rewards: vec![to], known: HashMap::new() })
    }

    pub fn norton_product(&mut self, g: Id, unit: Id) -> Result<Id> {
        if let Some(copies) = self.as_integer(g) {
            return self.multiple(copies, unit);
        }
        let rewards = self.incentives(unit)?.into_iter().map(|gain| self.sum(unit, gain));
        let rewards = rewards.collect::<Result<_>>()?;
        self.scaled(g, &mut Scaling { unit, rewards, known: HashMap::new() })
    }

    fn scaled(&mut self, g: Id, scaling: &mut Scaling) -> Result<Id> {
        if let Some(&scaled) = scaling.known.get(&g) {
            return Ok(scaled);
        }
        let scaled = match self.as_integer(g) {
            Some(copies) => self.multiple(copies, scaling.unit)?,
            None => {
                let options = self.map_options(g, |store, side, option| {
                    let scaled = store.scaled(option, scaling)?;
                    let rewarded = |&reward: &Id| store.shifted(scaled, side, reward);
                    scaling.rewards.iter().map(rewarded).collect::<Result<Vec<_>>>()
                })?;
                self.game(Pair::from_fn(|side| options[side].concat()))?
            }
        };
        scaling.known.insert(g, scaled);
        Ok(scaled)
    }

    pub fn conway_product(&mut self, g: Id, h: Id) -> Result<Id> {
        self.product(g, h, &mut HashMap::new())
    }

    fn product(&mut self, g: Id, h: Id, known: &mut HashMap<[Id; 2], Id>) -> Result<Id> {
        if let Some(&product) = known.get(&[g, h]) {
            return Ok(product);
        }
        let product = if let Some(copies) = self.as_integer(g) {
            self.multiple(copies, h)?
        } else if let Some(copies) = self.as_integer(h) {
            self.multiple(copies, g)?
        } else if let Some((g, h)) = self.as_number(g).zip(self.as_number(h)) {
            self.number(g * h)
        } else if let Some((g, h)) = self.as_nimber(g).zip(self.as_nimber(h)) {
            self.nimber((Nimber::new(g) * Nimber::new(h)).get())
        } else {
            self.product_by_options(g, h, known)?
        };
        known.insert([g, h], product);
        Ok(product)
    }

    /// An option is G'H + GH' - G'H'. It is Left's if G' and H' belong to one side.
    fn product_by_options(&mut self, g: Id, h: Id, known: &mut HashMap<[Id; 2], Id>) -> Result<Id> {
        let mut options = Pair([Vec::new(), Vec::new()]);
        self.map_options(g, |store, g_side, g_option| {
            store.map_options(h, |store, h_side, h_option| {
                let first = store.product(g_option, h, known)?;
                let second = store.product(g, h_option, known)?;
                let both = store.product(g_option, h_option, known)?;
                let gain = store.difference(second, both)?;
                let side = if g_side == h_side { Side::Left } else { Side::Right };
                options[side].push(store.sum(first, gain)?);
                Ok(())
            })
        })?;
        self.game(options)
    }
}
