//! The one trait that a game implements.

use std::{fmt::Debug, hash::Hash, iter::Take, vec};

use hashbrown::HashSet;

use super::{Axes, Coordinates, Remodelled, Sieve, Strategy};
use crate::{
    nimber::Nimber,
    support::{Error, Limit, Limits, Result},
};

/// The rules of an impartial game: the options of each position.
///
/// ```
/// use grundy::{Options, Result, Ruleset, Solver};
///
/// /// Knock down one pin, or two neighbours, from a row.
/// struct Kayles;
///
/// impl Ruleset for Kayles {
///     type Position = u32;
///
///     fn options(&self, &pins: &u32, options: &mut Options<u32>) -> Result<()> {
///         for left in (1..=2).filter_map(|hit| pins.checked_sub(hit)) {
///             for part in 0..=left / 2 {
///                 options.push_sum([part, left - part])?;
///             }
///         }
///         Ok(())
///     }
/// }
///
/// assert_eq!(Solver::new(Kayles).value(&27)?.get(), 8);
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Ruleset {
    /// A position. Its `Debug` form appears in the error that shows a cycle.
    type Position: Clone + Eq + Hash + Debug;

    /// Lists every position that one move reaches. Repeats do no harm.
    ///
    /// Among options of equal [size](Self::size), the pruned search tries the sums first, and then the
    /// others in this order.
    ///
    /// # Errors
    ///
    /// To pass on an error of `options`, or one of your own, which
    /// [`Error::other`](crate::Error::other) wraps.
    fn options(
        &self,
        position: &Self::Position,
        options: &mut Options<Self::Position>,
    ) -> Result<()>;

    /// The normal-play value, where a theory gives it without search.
    fn known_value(&self, _position: &Self::Position) -> Option<Nimber> {
        None
    }

    /// Lists at least the options that have this normal-play value. A game whose positions have
    /// too many options to list can find those few directly.
    ///
    /// # Errors
    ///
    /// As for [`options`](Self::options).
    fn options_with_value(
        &self,
        position: &Self::Position,
        _value: Nimber,
        options: &mut Options<Self::Position>,
    ) -> Result<()> {
        self.options(position, options)
    }

    /// A size that every move lowers, such as the number of free squares.
    ///
    /// The pruned search then tries the smallest options first, and solves the small parts of a sum
    /// before the large one. A size also promises that play cannot go round in a cycle, which lets the
    /// search rule values out by counting options, and lets a [`Game`](crate::Game) use several threads.
    fn size(&self, _position: &Self::Position) -> Option<u32> {
        None
    }

    /// A guess, of 1 or more, at the work of proving a position lost. A game that gives this and a
    /// [`size`](Self::size) gets proof-number search. That pays where options are dear to list, and
    /// one good choice among them saves nearly all the work.
    fn difficulty(&self, _position: &Self::Position) -> Option<f64> {
        None
    }

    /// A small number that no other position has. The search then keeps the position in an array,
    /// which is faster than a hash table, as long as the numbers are not spread too thinly.
    fn dense_index(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Adds to `parts` the independent parts of a position, each in a canonical form, so that the
    /// solver meets symmetric positions only once.
    ///
    /// The sum of the parts must have the same game tree as the position, because misère play
    /// uses this too: drop a part with no move, but never a part of value 0 or a pair of twins.
    fn components(&self, position: Self::Position, parts: &mut Vec<Self::Position>) {
        parts.push(position);
    }

    /// Faster rules for this position and what follows it. Only built-in games can give them.
    #[doc(hidden)]
    fn remodel(&self, _position: &Self::Position) -> Option<Remodelled<Self::Position>> {
        None
    }

    /// Whether a position has a value, if the rules can tell that quicker than the pruned search.
    #[doc(hidden)]
    fn has_value(&self, _position: &Self::Position, _value: u64) -> Option<bool> {
        None
    }

    /// A few natural numbers that no other position has, for one with no dense index. The search
    /// then keeps the position in an array with an axis for each.
    #[doc(hidden)]
    fn coordinates(&self, _position: &Self::Position) -> Option<(Axes, impl Coordinates)>
    where
        Self: Sized,
    {
        None::<(Axes, std::iter::Empty<i64>)>
    }

    /// Lists the options for the plain search, the solved ones by their values alone. It must have
    /// no side effect. After `None`, what it listed is dropped and `options` is asked.
    #[doc(hidden)]
    fn sift(&self, _position: &Self::Position, _: &mut Sieve<'_, Self::Position>) -> Option<()> {
        None
    }

    /// The searches that these rules need. No others are compiled for them.
    #[doc(hidden)]
    fn strategy() -> Strategy<Self>
    where
        Self: Sized,
    {
        Strategy::ANY
    }
}

/// The list that [`Ruleset::options`] fills. An option is a sum of none, one or several positions.
///
/// Adding an option fails only when a limit is reached; pass the error on with `?`.
#[derive(Debug)]
pub struct Options<P> {
    parts: Vec<P>,
    /// Where each option ends in `parts`.
    ends: Vec<usize>,
    /// The list is cut off at this many options.
    most: usize,
    limits: Limits,
}

impl<P> Options<P> {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { parts: Vec::new(), ends: Vec::new(), most: usize::MAX, limits: limits.clone() }
    }

    /// The options of `position`.
    pub(crate) fn of<R: Ruleset<Position = P>>(
        rules: &R,
        position: &P,
        limits: &Limits,
    ) -> Result<Self> {
        let mut options = Self::new(limits);
        rules.options(position, &mut options)?;
        Ok(options)
    }

    /// The first `most` distinct options that `fill` lists. It may be called several times.
    pub(crate) fn distinct(
        most: usize,
        limits: &Limits,
        fill: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<Vec<Vec<P>>>
    where
        P: Clone + Eq + Hash,
    {
        let mut room = most;
        loop {
            room = room.saturating_mul(4).max(1);
            let mut options = Self { most: room, ..Self::new(limits) };
            let is_cut_off = match fill(&mut options) {
                Ok(()) => false,
                Err(Error::Limit(Limit::Reach(_))) if options.ends.len() >= room => true,
                Err(error) => return Err(error),
            };
            let mut seen = HashSet::new();
            let distinct = options.iter().filter(|&sum| seen.insert(sum));
            let found: Vec<_> = distinct.take(most).map(<[P]>::to_vec).collect();
            if found.len() == most || !is_cut_off {
                return Ok(found);
            }
        }
    }

    /// Adds a move to one position.
    ///
    /// # Errors
    ///
    /// If a limit of the search is reached. Pass the error on, with `?`.
    #[inline]
    pub fn push(&mut self, position: P) -> Result<()> {
        self.push_sum([position])
    }

    /// Adds a move that leaves several independent positions, or none.
    ///
    /// # Errors
    ///
    /// As for [`push`](Self::push).
    #[inline]
    pub fn push_sum(&mut self, parts: impl IntoIterator<Item = P>) -> Result<()> {
        self.parts.extend(parts);
        self.end_option()
    }

    /// Adds a move to each of a few positions.
    #[inline]
    pub(crate) fn push_each(&mut self, positions: impl Iterator<Item = P>) -> Result<()> {
        let first = self.parts.len();
        self.parts.extend(positions);
        self.ends.extend(first + 1..self.parts.len() + 1);
        Ok(())
    }

    /// Adds a part to the option that [`end_option`](Self::end_option) will end. It is made in its
    /// place, because copying a value that was just written field by field stalls the processor.
    #[inline(always)]
    pub(crate) fn push_part(&mut self, make: impl FnOnce() -> P) {
        self.parts.extend(std::iter::once_with(make));
    }

    #[inline]
    pub(crate) fn end_option(&mut self) -> Result<()> {
        self.ends.push(self.parts.len());
        let count = self.ends.len();
        if count.is_multiple_of(1024) { check(count, self.most, &self.limits) } else { Ok(()) }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[P]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.parts[start..end])
    }

    /// Empties the list, one option after another.
    #[inline]
    pub(super) fn drain(&mut self) -> Drain<'_, P> {
        Drain { positions: self.parts.drain(..), ends: self.ends.drain(..), start: 0 }
    }

    /// Empties the list, and shows `visit` the positions of each option.
    #[inline]
    pub(crate) fn drain_each(&mut self, mut visit: impl FnMut(Take<&mut vec::Drain<'_, P>>)) {
        let Drain { mut positions, ends, mut start } = self.drain();
        for end in ends {
            visit(positions.by_ref().take(end - start));
            start = end;
        }
    }

    /// Empties the list into `parts` as canonical components, and notes in `ends` where each
    /// option ends there.
    pub(crate) fn drain_components<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        parts: &mut Vec<P>,
        ends: &mut Vec<usize>,
    ) {
        self.drain().split_next(usize::MAX, rules, parts, ends);
    }
}

fn check(count: usize, most: usize, limits: &Limits) -> Result<()> {
    limits.check()?;
    if count >= most {
        return Err(Error::out_of_reach("there are too many options to list"));
    }
    Ok(())
}

/// The options that have yet to be taken from a list.
pub(super) struct Drain<'a, P> {
    positions: vec::Drain<'a, P>,
    ends: vec::Drain<'a, usize>,
    start: usize,
}

impl<P> Drain<'_, P> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ends.len() == 0
    }

    /// As [`Options::drain_components`] does, for the next `count` options.
    #[inline]
    pub fn split_next<R: Ruleset<Position = P>>(
        &mut self,
        count: usize,
        rules: &R,
        parts: &mut Vec<P>,
        ends: &mut Vec<usize>,
    ) {
        for end in self.ends.by_ref().take(count) {
            for position in self.positions.by_ref().take(end - self.start) {
                rules.components(position, parts);
            }
            ends.push(parts.len());
            self.start = end;
        }
    }
}
