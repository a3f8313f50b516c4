//! Loopy games, each stored as a graph whose short positions lie in a [`Store`].

use std::hash::Hash;

use hashbrown::HashMap;

use super::components::components;
use crate::{
    partizan::{
        Id, Pair, Side, Store,
        store::{MAX_HEIGHT, too_deep},
    },
    support::{Error, Limits, Result, text::grouped},
};

/// No more are listed for one value.
pub(super) const MOST_POSITIONS: usize = 1 << 22;

/// A game in one store: a canonical stopper, unless it equals none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::partizan) enum Node {
    Short(Id),
    Loopy(usize),
}

/// What a game is worth if draws go to Left, and if they go to Right: its onside and its offside.
pub(in crate::partizan) type Sides = Pair<Node>;

/// An option of a position that is being valued.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::partizan) enum Link<P = usize> {
    Known(Node),
    Open(P),
}

/// The options of some positions that are being valued.
pub(super) type Draft = Vec<Pair<Vec<Link>>>;

pub(in crate::partizan) struct LoopyStore {
    pub shorts: Store,
    vertices: Vec<Vertex>,
    /// Components of stoppers. One with a long cycle may be here in several orders.
    kept: HashMap<Draft, Vec<Node>>,
    simplified: HashMap<(Side, Draft), Vec<Node>>,
    pub(super) sums: HashMap<(Side, [Node; 2]), Node>,
}

struct Vertex {
    options: Pair<Vec<Node>>,
    /// A bound on how deeply its braces nest. `None` if it is no stopper.
    height: Option<u32>,
}

impl Node {
    pub const ZERO: Self = Self::Short(Id::ZERO);

    pub fn as_short(self) -> Option<Id> {
        if let Self::Short(id) = self { Some(id) } else { None }
    }
}

impl Sides {
    pub(in crate::partizan) fn as_short(self) -> Option<Id> {
        self[Side::Left].as_short().filter(|_| self[Side::Left] == self[Side::Right])
    }
}

impl From<Id> for Sides {
    fn from(id: Id) -> Self {
        Pair([Node::Short(id); 2])
    }
}

impl LoopyStore {
    pub fn new(limits: &Limits) -> Self {
        let (vertices, kept, simplified, sums) = Default::default();
        Self { shorts: Store::new(limits), vertices, kept, simplified, sums }
    }

    pub fn options(&mut self, node: Node, side: Side) -> Result<Vec<Node>> {
        Ok(match node {
            Node::Short(id) => {
                self.shorts.options(id, side)?.into_iter().map(Node::Short).collect()
            }
            Node::Loopy(index) => self.vertices[index].options[side].clone(),
        })
    }

    /// `None` if it is no stopper.
    pub(super) fn height(&self, node: Node) -> Option<u32> {
        match node {
            Node::Short(id) => Some(self.shorts.height(id)),
            Node::Loopy(index) => self.vertices[index].height,
        }
    }

    /// The value of a position, if draws go to `side`.
    pub fn solve<P: Copy + Eq + Hash>(
        &mut self,
        root: P,
        side: Side,
        options: impl FnMut(&mut Self, P, Side) -> Result<Vec<Link<P>>>,
    ) -> Result<Node> {
        let (_, draft) = self.explore(root, options)?;
        Ok(self.settle(&draft, side)?[0])
    }

    /// The open positions in reach of the first, and their options.
    pub(super) fn explore<P: Copy + Eq + Hash>(
        &mut self,
        root: P,
        mut options: impl FnMut(&mut Self, P, Side) -> Result<Vec<Link<P>>>,
    ) -> Result<(Vec<P>, Draft)> {
        let (mut positions, mut places) = (vec![root], HashMap::<P, usize>::from([(root, 0)]));
        let mut draft = Draft::new();
        while let Some(&position) = positions.get(draft.len()) {
            self.check_size(positions.len())?;
            let mut numbered = |link| match link {
                Link::Known(node) => Link::Known(node),
                Link::Open(option) => Link::Open(*places.entry(option).or_insert_with(|| {
                    positions.push(option);
                    positions.len() - 1
                })),
            };
            draft.push(Pair::try_from_fn(|side| -> Result<_> {
                Ok(options(self, position, side)?.into_iter().map(&mut numbered).collect())
            })?);
        }
        Ok((positions, draft))
    }

    pub(super) fn check_size(&self, positions: usize) -> Result<()> {
        if positions > MOST_POSITIONS {
            let most = grouped(MOST_POSITIONS);
            return Err(Error::out_of_reach(format!("a loopy game may reach {most} positions")));
        }
        self.shorts.limits().check()
    }

    /// The value of each position, if draws go to `side`.
    pub(super) fn settle(&mut self, draft: &Draft, side: Side) -> Result<Vec<Node>> {
        self.by_components(draft, &|store, component| {
            let key = (side, component);
            if let Some(values) = store.simplified.get(&key) {
                return Ok(values.clone());
            }
            let values = store.simplify(&key.1, side)?;
            store.simplified.insert(key, values.clone());
            Ok(values)
        })
    }

    /// Stores positions that are canonical stoppers already.
    pub(super) fn keep(&mut self, draft: &Draft) -> Result<Vec<Node>> {
        self.by_components(draft, &|store, component| {
            if let Some(nodes) = store.kept.get(&component) {
                return Ok(nodes.clone());
            }
            let below = component.iter().flat_map(|links| links.0.iter().flatten());
            let below = below.filter_map(|link| store.height(link.as_known()?)).max();
            let height = below.unwrap_or(0) + component.len() as u32;
            if height > MAX_HEIGHT {
                return Err(too_deep());
            }
            let nodes = store.add(&component, Some(height));
            store.kept.insert(component, nodes.clone());
            Ok(nodes)
        })
    }

    pub(super) fn add(&mut self, component: &Draft, height: Option<u32>) -> Vec<Node> {
        let first = self.vertices.len();
        let node = |link: &Link| match *link {
            Link::Known(node) => node,
            Link::Open(place) => Node::Loopy(first + place),
        };
        for links in component {
            let options = Pair::from_fn(|side| links[side].iter().map(node).collect());
            self.vertices.push(Vertex { options, height });
        }
        (first..self.vertices.len()).map(Node::Loopy).collect()
    }

    /// Values each set of positions that reach each other, once its options outside are known. A short one needs no `solve`.
    fn by_components(
        &mut self,
        draft: &Draft,
        solve: &dyn Fn(&mut Self, Draft) -> Result<Vec<Node>>,
    ) -> Result<Vec<Node>> {
        let open = |vertex: usize| draft[vertex].0.iter().flatten().filter_map(Link::as_open);
        let mut links = vec![Link::Known(Node::ZERO); draft.len()];
        for members in components(draft.len(), open) {
            self.shorts.limits().check()?;
            for (place, &member) in members.iter().enumerate() {
                links[member] = Link::Open(place);
            }
            let renumbered = |options: &[Link]| {
                let current = |link: &Link| link.as_open().map_or(*link, |vertex| links[vertex]);
                let mut options = Vec::from_iter(options.iter().map(current));
                options.sort_unstable();
                options.dedup();
                options
            };
            let options_of =
                |&member: &usize| Pair::from_fn(|side| renumbered(&draft[member][side]));
            let component = Vec::from_iter(members.iter().map(options_of));
            let shorts =
                |side| component[0][side].iter().map(|link| link.as_known()?.as_short()).collect();
            let values = match Side::BOTH.map(shorts) {
                [Some(left), Some(right)] => {
                    vec![Node::Short(self.shorts.game(Pair([left, right]))?)]
                }
                _ => solve(self, component)?,
            };
            for (member, value) in members.into_iter().zip(values) {
                links[member] = Link::Known(value);
            }
        }
        Ok(links.iter().filter_map(Link::as_known).collect())
    }
}

impl<P: Copy> Link<P> {
    fn as_known(&self) -> Option<Node> {
        if let Self::Known(node) = *self { Some(node) } else { None }
    }

    pub(super) fn as_open(&self) -> Option<P> {
        if let Self::Open(position) = *self { Some(position) } else { None }
    }
}
