//! The one trait that a partizan game implements.

use std::{fmt::Debug, hash::Hash};

use super::{Estimate, Side, Value};
use crate::{engine::Options, support::Result};

/// The rules of a partizan game: the options of each position, for Left and for Right. If play can go round in a cycle, values are
/// [`Loopy`](super::Loopy).
///
/// ```
/// use grundy::{Limits, Options, Result, partizan::{Ruleset, Side, Solver}};
///
/// /// Left cuts a cake between two columns, and Right between two rows.
/// struct Cutcake;
///
/// impl Ruleset for Cutcake {
///     type Position = (u32, u32);
///
///     fn options(
///         &self,
///         &(rows, columns): &(u32, u32),
///         side: Side,
///         options: &mut Options<(u32, u32)>,
///     ) -> Result<()> {
///         match side {
///             Side::Left => (1..columns)
///                 .try_for_each(|cut| options.push_sum([(rows, cut), (rows, columns - cut)])),
///             Side::Right => (1..rows)
///                 .try_for_each(|cut| options.push_sum([(cut, columns), (rows - cut, columns)])),
///         }
///     }
/// }
///
/// assert_eq!(Solver::new(Cutcake).value(&(2, 8), &Limits::new())?, 3.into());
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Ruleset {
    /// A position. Its `Debug` form appears in the error that shows a cycle.
    type Position: Clone + Eq + Hash + Debug;

    /// Lists every position that one move of this side reaches. Repeats do no harm.
    ///
    /// # Errors
    ///
    /// To pass on an error of `options`, or one of your own, which
    /// [`Error::other`](crate::Error::other) wraps.
    fn options(
        &self,
        position: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<()>;

    /// Adds to `parts` the independent parts of a position, each in a canonical form, so that the
    /// solver meets symmetric positions only once. Their sum must have the value of the position.
    fn components(&self, position: Self::Position, parts: &mut Parts<Self::Position>) {
        parts.push(position);
    }

    /// Whether the components have the game tree of their position, and not only its value. Only then are they used in
    /// misère play.
    fn splits_exactly(&self) -> bool {
        false
    }

    /// About how many pieces or squares are still in play. A size promises that play ends, which lets a
    /// [`Game`](crate::Game) use several threads. The search for who wins replaces each small component by its value.
    fn size(&self, _position: &Self::Position) -> Option<u32> {
        None
    }

    /// What a glance tells of a position, which need not be a component. The search for who wins tries the
    /// moves in the order of their estimates, and stops where bounds decide. With none, it counts each side's
    /// options.
    fn estimate(&self, _position: &Self::Position) -> Option<Estimate> {
        None
    }

    /// How many options Left has and Right, if that is quicker to tell than to list them.
    #[doc(hidden)]
    fn count_options(&self, _position: &Self::Position) -> Option<[u32; 2]> {
        None
    }

    /// What theory says of a component. Only built-in games can give it.
    #[doc(hidden)]
    fn shortcut(&self, _position: &Self::Position) -> Option<Shortcut<Self::Position>> {
        None
    }
}

/// The list that [`Ruleset::components`] fills.
#[derive(Debug)]
pub struct Parts<P>(
    /// Each with whether it counts as its negative.
    pub(super) Vec<(P, bool)>,
);

/// A way to a value that needs no list of options.
pub enum Shortcut<P> {
    Value(Value),
    /// A tree of Hackenbush, from its root up, with a game on the top of each edge.
    Tree(Vec<(TreeEdge, P)>),
}

#[derive(Clone, Copy)]
pub struct TreeEdge {
    /// With none, either side may cut it.
    pub owner: Option<Side>,
    /// The earlier edge that it stands on, unless it is the root.
    pub below: Option<usize>,
}

impl<P> Shortcut<P> {
    pub(crate) fn map<Q>(self, turn: impl Fn(P) -> Q) -> Shortcut<Q> {
        match self {
            Self::Value(value) => Shortcut::Value(value),
            Self::Tree(tree) => {
                Shortcut::Tree(tree.into_iter().map(|(edge, load)| (edge, turn(load))).collect())
            }
        }
    }
}

impl<P> Default for Parts<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P> Parts<P> {
    /// Adds a part.
    #[inline]
    pub fn push(&mut self, position: P) {
        self.0.push((position, false));
    }

    /// Adds a part that is this position with the roles of Left and Right exchanged.
    #[inline]
    pub fn push_negative(&mut self, position: P) {
        self.0.push((position, true));
    }

    /// Adds a part, or its negative.
    #[inline]
    pub(crate) fn push_signed(&mut self, position: P, is_negative: bool) {
        self.0.push((position, is_negative));
    }

    /// Each with whether it counts as its negative.
    pub(crate) fn into_signed(self) -> Vec<(P, bool)> {
        self.0
    }

    /// Adds the lesser of two forms of one part. The second has the roles exchanged.
    #[inline]
    pub(crate) fn push_least(&mut self, position: P, negative: P)
    where
        P: Ord,
    {
        self.0.push(if position <= negative { (position, false) } else { (negative, true) });
    }
}
