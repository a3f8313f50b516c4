//! The value of a game that may be loopy, outside any store.

use std::{cmp::Ordering, fmt, ops::Neg, str::FromStr, sync::Arc};

use serde::{Serialize, Serializer};

use super::store::{LoopyStore, Sides};
use crate::{
    partizan::{
        Answer, Function, Outcome, Pair, Side, Value, expression,
        names::{Name, name_of_last},
        print,
        value::Form,
    },
    support::{Error, Limits, Result, text::abridged},
};

/// The value of a game in which play may go on for ever, and is then a draw. Two are `==` just when the games are equal.
///
/// It is a pair of canonical *stoppers*, in which no endless play alternates: the *onside*, which is the game with draws
/// given to Left, and the *offside*. A short game is both its own sides.
///
/// ```
/// use grundy::{Limits, partizan::{Loopy, Outcome}};
///
/// let limits = &Limits::new();
/// let over: Loopy = "{0|pass}".parse()?;
/// let difference = over.plus(&-&over, limits)?;
/// assert_eq!(difference.to_string(), "over & under");
/// assert_eq!(difference.outcome(limits)?, Outcome::D);
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// The methods that take limits fail if one is reached, if a game is [too large](crate::manual::loopy#limits), or if a side of
/// the result equals no stopper.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Loopy(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Short(Value),
    Sided(Arc<Pair<Arc<[Form]>>>),
}

impl LoopyStore {
    pub fn import(&mut self, value: &Loopy) -> Result<Sides> {
        match &value.0 {
            Repr::Short(value) => self.shorts.import(value).map(Sides::from),
            Repr::Sided(sides) => Pair::try_from_fn(|draws| {
                Ok(self.import_forms(&sides[draws])?[sides[draws].len() - 1])
            }),
        }
    }

    pub fn export(&mut self, g: Sides) -> Result<Loopy> {
        Ok(Loopy(match g.as_short() {
            Some(id) => Repr::Short(self.shorts.export(id)?),
            None => Repr::Sided(Pair::try_from_fn(|draws| self.forms(g, draws))?.into()),
        }))
    }
}

impl Loopy {
    /// Reads a value, as [`FromStr`] does, but within limits.
    ///
    /// # Errors
    ///
    /// If the text is no value, and then the error points at the character; or as for [the type](Self).
    pub fn read(text: &str, limits: &Limits) -> Result<Self> {
        expression::read(text, limits)
    }

    /// The value of the game in which Left and Right have these options.
    ///
    /// # Errors
    ///
    /// As for [the type](Self).
    pub fn new(left: &[Self], right: &[Self], limits: &Limits) -> Result<Self> {
        let (store, options) = (&mut LoopyStore::new(limits), Pair([left, right]));
        let options = Pair::try_from_fn(|side| {
            options[side].iter().map(|option| store.import(option)).collect::<Result<_>>()
        })?;
        let game = store.game(&options, &[])?;
        store.export(game)
    }

    /// The short game that it equals, if there is one.
    pub fn as_short(&self) -> Option<&Value> {
        if let Repr::Short(value) = &self.0 { Some(value) } else { None }
    }

    /// Whether its two sides are equal.
    pub fn is_stopper(&self) -> bool {
        self.forms(Side::Left) == self.forms(Side::Right)
    }

    /// What it is worth if draws go to Left.
    #[must_use]
    pub fn onside(&self) -> Self {
        self.side(Side::Left)
    }

    /// What it is worth if draws go to Right.
    #[must_use]
    pub fn offside(&self) -> Self {
        self.side(Side::Right)
    }

    fn forms(&self, draws: Side) -> &Arc<[Form]> {
        match &self.0 {
            Repr::Short(value) => &value.forms,
            Repr::Sided(sides) => &sides[draws],
        }
    }

    fn side(&self, draws: Side) -> Self {
        let forms = self.forms(draws).clone();
        if forms.iter().enumerate().all(|(place, form)| form.options().all(|option| option < place))
        {
            return Value { forms }.into();
        }
        Self(Repr::Sided(Pair([forms.clone(), forms]).into()))
    }

    fn ask<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(&mut LoopyStore, Sides) -> Result<T>,
    ) -> Result<T> {
        let store = &mut LoopyStore::new(limits);
        let own = store.import(self)?;
        ask(store, own)
    }

    /// The sum, in which a player moves in either game.
    ///
    /// # Errors
    ///
    /// As for [the type](Self).
    pub fn plus(&self, other: &Self, limits: &Limits) -> Result<Self> {
        self.ask(limits, |store, own| {
            let other = store.import(other)?;
            let sum = store.sum(own, other)?;
            store.export(sum)
        })
    }

    /// The onside of the sum.
    ///
    /// # Errors
    ///
    /// As for [the type](Self).
    pub fn upsum(&self, other: &Self, limits: &Limits) -> Result<Self> {
        Function::Upsum.game_of(&[self.clone(), other.clone()], limits)
    }

    /// The offside of the sum.
    ///
    /// # Errors
    ///
    /// As for [the type](Self).
    pub fn downsum(&self, other: &Self, limits: &Limits) -> Result<Self> {
        Function::Downsum.game_of(&[self.clone(), other.clone()], limits)
    }

    /// How loopy a stopper is: the upsum of it and its negative. That of a short game is 0.
    ///
    /// # Errors
    ///
    /// If it is no stopper, or as for [the type](Self).
    pub fn degree(&self, limits: &Limits) -> Result<Self> {
        Function::Degree.game_of(std::slice::from_ref(self), limits)
    }

    /// The ordinal sum with this as its base, which counts in its canonical form.
    ///
    /// # Errors
    ///
    /// If the base is no stopper, or as for [the type](Self).
    pub fn ordinal_sum(&self, top: &Self, limits: &Limits) -> Result<Self> {
        Function::OrdinalSum.game_of(&[self.clone(), top.clone()], limits)
    }

    /// `None` if the two are confused with each other.
    ///
    /// # Errors
    ///
    /// As for [the type](Self).
    pub fn compare(&self, other: &Self, limits: &Limits) -> Result<Option<Ordering>> {
        self.ask(limits, |store, own| {
            store.import(other).and_then(|other| store.compare(own, other))
        })
    }

    /// Who wins, or draws.
    ///
    /// # Errors
    ///
    /// As for [the type](Self).
    pub fn outcome(&self, limits: &Limits) -> Result<Outcome> {
        self.ask(limits, LoopyStore::outcome)
    }

    /// The options of a stopper, or of `dud`, the simplest first.
    ///
    /// # Errors
    ///
    /// If it is neither, or as for [the type](Self).
    pub fn options(&self, side: Side, limits: &Limits) -> Result<Vec<Self>> {
        self.ask(limits, |store, own| {
            store.options_of(own, side).and_then(|options| store.export_all(options))
        })
    }

    /// For a question that only a short game answers.
    pub(crate) fn to_short(&self) -> Result<&Value> {
        self.as_short().ok_or_else(|| {
            Error::invalid(format!(
                "this needs a short game, but {} is loopy",
                abridged(&self.to_string(), 60)
            ))
        })
    }

    /// Whether [`options`](Self::options) has any to give.
    pub(crate) fn has_form(&self) -> bool {
        self.is_stopper() || self.is_dud()
    }

    fn is_dud(&self) -> bool {
        Side::BOTH.into_iter().all(|side| name_of_last(self.forms(side)) == Some(Name::On(side)))
    }

    /// The text that reads back, unless it is too long.
    pub(crate) fn in_full(&self) -> Option<String> {
        self.joined(print::in_full)
    }

    fn joined(&self, print: impl Fn(&[Form]) -> Option<String>) -> Option<String> {
        let [onside, offside] = Side::BOTH.map(|draws| self.forms(draws));
        if self.is_stopper() {
            print(onside)
        } else if self.is_dud() {
            Some("dud".to_owned())
        } else {
            Some(format!("{} & {}", print(onside)?, print(offside)?))
        }
    }

    /// An order for listing values: the short ones first, and then the smaller forms.
    pub(crate) fn listing_order(&self, other: &Self) -> Ordering {
        fn key(value: &Loopy) -> (bool, [(usize, &[Form]); 2]) {
            let sides = Side::BOTH.map(|draws| &**value.forms(draws));
            (value.as_short().is_none(), sides.map(|forms| (forms.len(), forms)))
        }
        key(self).cmp(&key(other))
    }
}

impl LoopyStore {
    /// The simplest first.
    pub fn export_all(&mut self, games: Vec<Sides>) -> Result<Vec<Loopy>> {
        let exported =
            games.into_iter().map(|g| self.shorts.limits().check().and_then(|()| self.export(g)));
        let mut exported = exported.collect::<Result<Vec<_>>>()?;
        exported.sort_unstable_by(Loopy::listing_order);
        Ok(exported)
    }
}

impl From<Value> for Loopy {
    fn from(value: Value) -> Self {
        Self(Repr::Short(value))
    }
}

impl From<Loopy> for Answer {
    fn from(value: Loopy) -> Self {
        if let Repr::Short(value) = value.0 { Self::Value(value) } else { Self::Loopy(value) }
    }
}

impl Neg for &Loopy {
    type Output = Loopy;

    fn neg(self) -> Loopy {
        self.ask(&Limits::new(), |store, own| store.negative(own).and_then(|g| store.export(g)))
            .expect("a negative is no larger than its game")
    }
}

impl FromStr for Loopy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Limits::new())
    }
}

impl fmt::Display for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.joined(|forms| Some(print::text(forms))).unwrap_or_default())
    }
}

impl fmt::Debug for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Loopy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
