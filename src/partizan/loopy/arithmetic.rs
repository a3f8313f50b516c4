//! Sums, negatives, order and outcomes. Each side of a result follows from one side of each operand.

use std::cmp::Ordering;

use super::{
    graph::Graph,
    store::{Link, LoopyStore, Node, Sides},
    survival::Survival,
};
use crate::{
    partizan::{Outcome, Pair, Side},
    support::{Error, Result},
};

impl LoopyStore {
    /// The game with these options, and with a pass for each side that `passes`.
    pub fn game(&mut self, options: &Pair<Vec<Sides>>, passes: &[Side]) -> Result<Sides> {
        let shorts = |side| options[side].iter().map(|option| option.as_short()).collect();
        if let ([Some(left), Some(right)], []) = (Side::BOTH.map(shorts), passes) {
            return self.shorts.game(Pair([left, right])).map(Sides::from);
        }
        Pair::try_from_fn(|draws| {
            self.solve((), draws, |_, (), side| {
                let known = options[side].iter().map(|option| Link::Known(option[draws]));
                Ok(known.chain(passes.contains(&side).then_some(Link::Open(()))).collect())
            })
        })
    }

    pub fn negative(&mut self, g: Sides) -> Result<Sides> {
        Pair::try_from_fn(|draws| {
            let node = g[draws.other()];
            if let Node::Short(id) = node {
                return self.shorts.negative(id).map(Node::Short);
            }
            let (_, draft) = self.explore(node, |store, node, side| {
                let options = store.options(node, side.other())?.into_iter();
                let negated = options.map(|option| match option {
                    Node::Short(id) => Ok(Link::Known(Node::Short(store.shorts.negative(id)?))),
                    loopy => Ok(Link::Open(loopy)),
                });
                negated.collect()
            })?;
            let is_stopper = self.height(node).is_some();
            Ok(if is_stopper { self.keep(&draft)? } else { self.settle(&draft, draws)? }[0])
        })
    }

    pub fn sum(&mut self, g: Sides, h: Sides) -> Result<Sides> {
        Pair::try_from_fn(|draws| self.sum_of_sides([g[draws], h[draws]], draws))
    }

    /// The upsum for Left, and the downsum for Right.
    pub fn side_of_sum(&mut self, g: Sides, h: Sides, draws: Side) -> Result<Sides> {
        let sum = self.sum_of_sides([g[draws], h[draws]], draws)?;
        self.stopper_side(Pair([sum; 2]), draws)
    }

    fn sum_of_sides(&mut self, pair: [Node; 2], draws: Side) -> Result<Node> {
        let root = match self.link_to_sum(pair, draws)? {
            Link::Known(sum) => return Ok(sum),
            Link::Open(root) => root,
        };
        let (pairs, draft) = self.explore(root, |store, [g, h], side| {
            let in_g = store.moves(g, side)?.into_iter().map(|option| [option, h]);
            let in_h = store.moves(h, side)?.into_iter().map(|option| [g, option]);
            in_g.chain(in_h).map(|pair| store.link_to_sum(pair, draws)).collect()
        })?;
        let sums = self.settle(&draft, draws)?;
        self.sums.extend(pairs.into_iter().map(|pair| (draws, pair)).zip(sums.iter().copied()));
        Ok(sums[0])
    }

    fn link_to_sum(&mut self, mut pair: [Node; 2], draws: Side) -> Result<Link<[Node; 2]>> {
        pair.sort_unstable();
        if let Some(sum) = self.sum_with_pseudonumber(pair)? {
            return Ok(Link::Known(sum));
        }
        Ok(match pair {
            [Node::Short(g), Node::Short(h)] => Link::Known(Node::Short(self.shorts.sum(g, h)?)),
            [Node::ZERO, other] => Link::Known(other),
            _ => self.sums.get(&(draws, pair)).map_or(Link::Open(pair), |&sum| Link::Known(sum)),
        })
    }

    /// The ordinal sum on a base that has these options.
    pub fn ordinal_sum_on(&mut self, base: &Pair<Vec<Sides>>, top: Sides) -> Result<Sides> {
        Pair::try_from_fn(|draws| {
            self.solve(top[draws], draws, |store, node, side| {
                let in_base = base[side].iter().map(|option| Link::Known(option[draws]));
                Ok(in_base.chain(store.moves(node, side)?.into_iter().map(Link::Open)).collect())
            })
        })
    }

    /// The base counts in its canonical form.
    pub fn ordinal_sum(&mut self, base: Sides, top: Sides) -> Result<Sides> {
        if let Some((base, top)) = base.as_short().zip(top.as_short()) {
            return self.shorts.ordinal_sum(base, top).map(Sides::from);
        }
        let options = Pair::try_from_fn(|side| self.options_of(base, side))?;
        self.ordinal_sum_on(&options, top)
    }

    /// `None` if they are confused with each other.
    pub fn compare(&mut self, g: Sides, h: Sides) -> Result<Option<Ordering>> {
        if let Some((g, h)) = g.as_short().zip(h.as_short()) {
            return self.shorts.compare(g, h);
        }
        let mut is_at_least = |g: Sides, h: Sides| -> Result<bool> {
            Ok(self.is_as_good(Side::Left, g[Side::Left], h[Side::Left])?
                && self.is_as_good(Side::Right, h[Side::Right], g[Side::Right])?)
        };
        Ok(match [is_at_least(g, h)?, is_at_least(h, g)?] {
            [false, false] => None,
            [above, below] => Some(above.cmp(&below)),
        })
    }

    /// Whether a side that gets the draws likes `g` at least as much as `h`.
    fn is_as_good(&mut self, side: Side, g: Node, h: Node) -> Result<bool> {
        match (g, h, self.owner_of_on(g)?, self.owner_of_on(h)?) {
            (Node::Short(g), Node::Short(h), ..) => self.shorts.is_as_good(side, g, h),
            (_, Node::Short(_), Some(owner), _) => Ok(owner == side),
            (Node::Short(_), _, _, Some(owner)) => Ok(owner != side),
            _ => {
                let [g, h] = [self.graph_of(g, side)?, self.graph_of(h, side)?];
                Ok(Survival::of(&g, &h, self.shorts.limits())?.as_second(0, 0))
            }
        }
    }

    fn graph_of(&mut self, node: Node, side: Side) -> Result<Graph> {
        Ok(self.graph(&Vec::new(), Some(node), side)?.0)
    }

    pub fn outcome(&mut self, g: Sides) -> Result<Outcome> {
        // Whether each side, with the draws on its side, wins as the first player and as the second.
        let holds = Pair::try_from_fn(|side| -> Result<_> {
            if let Node::Short(id) = g[side] {
                let outcome = self.shorts.outcome(id)?;
                return Ok((
                    outcome.is_won_by_starting(side),
                    !outcome.is_won_by_starting(side.other()),
                ));
            }
            let [own, zero] = [self.graph_of(g[side], side)?, self.graph_of(Node::ZERO, side)?];
            let survival = Survival::of(&own, &zero, self.shorts.limits())?;
            Ok((survival.as_first(0, 0), survival.as_second(0, 0)))
        })?;
        Ok(Outcome::of_starts(Side::BOTH.map(|side| {
            match (holds[side].0, holds[side.other()].1) {
                (true, true) => Outcome::D,
                (starter_holds, _) => Outcome::p_if(!starter_holds),
            }
        })))
    }

    /// `onside & offside`.
    pub fn sided(&mut self, onside: Sides, offside: Sides) -> Result<Sides> {
        let [on, off] =
            [self.stopper_side(onside, Side::Left)?, self.stopper_side(offside, Side::Right)?];
        if !self.compare(on, off)?.is_some_and(Ordering::is_ge) {
            return Err(Error::invalid("in G & H, the onside G must be at least the offside H"));
        }
        Ok(Pair([on[Side::Left], off[Side::Right]]))
    }

    /// The onside for Left, and the offside for Right, as a game of its own.
    pub fn stopper_side(&self, g: Sides, draws: Side) -> Result<Sides> {
        if self.height(g[draws]).is_some() {
            return Ok(Pair([g[draws]; 2]));
        }
        let side = if draws == Side::Left { "onside" } else { "offside" };
        Err(Error::out_of_reach(format!(
            "the {side} of this game equals no stopper, so the game has no canonical form"
        )))
    }

    pub fn is_stopper(&mut self, g: Sides) -> Result<bool> {
        let [on, off] = g.0;
        let are_stoppers = self.height(on).is_some() && self.height(off).is_some();
        Ok(are_stoppers && (on == off || self.is_as_good(Side::Left, off, on)?))
    }

    pub(super) fn as_stopper(&mut self, g: Sides) -> Result<Node> {
        if !self.is_stopper(g)? {
            return Err(Error::invalid(
                "this game is no stopper: ask about its onside or its offside",
            ));
        }
        Ok(g[Side::Left])
    }

    /// Those of a stopper, or of dud.
    pub fn options_of(&mut self, g: Sides, side: Side) -> Result<Vec<Sides>> {
        if Side::BOTH.map(Some) == [self.owner_of_on(g.0[0])?, self.owner_of_on(g.0[1])?] {
            return Ok(vec![g]);
        }
        let stopper = self.as_stopper(g)?;
        Ok(self.options(stopper, side)?.into_iter().map(|option| Pair([option; 2])).collect())
    }

    /// The upsum of a stopper and its negative.
    pub fn degree(&mut self, g: Sides) -> Result<Sides> {
        self.as_stopper(g)?;
        let negative = self.negative(g)?;
        self.side_of_sum(g, negative, Side::Left)
    }
}
