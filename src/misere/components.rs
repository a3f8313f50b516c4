//! Numbers the components of a ruleset's positions. The searches see only the numbers, so they are
//! compiled once for all rulesets.

use std::{fmt::Debug, hash::BuildHasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{
    engine::{Options, Ruleset},
    support::{Error, Limits, Result, meter::Meter},
};

/// The number of a position that is no sum, in its canonical form.
pub(super) type Component = u32;

/// A ruleset, as the searches see it.
pub(super) trait ComponentRules {
    /// Replaces `list` by the options of a component.
    fn options(&mut self, component: Component, list: &mut OptionList) -> Result<()>;

    fn size(&self, component: Component) -> Option<u32>;

    /// Only for one that has a size.
    fn difficulty(&self, component: Component) -> Option<f64>;

    fn may_recur(&self, component: Component) -> bool {
        self.size(component).is_none()
    }

    fn position(&self, component: Component) -> &dyn Debug;
}

#[derive(Default)]
pub(super) struct OptionList {
    pub parts: Vec<Component>,
    /// Where each option ends in `parts`.
    ends: Vec<usize>,
}

pub(super) struct Numbering<P> {
    positions: Vec<P>,
    components: HashTable<Component>,
    hasher: DefaultHashBuilder,
}

pub(super) struct NumberedRules<'a, R: Ruleset> {
    rules: &'a R,
    numbering: &'a mut Numbering<R::Position>,
    options: Options<R::Position>,
    /// The components that wait for their numbers.
    parts: Vec<R::Position>,
}

impl OptionList {
    /// The place of each option in `parts`.
    pub fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        [&0].into_iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| start..end)
    }
}

impl<P> Numbering<P> {
    pub fn new() -> Self {
        Self { positions: Vec::new(), components: HashTable::new(), hasher: Default::default() }
    }
}

impl<'a, R: Ruleset> NumberedRules<'a, R> {
    pub fn new(rules: &'a R, numbering: &'a mut Numbering<R::Position>, limits: &Limits) -> Self {
        Self { rules, numbering, options: Options::new(limits), parts: Vec::new() }
    }

    pub fn components(&mut self, sum: &[R::Position]) -> Result<Vec<Component>> {
        for position in sum {
            self.rules.components(position.clone(), &mut self.parts);
        }
        let mut numbers = Vec::new();
        self.number_parts(&mut numbers)?;
        Ok(numbers)
    }

    fn number_parts(&mut self, numbers: &mut Vec<Component>) -> Result<()> {
        let Numbering { positions, components, hasher } = &mut *self.numbering;
        for part in self.parts.drain(..) {
            let hash = hasher.hash_one(&part);
            if let Some(&known) = components.find(hash, |&each| positions[each as usize] == part) {
                numbers.push(known);
                continue;
            }
            if components.len() == components.capacity() {
                let bytes = 2 * components.allocation_size() + size_of_val(&positions[..]);
                Meter::new(self.options.limits()).reserve(bytes)?;
            }
            let new = Component::try_from(positions.len())
                .map_err(|_| Error::out_of_reach("a misère search may meet 2^32 positions"))?;
            positions.push(part);
            components.insert_unique(hash, new, |&each| hasher.hash_one(&positions[each as usize]));
            numbers.push(new);
        }
        Ok(())
    }
}

impl<R: Ruleset> ComponentRules for NumberedRules<'_, R> {
    fn options(&mut self, component: Component, list: &mut OptionList) -> Result<()> {
        list.parts.clear();
        list.ends.clear();
        self.rules.options(&self.numbering.positions[component as usize], &mut self.options)?;
        self.options.drain_components(self.rules, &mut self.parts, &mut list.ends);
        self.number_parts(&mut list.parts)
    }

    fn size(&self, component: Component) -> Option<u32> {
        self.rules.size(&self.numbering.positions[component as usize])
    }

    fn difficulty(&self, component: Component) -> Option<f64> {
        self.size(component)
            .and_then(|_| self.rules.difficulty(&self.numbering.positions[component as usize]))
    }

    fn position(&self, component: Component) -> &dyn Debug {
        &self.numbering.positions[component as usize]
    }
}
