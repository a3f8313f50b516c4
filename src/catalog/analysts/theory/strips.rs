//! Boards that are heap games in disguise, at any length. A strip of Cram is Dawson's Kayles, and Node
//! Kayles on a path is Dawson's chess. A move on a cycle leaves a path three vertices shorter.

use std::marker::PhantomData;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::{Analyst, MisereSearch, PartMove, Searched, State, Theory};
use crate::{
    catalog::{
        Action, Value,
        analysts::{
            HeapAnalyst,
            heaps::{heap_state, read_heap},
        },
    },
    engine::Outcome,
    games::{Cram, NodeKayles, Playable},
    support::{Limits, Result, text::abridged},
};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::catalog) enum Lie {
    Row,
    Column,
    Ring,
}

/// The state of a strip too long for the search.
#[derive(Clone)]
pub(in crate::catalog) struct Strip {
    lie: Lie,
    length: BigUint,
}

/// How one game's strips are written, and their moves named.
pub(in crate::catalog) trait Disguise: Send + Sync {
    type Rules: Playable<Position: Send + Sync> + Send + Sync + 'static;
    const CODE: &str;
    const LONGEST_SEARCHED: u8;

    fn read(text: &str) -> Option<(Lie, &str)>;

    fn print(lie: Lie, length: &BigUint) -> String;

    /// The move that takes so many tokens and leaves so many `before` them.
    fn describe(lie: Lie, before: &BigUint, taken: &BigUint) -> String;
}

pub(in crate::catalog) struct CramStrips;
pub(in crate::catalog) struct Paths;

pub(in crate::catalog) struct StripTheory<D> {
    heaps: HeapAnalyst,
    disguise: PhantomData<D>,
}

impl Disguise for CramStrips {
    type Rules = Cram;
    const CODE: &str = "0.07";
    const LONGEST_SEARCHED: u8 = 121;

    fn read(text: &str) -> Option<(Lie, &str)> {
        match text.split_once(['x', 'X', '×'])? {
            ("1", length) => Some((Lie::Row, length)),
            (length, "1") => Some((Lie::Column, length)),
            _ => None,
        }
    }

    fn print(lie: Lie, length: &BigUint) -> String {
        if lie == Lie::Row { format!("1x{length}") } else { format!("{length}x1") }
    }

    fn describe(lie: Lie, before: &BigUint, _: &BigUint) -> String {
        let [first, second] = [1u8, 2].map(|step| short(&(before + step)));
        match lie {
            Lie::Row => format!("cover (1, {first}) and (1, {second})"),
            _ => format!("cover ({first}, 1) and ({second}, 1)"),
        }
    }
}

impl Disguise for Paths {
    type Rules = NodeKayles;
    const CODE: &str = "0.137";
    const LONGEST_SEARCHED: u8 = 128;

    fn read(text: &str) -> Option<(Lie, &str)> {
        let (family, length) = text.split_once(':')?;
        let lies = [("path", Lie::Row), ("cycle", Lie::Ring)];
        lies.into_iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(family))
            .map(|(_, lie)| (lie, length))
    }

    fn print(lie: Lie, length: &BigUint) -> String {
        format!("{}:{length}", if lie == Lie::Ring { "cycle" } else { "path" })
    }

    fn describe(lie: Lie, before: &BigUint, taken: &BigUint) -> String {
        // Only the first vertex of a path has no neighbour before it.
        let is_first = lie == Lie::Ring || before.is_zero() && *taken == 2u8.into();
        format!("take vertex {}", short(&(before + u8::from(!is_first))))
    }
}

fn short(number: &BigUint) -> String {
    abridged(&number.to_string(), 40)
}

impl<D: Disguise> StripTheory<D> {
    pub fn new() -> Self {
        let code = D::CODE.parse().expect("the code is well formed");
        Self { heaps: HeapAnalyst::new(code), disguise: PhantomData }
    }

    fn strip(text: &str) -> Option<Strip> {
        let (lie, length) = D::read(text)?;
        Some(Strip { lie, length: read_heap(length).ok()? })
    }

    /// The states of some strips. Those that are short enough become ordinary boards.
    fn states(
        &self,
        search: &Searched<D::Rules>,
        lie: Lie,
        lengths: &[BigUint],
        limits: &Limits,
    ) -> Result<Vec<State>> {
        let state = |length: &BigUint| {
            let text = D::print(lie, length);
            match *length > D::LONGEST_SEARCHED.into() {
                true => Ok(State::new(text, Strip { lie, length: length.clone() })),
                false => search.read(&text, limits),
            }
        };
        lengths.iter().filter(|length| !length.is_zero()).map(state).collect()
    }

    fn moves_in_ring(
        &self,
        search: &Searched<D::Rules>,
        length: &BigUint,
        target: Option<&Value>,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<PartMove>> {
        let path = length - 3u8;
        let value = || self.heaps.value(&heap_state(path.clone()), limits);
        if target.map_or(Ok(false), |target| value().map(|value| value != *target))? {
            return Ok(Vec::new());
        }
        let leaves = self.states(search, Lie::Row, &[path], limits)?;
        let at = |vertex: usize| {
            let name = D::describe(Lie::Ring, &vertex.into(), &3u8.into());
            limits.check().map(|()| PartMove {
                name,
                action: Action::Other,
                leaves: Some(leaves.clone()),
            })
        };
        (0..length.to_usize().unwrap_or(usize::MAX).min(most)).map(at).collect()
    }
}

impl<D: Disguise> Theory for StripTheory<D> {
    type Rules = D::Rules;

    fn read(&self, text: &str) -> Result<Option<State>> {
        let long = Self::strip(text).filter(|strip| strip.length > D::LONGEST_SEARCHED.into());
        Ok(long.map(|strip| State::new(D::print(strip.lie, &strip.length), strip)))
    }

    fn value(&self, state: &State, limits: &Limits) -> Result<Option<Value>> {
        let value = |length: BigUint| self.heaps.value(&heap_state(length), limits);
        Ok(match state.try_get() {
            None => None,
            Some(Strip { lie: Lie::Ring, length }) => {
                Some(u64::from(value(length - 3u8)?.is(0)).into())
            }
            Some(Strip { length, .. }) => Some(value(length.clone())?),
        })
    }

    fn moves(
        &self,
        search: &Searched<D::Rules>,
        state: &State,
        target: Option<&Value>,
        most: usize,
        limits: &Limits,
    ) -> Result<Option<Vec<PartMove>>> {
        let Some(Strip { lie, length }) = state.try_get() else { return Ok(None) };
        if *lie == Lie::Ring {
            return self.moves_in_ring(search, length, target, most, limits).map(Some);
        }
        // A heap has one move for each result, with the shorter piece first. A board has its mirror too.
        let mut sides = Vec::new();
        for each in self.heaps.moves(&heap_state(length.clone()), target, most, limits)? {
            let mut pieces =
                each.leaves.iter().flatten().rev().map(|piece| piece.get::<BigUint>().clone());
            let after = pieces.next().unwrap_or_default();
            sides.push([pieces.next().unwrap_or_default(), after]);
        }
        let mirrors = sides
            .iter()
            .rev()
            .filter(|[before, after]| before != after)
            .map(|[before, after]| [after.clone(), before.clone()]);
        let part_move = |pieces: [BigUint; 2]| {
            limits.check()?;
            let name = D::describe(*lie, &pieces[0], &(length - &pieces[0] - &pieces[1]));
            Ok(PartMove {
                name,
                action: Action::Other,
                leaves: Some(self.states(search, *lie, &pieces, limits)?),
            })
        };
        sides
            .iter()
            .cloned()
            .chain(mirrors)
            .take(most)
            .map(part_move)
            .collect::<Result<_>>()
            .map(Some)
    }

    fn misere_outcome(&self, sum: &[&State], limits: &Limits) -> Result<Option<Outcome>> {
        let heap = |state: &&State| {
            Self::strip(&state.text)
                .filter(|strip| strip.lie != Lie::Ring)
                .map(|strip| heap_state(strip.length))
        };
        let heaps: Option<Vec<State>> = sum.iter().map(heap).collect();
        heaps.map(|heaps| self.heaps.outcome(&Vec::from_iter(&heaps), limits)).transpose()
    }

    fn reason(&self, state: &State) -> Option<&'static str> {
        Some(match state.try_get::<Strip>()?.lie {
            Lie::Ring => {
                "Every move leaves a path three vertices shorter, which is a heap of Dawson's chess."
            }
            _ => "It is a heap of an octal game in disguise, whose values have a proved period.",
        })
    }
}
