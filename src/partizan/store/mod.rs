//! Canonical forms, each stored once, so that equal values have equal ids. Sums and comparisons are
//! remembered.
//!
//! The methods recurse over options. That is bounded by [`MAX_HEIGHT`] and [`MAX_NESTING`].

mod canonical;
mod dominated;
mod heat;
mod infinitesimal;
mod order;
mod ordinal;
mod product;
mod reduced;
mod sum;
mod weight;

use std::{hash::BuildHasher, ops::Range};

use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};
use num_bigint::BigInt;

use super::{Dyadic, Pair, Side, simple::Simple};
use crate::support::{Error, Limit, Limits, Result};

/// How deeply the braces of a canonical form may nest.
pub(super) const MAX_HEIGHT: u32 = 200;

/// How deeply the methods may call each other. A sum of the two highest forms fits, and so does an
/// unoptimised build on a stack of 2 MB.
const MAX_NESTING: u32 = 2 * MAX_HEIGHT + 50;

const STEPS_PER_CHECK: u64 = 256;

/// A value in one store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub const ZERO: Self = Self(0);
}

#[derive(Default)]
pub(crate) struct Store {
    nodes: Vec<Node>,
    /// The options of all nodes. Those of one node and side lie together, sorted.
    options: Vec<Id>,
    simples: Vec<Simple>,
    simple_ids: HashMap<Simple, Id>,
    /// The nodes that are not simple, by their options.
    trees: HashTable<Id>,
    hasher: DefaultHashBuilder,
    sums: HashMap<[Id; 2], Id>,
    negatives: HashMap<Id, Id>,
    ordinal_sums: HashMap<[Id; 2], Id>,
    /// Whether the first is at most the second.
    comparisons: HashMap<[Id; 2], bool>,
    limits: Limits,
    nesting: u32,
    steps: u64,
    /// The count of steps at which work is cancelled.
    last_step: Option<u64>,
    /// Whether moves are being weighed against a large simple value. That takes sums, which must not
    /// weigh in their turn.
    is_weighing: bool,
    /// Counts the forms that have been simplified, so that each has its own notes in the nodes.
    round: u64,
}

struct Node {
    /// Places in the store's options. A simple value gets them on demand.
    options: Option<Pair<Range<u32>>>,
    /// A place among the store's simple values.
    simple: Option<u32>,
    /// The numbers at which play stops if Left starts, and if Right does.
    stops: Pair<Id>,
    /// The same numbers, as [`Dyadic::rough`] gives them.
    rough_stops: Pair<i64>,
    /// How deeply its braces nest.
    height: u32,
    /// The largest nimber among the simple values that its form ends in.
    largest_star: u64,
    /// For each side: twice the last round in which it was compared with the form being simplified,
    /// plus 1 if it was as good.
    notes: Pair<u64>,
}

impl Store {
    pub fn new(limits: &Limits) -> Self {
        let mut store = Self { limits: limits.clone(), ..Self::default() };
        store.simple(Simple::default());
        store
    }

    /// Puts the work that follows under these limits.
    pub fn within(&mut self, limits: &Limits) -> &mut Self {
        self.limits = limits.clone();
        self
    }

    /// Does `work`, unless it takes more than so many steps. Those are the same on every machine.
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.last_step = Some(self.steps.saturating_add(steps));
        let result = work(self);
        let was_over_budget = self.spend(0).is_err();
        self.last_step = None;
        match result {
            Err(Error::Limit(Limit::Cancelled)) if was_over_budget => Ok(None),
            result => result.map(Some),
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps as u64;
        match self.last_step {
            Some(last) if self.steps > last => Err(Error::Limit(Limit::Cancelled)),
            _ => Ok(()),
        }
    }

    /// Drops the sums or the comparisons that it remembers, if they are more.
    pub(super) fn forget_results_beyond(&mut self, most: usize) {
        if self.sums.len() > most {
            self.sums.clear();
        }
        if self.comparisons.len() > most {
            self.comparisons.clear();
        }
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Notes that the caller is so many brackets deep in an expression, which uses the same stack.
    pub(super) fn set_brackets(&mut self, depth: u32) {
        self.nesting = 2 * depth;
    }

    pub(super) fn simple(&mut self, value: Simple) -> Id {
        if let Some(&id) = self.simple_ids.get(&value) {
            return id;
        }
        let number = (!value.is_number()).then(|| self.number(value.number.clone()));
        let id = Id(self.nodes.len() as u32);
        self.nodes.push(Node {
            options: None,
            simple: Some(self.simples.len() as u32),
            stops: Pair([number.unwrap_or(id); 2]),
            rough_stops: Pair([value.number.rough(); 2]),
            height: 0,
            largest_star: value.star,
            notes: Pair::default(),
        });
        self.simples.push(value.clone());
        self.simple_ids.insert(value, id);
        id
    }

    pub fn number(&mut self, number: Dyadic) -> Id {
        self.simple(number.into())
    }

    pub fn nimber(&mut self, star: u64) -> Id {
        self.simple(Simple::nimber(star))
    }

    /// The form with these options, which must be canonical and not simple.
    pub(super) fn tree(&mut self, mut options: Pair<Vec<Id>>) -> Result<Id> {
        for options in &mut options.0 {
            options.sort_unstable();
        }
        let key = Pair::from_fn(|side| &options[side][..]);
        let hash = self.hasher.hash_one(key);
        if let Some(&id) =
            self.trees.find(hash, |&id| listed(&self.nodes, &self.options, id) == key)
        {
            return Ok(id);
        }
        let below = || options.0.iter().flatten().map(|&option| self.node(option));
        let height = 1 + below().map(|node| node.height).max().unwrap_or(0);
        if height > MAX_HEIGHT {
            return Err(too_deep());
        }
        let largest_star = below().map(|node| node.largest_star).max().unwrap_or(0);
        let stops = Pair::from_fn(|side| self.best_stop(side, &options[side]).unwrap_or_default());
        let node = Node {
            options: Some(self.list(&options)?),
            simple: None,
            stops,
            rough_stops: Pair::from_fn(|side| self.node(stops[side]).rough_stops[side]),
            height,
            largest_star,
            notes: Pair::default(),
        };
        let id = Id(self.nodes.len() as u32);
        self.nodes.push(node);
        let rehash = |&id: &Id| self.hasher.hash_one(listed(&self.nodes, &self.options, id));
        self.trees.insert_unique(hash, id, rehash);
        Ok(id)
    }

    /// A value of another store in this one. `copies` has those that were made before.
    pub(super) fn copy(&mut self, id: Id, from: &Self, copies: &mut HashMap<Id, Id>) -> Result<Id> {
        if let Some(&copy) = copies.get(&id) {
            return Ok(copy);
        }
        let copy = match from.as_simple(id) {
            Some(simple) => self.simple(simple.clone()),
            None => {
                let options = listed(&from.nodes, &from.options, id);
                let options = Pair::try_from_fn(|side| {
                    options[side].iter().map(|&option| self.copy(option, from, copies)).collect()
                })?;
                self.tree(options)?
            }
        };
        copies.insert(id, copy);
        Ok(copy)
    }

    fn list(&mut self, options: &Pair<Vec<Id>>) -> Result<Pair<Range<u32>>> {
        // There are fewer nodes than options, so this keeps the ids in range too.
        if self.options.len() + options.0.iter().map(Vec::len).sum::<usize>() > 1 << 31 {
            return Err(Error::out_of_reach("there are too many canonical forms to store"));
        }
        Ok(Pair::from_fn(|side| {
            let start = self.options.len() as u32;
            self.options.extend(&options[side]);
            start..self.options.len() as u32
        }))
    }

    fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub(super) fn as_simple(&self, id: Id) -> Option<&Simple> {
        self.node(id).simple.map(|index| &self.simples[index as usize])
    }

    pub(super) fn as_number(&self, id: Id) -> Option<&Dyadic> {
        self.as_simple(id).filter(|_| self.is_number(id)).map(|simple| &simple.number)
    }

    pub(super) fn as_nimber(&self, id: Id) -> Option<u64> {
        self.as_simple(id)?.to_nimber()
    }

    fn as_integer(&self, id: Id) -> Option<BigInt> {
        self.as_number(id).filter(|number| number.is_integer()).map(|n| n.numerator().clone())
    }

    /// The simple values in which its form ends.
    fn leaves(&self, id: Id) -> Vec<&Simple> {
        let (mut leaves, mut pending, mut seen) = (Vec::new(), vec![id], HashSet::new());
        while let Some(id) = pending.pop() {
            match self.as_simple(id) {
                Some(simple) => leaves.push(simple),
                None => {
                    let options = listed(&self.nodes, &self.options, id).0.into_iter().flatten();
                    pending.extend(options.filter(|&&option| seen.insert(option)));
                }
            }
        }
        leaves
    }

    fn is_number(&self, id: Id) -> bool {
        self.node(id).stops[Side::Left] == id
    }

    pub(super) fn height(&self, id: Id) -> u32 {
        self.node(id).height
    }

    /// The number at which play stops if this side starts.
    pub(super) fn stop(&self, id: Id, side: Side) -> &Dyadic {
        self.as_number(self.node(id).stops[side]).expect("a stop is a number")
    }

    /// The best stop that a side can get by moving to one of these.
    fn best_stop(&self, side: Side, options: &[Id]) -> Option<Id> {
        let stops = options.iter().map(|&option| self.node(option).stops[side.other()]);
        stops.max_by(|&a, &b| side.sees(self.compare_numbers(a, b)))
    }

    /// The least nimber that is remote: it and all larger ones compare alike with this value, and with
    /// its sum with any number and ups (*On Numbers and Games*, chapter 16).
    pub fn remote_star(&self, id: Id) -> u64 {
        (self.node(id).largest_star | 1).saturating_add(1)
    }

    /// Where the options of a side lie.
    #[inline]
    fn places(&mut self, id: Id, side: Side) -> Result<Range<usize>> {
        let places = match &self.node(id).options {
            Some(places) => places[side].clone(),
            None => self.expand(id)?[side].clone(),
        };
        Ok(places.start as usize..places.end as usize)
    }

    /// The same, but none for a number. Beside a game that is no number, nobody should move in one.
    #[inline]
    fn places_avoiding_numbers(&mut self, id: Id, side: Side) -> Result<Range<usize>> {
        if self.is_number(id) { Ok(0..0) } else { self.places(id, side) }
    }

    #[cold]
    fn expand(&mut self, id: Id) -> Result<Pair<Range<u32>>> {
        let simple = self.as_simple(id).expect("a tree has its options").clone();
        let options = Pair::try_from_fn(|side| -> Result<_> {
            Ok(simple.options(side)?.into_iter().map(|option| self.simple(option)).collect())
        })?;
        let places = self.list(&options)?;
        self.nodes[id.0 as usize].options = Some(places.clone());
        Ok(places)
    }

    /// The options of the canonical form.
    pub fn options(&mut self, id: Id, side: Side) -> Result<Vec<Id>> {
        self.places(id, side).map(|places| self.options[places].to_vec())
    }

    /// What `turn` makes of each option, by its side.
    pub(super) fn map_options<T>(
        &mut self,
        id: Id,
        mut turn: impl FnMut(&mut Self, Side, Id) -> Result<T>,
    ) -> Result<Pair<Vec<T>>> {
        self.nested(|store| {
            let mut turned = Pair([Vec::new(), Vec::new()]);
            for side in Side::BOTH {
                for place in store.places(id, side)? {
                    turned[side].push(turn(store, side, store.options[place])?);
                }
            }
            Ok(turned)
        })
    }

    /// Every recursion passes through here.
    #[inline]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CHECK) {
            self.spend(0)?;
            self.limits.check()?;
        }
        if self.nesting == MAX_NESTING {
            return Err(too_deep());
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result
    }
}

fn listed<'a>(nodes: &[Node], options: &'a [Id], id: Id) -> Pair<&'a [Id]> {
    let places = nodes[id.0 as usize].options.clone().unwrap_or_default();
    Pair(places.0.map(|places| &options[places.start as usize..places.end as usize]))
}

#[cold]
pub(super) fn too_deep() -> Error {
    Error::out_of_reach(format!("a canonical form may be nested at most {MAX_HEIGHT} deep"))
}
