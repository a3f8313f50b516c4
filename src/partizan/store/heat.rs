//! Cooling and heating (Siegel, *Combinatorial Game Theory*, II.5).

use hashbrown::HashMap;

use super::{Id, Store};
use crate::{
    partizan::{Dyadic, Side, thermograph::Thermographs},
    support::{Error, Result},
};

struct Cooling {
    by: Dyadic,
    tax: Id,
    thermographs: Thermographs,
    known: HashMap<Id, Id>,
}

impl Store {
    /// Each move pays the tax `by`, until the game freezes to its mean.
    pub fn cool(&mut self, g: Id, by: &Dyadic) -> Result<Id> {
        if *by <= Dyadic::from(-1) {
            return Err(Error::invalid("a game can be cooled only by a number above -1"));
        }
        let is_negative = *by < Dyadic::default();
        let thermographs =
            if is_negative { Thermographs::whole() } else { Thermographs::from_zero() };
        let tax = self.number(by.clone());
        self.cooled(g, &mut Cooling { by: by.clone(), tax, thermographs, known: HashMap::new() })
    }

    fn cooled(&mut self, g: Id, cooling: &mut Cooling) -> Result<Id> {
        if let Some(&cooled) = cooling.known.get(&g) {
            return Ok(cooled);
        }
        let (temperature, mean) = cooling.thermographs.temperature_and_mean(self, g)?;
        let cooled = if cooling.by > temperature {
            self.number(mean)
        } else {
            let options = self.map_options(g, |store, side, option| {
                let cooled = store.cooled(option, cooling)?;
                store.shifted(cooled, side.other(), cooling.tax)
            })?;
            self.game(options)?
        };
        cooling.known.insert(g, cooled);
        Ok(cooled)
    }

    /// Cooled by its own temperature. A number stays as it is.
    pub fn freeze(&mut self, g: Id) -> Result<Id> {
        if self.is_number(g) {
            return Ok(g);
        }
        let (temperature, _) = self.temperature_and_mean(g)?;
        self.cool(g, &temperature)
    }

    /// Each move earns `by`, except in a number.
    pub fn heat(&mut self, g: Id, by: Id) -> Result<Id> {
        self.heated(g, by, &mut HashMap::new())
    }

    fn heated(&mut self, g: Id, by: Id, known: &mut HashMap<Id, Id>) -> Result<Id> {
        if let Some(&heated) = known.get(&g).or(self.is_number(g).then_some(&g)) {
            return Ok(heated);
        }
        let options = self.map_options(g, |store, side, option| {
            let heated = store.heated(option, by, known)?;
            store.shifted(heated, side, by)
        })?;
        let heated = self.game(options)?;
        known.insert(g, heated);
        Ok(heated)
    }

    /// With `amount` given to a side.
    pub(super) fn shifted(&mut self, g: Id, side: Side, amount: Id) -> Result<Id> {
        if side == Side::Left { self.sum(g, amount) } else { self.difference(g, amount) }
    }
}
