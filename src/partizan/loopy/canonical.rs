//! The canonical stoppers that the positions of a graph equal, if draws go to Left.
//!
//! Every position of such a stopper equals some position of the graph, so its options can be read off the order of those.
//! `docs/internals/loopy.md` has the proof.

use super::{
    graph::Graph,
    store::{Draft, Link, LoopyStore, Node},
    survival::Survival,
};
use crate::{
    partizan::{Pair, Side},
    support::{Limits, Result},
};

struct Canonical {
    /// Only a vertex that stands for its class has options here.
    graph: Graph,
    /// For each vertex, the one that stands for its class, unless it equals no stopper.
    stoppers: Vec<Option<usize>>,
}

impl LoopyStore {
    /// The values of positions that all reach each other, if draws go to `side`. One that equals no stopper stays as it is.
    pub(super) fn simplify(&mut self, component: &Draft, side: Side) -> Result<Vec<Node>> {
        let (graph, followers) = self.graph(component, None, side)?;
        let canonical = Canonical::of(&graph, self.shorts.limits())?;
        let link = |vertex: usize| match vertex.checked_sub(component.len()) {
            Some(follower) => Link::Known(followers[follower]),
            None => Link::Open(vertex),
        };
        let options_of = |vertex: usize| {
            Pair::from_fn(|own| {
                let own = if own == side { Side::Left } else { Side::Right };
                let options = canonical.graph.options(vertex, own).iter();
                let is_stopper = canonical.stoppers[vertex].is_some();
                options.filter(|_| is_stopper).map(|&option| link(option)).collect()
            })
        };
        let stoppers = self.keep(&Vec::from_iter((0..component.len()).map(options_of)))?;
        let classes = &canonical.stoppers[..component.len()];
        let unsimplified = if classes.contains(&None) { self.add(component, None) } else { vec![] };
        let value = |(vertex, class): (usize, &Option<usize>)| match class.map(link) {
            Some(Link::Known(node)) => node,
            Some(Link::Open(class)) => stoppers[class],
            None => unsimplified[vertex],
        };
        Ok(classes.iter().enumerate().map(value).collect())
    }
}

impl Canonical {
    fn of(graph: &Graph, limits: &Limits) -> Result<Self> {
        let order = Survival::of(graph, graph, limits)?;
        let is_at_least = |g, h| order.as_second(g, h);
        let all = 0..graph.order();
        // The last of a class stands for it, since that is a stored game if any is.
        let last_equal = |g| all.clone().rfind(|&h| is_at_least(g, h) && is_at_least(h, g));
        let classes = Vec::from_iter(all.clone().map(|g| last_equal(g).unwrap_or(g)));
        let distinct = Vec::from_iter(all.clone().filter(|&g| classes[g] == g));

        let mut canonical = Graph(vec![Pair::default(); graph.order()]);
        for &g in &distinct {
            limits.check()?;
            let is_reversible = |h| graph.options(h, Side::Left).iter().any(|&r| is_at_least(r, g));
            let options = all.clone().filter(|&h| order.as_first(h, g) && !is_reversible(h));
            canonical.0[g][Side::Right] =
                best(options.map(|h| classes[h]), |a, b| is_at_least(b, a));
        }
        // A reply of Right's that only leads round to a draw reverses nothing. So here just his canonical options count.
        for &g in &distinct {
            limits.check()?;
            let is_reversible =
                |h| canonical.options(h, Side::Right).iter().any(|&r| is_at_least(g, r));
            let options = distinct.iter().filter(|&&h| order.as_first(g, h) && !is_reversible(h));
            canonical.0[g][Side::Left] = best(options.copied(), is_at_least);
        }
        drop(order);

        // A stopper that is found this way is never above its game, so one comparison proves them equal.
        let (is_stopper, check) = (canonical.stoppers(), Survival::of(&canonical, graph, limits)?);
        let proved =
            |&class: &usize| (is_stopper[class] && check.as_second(class, class)).then_some(class);
        Ok(Self { stoppers: classes.iter().map(proved).collect(), graph: canonical })
    }
}

/// The options that no other is as good as.
fn best(
    options: impl Iterator<Item = usize>,
    is_as_good: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let mut best = Vec::new();
    for option in options {
        if !best.iter().any(|&rival| is_as_good(rival, option)) {
            best.retain(|&rival| !is_as_good(option, rival));
            best.push(option);
        }
    }
    best
}
