//! The value of a position of a ruleset in which play can return to a position.

use std::hash::Hash;

use hashbrown::HashMap;

use super::{
    Loopy,
    components::components,
    store::{Draft, Link, LoopyStore, Sides},
};
use crate::{
    engine::Options,
    partizan::{Id, Pair, Parts, Ruleset, Shortcut, Side},
    support::{Error, Limits, Result},
};

/// The components that have been solved.
pub(crate) struct LoopyParts<P> {
    store: LoopyStore,
    values: HashMap<Signed<P>, Sides>,
}

/// A component, and whether it counts as its negative.
type Signed<P> = (P, bool);

/// All the components that one position can reach without passing a solved one.
struct Region<P> {
    parts: Vec<Signed<P>>,
    places: HashMap<Signed<P>, usize>,
    /// For each part, the terms of each option.
    options: Vec<Pair<Vec<Vec<usize>>>>,
    values: Vec<Option<Sides>>,
}

impl<P: Clone + Eq + Hash> LoopyParts<P> {
    pub fn new() -> Self {
        Self { store: LoopyStore::new(&Limits::new()), values: HashMap::new() }
    }

    pub fn value<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        position: P,
        limits: &Limits,
    ) -> Result<Loopy> {
        self.store.shorts.within(limits);
        let (parts, places, options, values) = Default::default();
        let mut region = Region { parts, places, options, values };
        let terms = region.terms(rules, [position], false);
        self.explore(rules, &mut region, limits)?;
        let successors = |part: usize| region.options[part].0.iter().flatten().flatten().copied();
        for members in components(region.parts.len(), successors) {
            if region.values[members[0]].is_none() {
                self.solve(&members, &mut region)?;
            }
        }
        let sum = self.sum(&terms, &region)?.expect("every part is solved");
        self.store.export(sum)
    }

    fn explore<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        region: &mut Region<P>,
        limits: &Limits,
    ) -> Result<()> {
        while let Some(signed) = region.parts.get(region.options.len()).cloned() {
            limits.step(region.options.len() as u64, None, "positions")?;
            limits.reserve_entry(&region.places)?;
            self.store.check_size(region.parts.len())?;
            let mut value = self.values.get(&signed).copied();
            let (part, is_negative) = signed;
            if let (Some(Shortcut::Value(known)), false) = (rules.shortcut(&part), is_negative) {
                value = Some(self.store.shorts.import(&known)?.into());
            }
            let mut options = Pair::<Vec<_>>::default();
            for side in Side::BOTH.into_iter().filter(|_| value.is_none()) {
                let mut listed = Options::new(limits);
                rules.options(&part, if is_negative { side.other() } else { side }, &mut listed)?;
                listed.drain_each(|sum| options[side].push(region.terms(rules, sum, is_negative)));
            }
            region.options.push(options);
            region.values.push(value);
        }
        Ok(())
    }

    /// Values parts that reach each other, once all their other options have values.
    fn solve(&mut self, members: &[usize], region: &mut Region<P>) -> Result<()> {
        let places: HashMap<usize, usize> = members.iter().copied().zip(0..).collect();
        let mut drafts = Pair([Draft::new(), Draft::new()]);
        for &member in members {
            let mut links = Pair::<Pair<Vec<Link>>>::default();
            for side in Side::BOTH {
                for terms in &region.options[member][side] {
                    let sum = self.sum(terms, region)?;
                    for draws in Side::BOTH {
                        links[draws][side].push(match sum {
                            Some(sum) => Link::Known(sum[draws]),
                            None => Link::Open(places[&region.only_open_term(terms)?]),
                        });
                    }
                }
            }
            for (draft, links) in drafts.0.iter_mut().zip(links.0) {
                draft.push(links);
            }
        }
        let values = Pair::try_from_fn(|draws| self.store.settle(&drafts[draws], draws))?;
        for (place, &member) in members.iter().enumerate() {
            let value = Pair::from_fn(|draws| values[draws][place]);
            region.values[member] = Some(value);
            self.values.insert(region.parts[member].clone(), value);
        }
        Ok(())
    }

    /// `None` unless every term has its value.
    fn sum(&mut self, terms: &[usize], region: &Region<P>) -> Result<Option<Sides>> {
        let mut sum = Id::ZERO.into();
        for &term in terms {
            let Some(value) = region.values[term] else { return Ok(None) };
            sum = self.store.sum(sum, value)?;
        }
        Ok(Some(sum))
    }
}

impl<P: Clone + Eq + Hash> Region<P> {
    /// The places of the components of a sum, or of its negative.
    fn terms<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        sum: impl IntoIterator<Item = P>,
        is_negated: bool,
    ) -> Vec<usize> {
        let mut parts = Parts::default();
        for position in sum {
            rules.components(position, &mut parts);
        }
        let place = |(part, is_negative): Signed<P>| {
            *self.places.entry((part, is_negative != is_negated)).or_insert_with_key(|signed| {
                self.parts.push(signed.clone());
                self.parts.len() - 1
            })
        };
        parts.0.into_iter().map(place).collect()
    }

    /// In a move that stays on a cycle, all the other terms must be worth 0.
    fn only_open_term(&self, terms: &[usize]) -> Result<usize> {
        let counts = |&&term: &&usize| self.values[term] != Some(Id::ZERO.into());
        match terms.iter().filter(counts).collect::<Vec<_>>()[..] {
            [&term] => Ok(term),
            _ => Err(Error::out_of_reach(
                "a position can come back with more parts beside it, so the game has no end of positions",
            )),
        }
    }
}
