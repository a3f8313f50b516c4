//! Thermographs: the stops of a game as it is cooled (*On Numbers and Games*, chapter 9).

use std::{cmp::Ordering, sync::Arc};

use hashbrown::HashMap;

use super::{Dyadic, Id, Pair, Side, Store};
use crate::support::Result;

/// The stops of a game, at each temperature from -1 up. Its two walls meet at the game's temperature,
/// and from there rise as one mast, at its mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: Pair<Wall>,
}

/// Temperatures, rising, each with a stop. Between them the slope is 0 or ±1, and above the last 0.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wall(Vec<(Dyadic, Dyadic)>);

/// The thermographs of the values in a store, from some temperature up.
pub(super) struct Thermographs {
    lowest: Dyadic,
    known: HashMap<Id, Arc<Thermograph>>,
}

impl Thermograph {
    /// The corners of a wall, each as a temperature and a stop, from -1 to where the walls meet.
    pub fn wall(&self, side: Side) -> &[(Dyadic, Dyadic)] {
        &self.walls[side].0
    }

    /// Each temperature at which either wall has a corner, with Left's stop and Right's.
    pub fn corners(&self) -> Vec<[Dyadic; 3]> {
        let [left, right] = &self.walls.0;
        let corners = Wall::corners(left, right).into_iter();
        corners.map(|t| [t.clone(), left.at(&t), right.at(&t)]).collect()
    }

    /// Where the walls meet.
    pub fn temperature(&self) -> &Dyadic {
        &self.walls[Side::Left].top().0
    }

    /// The number at which the mast stands.
    pub fn mean(&self) -> &Dyadic {
        &self.walls[Side::Left].top().1
    }

    /// Given for each side the best wall among its options, before the tax on moving there.
    fn between(best: &Pair<Wall>) -> Self {
        let taxed = |side: Side, t: &Dyadic| &best[side].at(t) - &t.towards(side);
        let gap = |t: &Dyadic| &taxed(Side::Left, t) - &taxed(Side::Right, t);
        let mut corners = Wall::corners(&best[Side::Left], &best[Side::Right]);
        // The gap narrows by 0, 1 or 2 for each degree, and above all corners by 2.
        let met = corners.iter().position(|t| gap(t) <= Dyadic::default()).unwrap_or(corners.len());
        let temperature = match corners[..met].last() {
            None => corners[0].clone(),
            Some(below) => {
                let is_gentle = |above: &Dyadic| &gap(below) - &gap(above) == above - below;
                below + &gap(below).halved(u64::from(!corners.get(met).is_some_and(is_gentle)))
            }
        };
        corners.truncate(met);
        corners.push(temperature);
        Self { walls: Pair::from_fn(|side| Wall::through(&corners, |t| taxed(side, t))) }
    }
}

impl Wall {
    fn top(&self) -> &(Dyadic, Dyadic) {
        &self.0[self.0.len() - 1]
    }

    fn at(&self, t: &Dyadic) -> Dyadic {
        let above = self.0.partition_point(|(corner, _)| corner <= t);
        let (from, stop) = &self.0[above - 1];
        match self.0.get(above).map_or(Ordering::Equal, |(_, next)| next.cmp(stop)) {
            Ordering::Less => stop - &(t - from),
            Ordering::Equal => stop.clone(),
            Ordering::Greater => stop + &(t - from),
        }
    }

    fn corners(a: &Self, b: &Self) -> Vec<Dyadic> {
        let mut corners: Vec<Dyadic> = a.0.iter().chain(&b.0).map(|(t, _)| t.clone()).collect();
        corners.sort_unstable();
        corners.dedup();
        corners
    }

    /// Through these temperatures, of which only the ends and the true corners are kept.
    fn through(temperatures: &[Dyadic], stop: impl Fn(&Dyadic) -> Dyadic) -> Self {
        let mut points: Vec<(Dyadic, Dyadic)> = Vec::new();
        for t in temperatures {
            let next = stop(t);
            if let [.., (_, before), (_, last)] = &points[..]
                && before.cmp(last) == last.cmp(&next)
            {
                points.pop();
            }
            points.push((t.clone(), next));
        }
        Self(points)
    }

    /// At each temperature, the one of two walls that a side likes better. Both lean the same way.
    fn better(&self, other: &Self, side: Side) -> Self {
        let lead = |t: &Dyadic| (&self.at(t) - &other.at(t)).towards(side);
        let sign = |t: &Dyadic| lead(t).cmp(&Dyadic::default()) as i8;
        let mut corners = Self::corners(self, other);
        let crossed = corners.windows(2).filter(|ends| sign(&ends[0]) * sign(&ends[1]) < 0);
        let crossings: Vec<Dyadic> = crossed.map(|ends| &ends[0] + &lead(&ends[0]).abs()).collect();
        corners.extend(crossings);
        corners.sort_unstable();
        Self::through(&corners, |t| if sign(t) > 0 { self.at(t) } else { other.at(t) })
    }
}

impl Thermographs {
    pub fn whole() -> Self {
        Self { lowest: (-1).into(), known: HashMap::new() }
    }

    /// Enough for temperatures and means, and every simple value is then a bare mast.
    pub fn from_zero() -> Self {
        Self { lowest: 0.into(), known: HashMap::new() }
    }

    pub fn temperature_and_mean(&mut self, store: &mut Store, g: Id) -> Result<(Dyadic, Dyadic)> {
        if let Some(number) = store.as_number(g) {
            return Ok((Dyadic::new(-1, number.exponent()), number.clone()));
        }
        self.of(store, g).map(|graph| (graph.temperature().clone(), graph.mean().clone()))
    }

    pub fn of(&mut self, store: &mut Store, g: Id) -> Result<Arc<Thermograph>> {
        if let Some(known) = self.known.get(&g) {
            return Ok(known.clone());
        }
        let mast = store.as_simple(g).filter(|simple| {
            self.lowest.is_zero() || simple.is_number() && simple.number.is_integer()
        });
        let graph = Arc::new(match mast {
            Some(simple) => {
                let mast = Wall(vec![(self.lowest.clone(), simple.number.clone())]);
                Thermograph { walls: Pair([mast.clone(), mast]) }
            }
            None => {
                let options = store.map_options(g, |store, _, option| self.of(store, option))?;
                Thermograph::between(&Pair::from_fn(|side| {
                    let walls = options[side].iter().map(|graph| graph.walls[side.other()].clone());
                    let best = walls.reduce(|best, wall| best.better(&wall, side));
                    best.expect("only an integer lacks an option for a side")
                }))
            }
        });
        self.known.insert(g, graph.clone());
        Ok(graph)
    }
}
