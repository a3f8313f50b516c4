//! What else can be made of a short game. [The manual](crate::manual::calculator) has an example of each.

use super::{Dyadic, Function, Id, Loopy, Store, Value};
use crate::support::{Limits, Result};

impl Value {
    /// The simplest game that differs from it by an infinitesimal.
    ///
    /// ```
    /// use grundy::{Limits, partizan::Value};
    ///
    /// let game: Value = "{3||2*|1*}".parse()?;
    /// assert_eq!(game.reduced(&Limits::new())?.to_string(), "{3||2|1}");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn reduced(&self, limits: &Limits) -> Result<Self> {
        self.derive(limits, Store::reduced)
    }

    /// The game cooled by its own temperature. A number stays as it is.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn freeze(&self, limits: &Limits) -> Result<Self> {
        self.derive(limits, Store::freeze)
    }

    /// Its image under the one symmetry of the order of games, which exchanges 0 and \*.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn companion(&self, limits: &Limits) -> Result<Self> {
        self.derive(limits, Store::companion)
    }

    /// The game in which each integer n is n copies of `from`, and every other move earns `to`.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn overheat(&self, from: &Self, to: &Self, limits: &Limits) -> Result<Self> {
        self.with(Function::Overheat, &[from, to], limits)
    }

    /// Norton's product: so many of `unit`.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn norton(&self, unit: &Self, limits: &Limits) -> Result<Self> {
        self.with(Function::Norton, &[unit], limits)
    }

    /// Conway's product of the two canonical forms.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn product(&self, other: &Self, limits: &Limits) -> Result<Self> {
        self.with(Function::Product, &[other], limits)
    }

    /// The game in which a player moves in `top`, or moves in this canonical form and so removes `top`.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn ordinal_sum(&self, top: &Self, limits: &Limits) -> Result<Self> {
        self.with(Function::OrdinalSum, &[top], limits)
    }

    /// A power of a game `{0|H}`, as `^<3>` is of `^`.
    ///
    /// # Errors
    ///
    /// If it has another form, the exponent is below 1, a limit is reached, or a form is nested too deep.
    pub fn pow(&self, exponent: &Dyadic, limits: &Limits) -> Result<Self> {
        self.with(Function::Pow, &[&exponent.clone().into()], limits)
    }

    /// The sum of its powers up to one, as `^[3]` is of `^`.
    ///
    /// # Errors
    ///
    /// If the exponent is negative, a limit is reached, or a form is nested too deep.
    pub fn pow_to(&self, exponent: &Dyadic, limits: &Limits) -> Result<Self> {
        self.with(Function::PowTo, &[&exponent.clone().into()], limits)
    }

    /// What a move gains for its player, the simplest first. A gain that another exceeds is left out.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn incentives(&self, limits: &Limits) -> Result<Vec<Self>> {
        let mut incentives = self.list(limits, Store::incentives)?;
        incentives.sort_unstable_by(Self::listing_order);
        Ok(incentives)
    }

    /// If it is an uptimal: its number plus its nimber, and then how many it has of `^`, `^<2>`, `^<3>` and so on.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn uptimal(&self, limits: &Limits) -> Result<Option<Vec<Self>>> {
        let terms = self.list(limits, |store, id| Ok(store.uptimal(id)?.unwrap_or_default()))?;
        Ok(Some(terms).filter(|terms| !terms.is_empty()))
    }

    /// Whether no number but 0 can be reached in its form.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn is_all_small(&self, limits: &Limits) -> Result<bool> {
        self.ask(limits, |store, id| Ok(store.is_all_small(id)))
    }

    /// Whether it lies between all the negative and all the positive numbers.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn is_infinitesimal(&self, limits: &Limits) -> Result<bool> {
        self.ask(limits, |store, id| Ok(store.is_infinitesimal(id)))
    }

    fn with(&self, function: Function, others: &[&Self], limits: &Limits) -> Result<Self> {
        let arguments = Vec::from_iter(
            [&self].into_iter().chain(others).map(|&each| Loopy::from(each.clone())),
        );
        Ok(function
            .game_of(&arguments, limits)?
            .as_short()
            .expect("short games give a short game")
            .clone())
    }

    fn list(
        &self,
        limits: &Limits,
        list: impl FnOnce(&mut Store, Id) -> Result<Vec<Id>>,
    ) -> Result<Vec<Self>> {
        self.ask(limits, |store, id| {
            list(store, id)?.into_iter().map(|id| store.export(id)).collect()
        })
    }
}
