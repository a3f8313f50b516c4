//! A canonical form on its own, outside any store.

use std::{cmp::Ordering, ops::Neg, str::FromStr, sync::Arc};

use hashbrown::HashMap;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::{
    Dyadic, Id, Outcome, Pair, Side, Store, Thermograph, expression, simple::Simple,
    thermograph::Thermographs,
};
use crate::{
    nimber::Nimber,
    support::{Error, Limits, Result},
};

/// The value of a short game: its canonical form. Two are `==` just when the games are equal.
///
/// It reads whatever [`evaluate`](super::evaluate) does. It prints and serialises as text that reads
/// back, unless that would pass 100,000 characters: then the text is abbreviated, and says so.
///
/// The methods that take limits fail if one is reached, or if a form would be nested over 200 deep.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// Each position of the form once, by rising height and then in their own order, so the value
    /// itself comes last. That order depends on nothing but the value.
    pub(super) forms: Arc<[Form]>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Form {
    Simple(Simple),
    /// The places of the options among the forms, rising.
    Tree(Pair<Vec<usize>>),
}

impl Form {
    /// The places of the options of both sides.
    pub fn options(&self) -> impl Iterator<Item = usize> {
        let options = if let Self::Tree(options) = self { &options.0[..] } else { &[] };
        options.iter().flatten().copied()
    }
}

impl Store {
    pub fn import(&mut self, value: &Value) -> Result<Id> {
        let mut ids: Vec<Id> = Vec::new();
        for form in value.forms.iter() {
            ids.push(match form {
                Form::Simple(simple) => self.simple(simple.clone()),
                Form::Tree(options) => self.tree(Pair::from_fn(|side| {
                    options[side].iter().map(|&place| ids[place]).collect()
                }))?,
            });
        }
        Ok(ids[ids.len() - 1])
    }

    pub fn export(&mut self, id: Id) -> Result<Value> {
        let mut levels = vec![Vec::new(); self.height(id) as usize + 1];
        let mut places = HashMap::from([(id, 0)]);
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            levels[self.height(id) as usize].push(id);
            for side in Side::BOTH {
                if self.height(id) > 0 {
                    let options = self.options(id, side)?.into_iter();
                    pending.extend(options.filter(|&option| places.insert(option, 0).is_none()));
                }
            }
        }
        let mut forms = Vec::new();
        for level in levels {
            let level = level.into_iter().map(|id| Ok((self.form(id, &places)?, id)));
            let mut level = level.collect::<Result<Vec<_>>>()?;
            level.sort_unstable();
            for (form, id) in level {
                places.insert(id, forms.len());
                forms.push(form);
            }
        }
        Ok(Value { forms: forms.into() })
    }

    fn form(&mut self, id: Id, places: &HashMap<Id, usize>) -> Result<Form> {
        if let Some(simple) = self.as_simple(id) {
            return Ok(Form::Simple(simple.clone()));
        }
        let mut options = self.map_options(id, |_, _, option| Ok(places[&option]))?;
        for options in &mut options.0 {
            options.sort_unstable();
        }
        Ok(Form::Tree(options))
    }

    pub fn temperature_and_mean(&mut self, id: Id) -> Result<(Dyadic, Dyadic)> {
        Thermographs::from_zero().temperature_and_mean(self, id)
    }
}

impl Value {
    /// The value of the game in which Left and Right have these options.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn new(left: &[Self], right: &[Self], limits: &Limits) -> Result<Self> {
        let store = &mut Store::new(limits);
        let options = Pair([left, right]);
        let options = Pair::try_from_fn(|side| {
            options[side].iter().map(|option| store.import(option)).collect::<Result<_>>()
        })?;
        let game = store.game(options)?;
        store.export(game)
    }

    /// Reads a value, as [`FromStr`] does, but within limits.
    ///
    /// # Errors
    ///
    /// If the text is no short game, and then the error points at the character; or if a limit is reached.
    pub fn read(text: &str, limits: &Limits) -> Result<Self> {
        expression::read(text, limits)?.to_short().cloned()
    }

    pub(super) fn ask<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(&mut Store, Id) -> Result<T>,
    ) -> Result<T> {
        let store = &mut Store::new(limits);
        let id = store.import(self)?;
        ask(store, id)
    }

    pub(super) fn derive(
        &self,
        limits: &Limits,
        derive: impl FnOnce(&mut Store, Id) -> Result<Id>,
    ) -> Result<Self> {
        self.ask(limits, |store, id| derive(store, id).and_then(|derived| store.export(derived)))
    }

    pub(super) fn root(&self) -> &Form {
        &self.forms[self.forms.len() - 1]
    }

    /// The number that it is, if it is one.
    pub fn to_number(&self) -> Option<&Dyadic> {
        match self.root() {
            Form::Simple(simple) if simple.is_number() => Some(&simple.number),
            _ => None,
        }
    }

    /// The nimber that it is, if it is one.
    pub fn to_nimber(&self) -> Option<Nimber> {
        match self.root() {
            Form::Simple(simple) => simple.to_nimber().map(Nimber::from),
            _ => None,
        }
    }

    /// The options of the canonical form, the simplest first.
    ///
    /// # Errors
    ///
    /// If a limit is reached. The options of a nimber above \*1000 are out of reach.
    pub fn options(&self, side: Side, limits: &Limits) -> Result<Vec<Self>> {
        let mut options = self.ask(limits, |store, id| {
            let options = store.options(id, side)?.into_iter();
            options.map(|id| limits.check().and(store.export(id))).collect::<Result<Vec<_>>>()
        })?;
        options.sort_unstable_by(Self::listing_order);
        Ok(options)
    }

    /// The sum, in which a player moves in either game.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn plus(&self, other: &Self, limits: &Limits) -> Result<Self> {
        self.derive(limits, |store, id| store.import(other).and_then(|other| store.sum(id, other)))
    }

    /// `None` if the two are confused with each other: whoever starts their difference wins it.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn compare(&self, other: &Self, limits: &Limits) -> Result<Option<Ordering>> {
        self.ask(limits, |store, id| store.import(other).and_then(|other| store.compare(id, other)))
    }

    /// Who wins.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn outcome(&self, limits: &Limits) -> Result<Outcome> {
        self.ask(limits, Store::outcome)
    }

    /// The day on which the value is born: the length of the longest run of moves in its form.
    pub fn birthday(&self) -> BigUint {
        let mut days: Vec<BigUint> = Vec::new();
        for form in self.forms.iter() {
            days.push(match form {
                Form::Simple(simple) => simple.birthday(),
                Form::Tree(_) => {
                    let latest = form.options().map(|place| &days[place]).max();
                    latest.map_or(BigUint::ZERO, |day| day + 1u8)
                }
            });
        }
        days.pop().unwrap_or_default()
    }

    /// The number that best play reaches if this side starts, and both stop at the first number.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn stop(&self, side: Side, limits: &Limits) -> Result<Dyadic> {
        self.ask(limits, |store, id| Ok(store.stop(id, side).clone()))
    }

    /// How urgent it is to move. An integer has -1, and m/2^k with odd m has -1/2^k.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn temperature(&self, limits: &Limits) -> Result<Dyadic> {
        self.temperature_and_mean(limits).map(|(temperature, _)| temperature)
    }

    /// What each copy is worth in a sum of very many.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn mean(&self, limits: &Limits) -> Result<Dyadic> {
        self.temperature_and_mean(limits).map(|(_, mean)| mean)
    }

    pub(crate) fn temperature_and_mean(&self, limits: &Limits) -> Result<(Dyadic, Dyadic)> {
        self.ask(limits, Store::temperature_and_mean)
    }

    /// The stops at every temperature.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn thermograph(&self, limits: &Limits) -> Result<Thermograph> {
        self.ask(limits, |store, id| Ok(Thermograph::clone(&*Thermographs::whole().of(store, id)?)))
    }

    /// The game with a tax on each move.
    ///
    /// # Errors
    ///
    /// If the tax is -1 or less, or a limit is reached.
    pub fn cool(&self, by: &Dyadic, limits: &Limits) -> Result<Self> {
        self.derive(limits, |store, id| store.cool(id, by))
    }

    /// The game with a reward for each move, except in a number.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a form is nested too deep.
    pub fn heat(&self, by: &Self, limits: &Limits) -> Result<Self> {
        self.derive(limits, |store, id| store.import(by).and_then(|by| store.heat(id, by)))
    }

    /// About how many ups it is worth.
    ///
    /// # Errors
    ///
    /// If the game has none, or a limit is reached.
    pub fn atomic_weight(&self, limits: &Limits) -> Result<Self> {
        self.derive(limits, Store::atomic_weight)
    }

    /// An order for listing values: the smaller forms first, and numbers by their size.
    pub(crate) fn listing_order(&self, other: &Self) -> Ordering {
        self.forms.len().cmp(&other.forms.len()).then_with(|| self.forms.cmp(&other.forms))
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        Self { forms: [Form::Simple(number.into())].into() }
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Dyadic::from(integer).into()
    }
}

impl From<Nimber> for Value {
    fn from(nimber: Nimber) -> Self {
        Self { forms: [Form::Simple(Simple::nimber(nimber.get()))].into() }
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        self.derive(&Limits::new(), Store::negative).expect("a negative is no deeper than its game")
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Limits::new())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
