//! Remoteness: how many moves a game lasts if the winner hurries and the loser delays (Smith, 1966).
//!
//! Positions are explored breadth first, and solved backwards from the ends. So play may go round in a cycle, and a quick
//! win is found even in a game that has no end of positions.

use std::{fmt, hash::Hash};

use hashbrown::HashMap;
use serde::{Serialize, Serializer};

use super::{Convention, Outcome};
use crate::support::{Limits, Result};

/// Once so many positions have been met, they are asked whether they decide the question, and again whenever they double.
const FIRST_LOOK: usize = 1 << 12;

/// How long a game lasts if the winner hurries and the loser delays. It serialises as a number, or as `"inf"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Remoteness {
    /// So many moves. In normal play the first player wins if they are odd, and in misère play if they are even.
    Moves(u32),
    /// The game is a draw.
    Endless,
}

/// The remoteness of every position that has been solved, under one convention.
pub(crate) struct RemotenessTable<P> {
    convention: Convention,
    solved: HashMap<P, Remoteness>,
}

/// Adds the options of a position. It may leave out those that lose, if there is one that wins.
pub(crate) type ListOptions<'a, P> = &'a mut dyn FnMut(&P, &mut Vec<P>) -> Result<()>;

/// The unsolved positions around one, in the order of their distance from it.
struct Region<P> {
    positions: Vec<P>,
    places: HashMap<P, u32>,
    /// For each position, those that have a move to it.
    sources: Vec<Vec<u32>>,
    /// For each position whose options have been listed, how many it has.
    counts: Vec<u32>,
    /// For each remoteness, the positions that have a move to a solved one of it.
    exits: Vec<Vec<u32>>,
}

impl Remoteness {
    /// For the player to move.
    pub(crate) fn outcome(self, convention: Convention) -> Outcome {
        match self {
            Self::Moves(moves) => Outcome::p_if(u64::from(moves % 2) == convention.losing_heap()),
            Self::Endless => Outcome::D,
        }
    }
}

impl<P: Clone + Eq + Hash> RemotenessTable<P> {
    pub fn new(convention: Convention) -> Self {
        Self { convention, solved: HashMap::new() }
    }

    pub fn known(&self, position: &P) -> Option<Remoteness> {
        self.solved.get(position).copied()
    }

    pub fn of(&mut self, root: P, list: ListOptions<'_, P>, limits: &Limits) -> Result<Remoteness> {
        if let Some(known) = self.known(&root) {
            return Ok(known);
        }
        let (positions, places, sources, counts, exits) = Default::default();
        let mut region = Region { positions, places, sources, counts, exits };
        region.place(root);
        let mut next_look = FIRST_LOOK;
        for distance in 0.. {
            self.explore_further(&mut region, list, limits)?;
            if region.counts.len() == region.positions.len() {
                break;
            }
            if region.positions.len() >= next_look {
                next_look = 2 * region.positions.len();
                let found = region.solve(self.convention, limits)?;
                if found[0] <= Remoteness::Moves(distance) {
                    // A quicker end would lie wholly in what has been explored. The same holds one move on.
                    let near = region.positions.into_iter().zip(&region.sources).zip(&found);
                    let exact =
                        near.filter(|&((_, sources), &own)| sources.contains(&0) && own < found[0]);
                    self.solved.extend(exact.map(|((position, _), &own)| (position, own)));
                    return Ok(found[0]);
                }
            }
        }
        let found = region.solve(self.convention, limits)?;
        for (position, &remoteness) in region.positions.into_iter().zip(&found) {
            limits.reserve_entry(&self.solved)?;
            self.solved.insert(position, remoteness);
        }
        Ok(found[0])
    }

    /// Lists the options of the positions at the next distance.
    fn explore_further(
        &self,
        region: &mut Region<P>,
        list: ListOptions<'_, P>,
        limits: &Limits,
    ) -> Result<()> {
        let mut options = Vec::new();
        for from in region.counts.len()..region.positions.len() {
            limits.step((self.solved.len() + from) as u64, None, "positions")?;
            list(&region.positions[from], &mut options)?;
            region.counts.push(options.len() as u32);
            for option in options.drain(..) {
                match self.solved.get(&option) {
                    Some(&Remoteness::Moves(moves)) => {
                        at(&mut region.exits, moves).push(from as u32)
                    }
                    Some(Remoteness::Endless) => {}
                    None => {
                        limits.reserve_entry(&region.places)?;
                        let to = region.place(option);
                        region.sources[to as usize].push(from as u32);
                    }
                }
            }
        }
        Ok(())
    }
}

impl<P: Clone + Eq + Hash> Region<P> {
    fn place(&mut self, position: P) -> u32 {
        *self.places.entry(position).or_insert_with_key(|position| {
            self.positions.push(position.clone());
            self.sources.push(Vec::new());
            self.positions.len() as u32 - 1
        })
    }

    /// Round r settles the positions whose first lost option has the remoteness r, or whose last won one has. A position
    /// that has not been explored counts as a draw.
    fn solve(&self, convention: Convention, limits: &Limits) -> Result<Vec<Remoteness>> {
        let mut found = vec![Remoteness::Endless; self.positions.len()];
        let mut unsettled = self.counts.clone();
        let mut latest = Vec::from_iter((0..unsettled.len()).filter(|&end| unsettled[end] == 0));
        let mut moves = 0;
        while !latest.is_empty() || (moves as usize) < self.exits.len() {
            limits.check()?;
            let is_lost = Remoteness::Moves(moves).outcome(convention) == Outcome::P;
            for &position in &latest {
                found[position] = Remoteness::Moves(moves);
            }
            let sources = std::mem::take(&mut latest)
                .into_iter()
                .flat_map(|position| &self.sources[position]);
            for &source in sources.chain(self.exits.get(moves as usize).into_iter().flatten()) {
                let options = &mut unsettled[source as usize];
                if *options > 0 {
                    *options = if is_lost { 0 } else { *options - 1 };
                    latest.extend((*options == 0).then_some(source as usize));
                }
            }
            moves += 1;
        }
        Ok(found)
    }
}

fn at(lists: &mut Vec<Vec<u32>>, index: u32) -> &mut Vec<u32> {
    lists.resize(lists.len().max(index as usize + 1), Vec::new());
    &mut lists[index as usize]
}

impl fmt::Display for Remoteness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Endless => f.pad("inf"),
        }
    }
}

impl Serialize for Remoteness {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Moves(moves) => serializer.serialize_u32(moves),
            Self::Endless => serializer.collect_str(self),
        }
    }
}
