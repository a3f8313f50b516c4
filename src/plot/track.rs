//! A family laid out along one axis.

use std::ops::RangeInclusive;

use crate::{
    analysis::Family,
    catalog::Member,
    engine::{Convention, Outcome},
    heap::PeriodSearch,
    partizan::Dyadic,
    support::{Error, Limits, Result, text::counted},
};

/// Beyond this, the coordinates of a picture no longer tell neighbouring heaps apart.
pub(super) const MAX_PLACE: u64 = 1 << 50;

/// The label of an axis on which members stand in their order.
pub(super) const BY_TURN: &str = "position, in the order of the family";

/// A number for each member of a family, by its place: its heap, its one variable, or else its
/// turn in the family.
pub(super) struct Track<'a> {
    family: &'a Family,
    /// What a place is called on an axis.
    pub label: &'a str,
    /// What a member is called.
    pub noun: &'static str,
    pub places: RangeInclusive<u64>,
    /// Each place with its number. Heaps may be too many to keep, and are computed on each visit.
    listed: Option<Vec<(u64, u64)>>,
}

impl<'a> Track<'a> {
    /// The Grundy values. A member whose value is infinite has no place.
    pub fn of_values(family: &'a Family, limits: &Limits) -> Result<Self> {
        let mut unplaced = 0;
        let track = Self::new(family, limits, &mut |member| {
            let value = member.value(limits)?.to_u64();
            unplaced += u64::from(value.is_none());
            Ok(value)
        })?;
        note_unplaced(unplaced, limits);
        Ok(track)
    }

    /// 1 for a P-position, and 0 for any other.
    pub fn of_outcomes(
        family: &'a Family,
        convention: Convention,
        limits: &Limits,
    ) -> Result<Self> {
        Self::new(family, limits, &mut |member| {
            Ok(Some((member.outcome(convention, limits)? == Outcome::P).into()))
        })
    }

    fn new(
        family: &'a Family,
        limits: &Limits,
        number_of: &mut dyn FnMut(&Member<'_>) -> Result<Option<u64>>,
    ) -> Result<Self> {
        if let Some(heaps) = family.finite_heaps(limits)? {
            check_place(*heaps.end())?;
            return Ok(Self { family, label: "heap", noun: "heap", places: heaps, listed: None });
        }
        let mut listed = Vec::new();
        let mut variables: Vec<i64> = Vec::new();
        let mut turn = 0;
        family.visit(limits, |member| {
            turn += 1;
            if let Some(number) = number_of(member)? {
                listed.push((turn, number));
                variables.extend(member.coordinates.first());
            }
            Ok(())
        })?;
        let (label, listed) = match family.axes()[..] {
            [variable] if variables.iter().all(|&value| value >= 0) => {
                let place = |(value, (_, number))| (value as u64, number);
                (variable, variables.into_iter().zip(listed).map(place).collect())
            }
            _ => (BY_TURN, listed),
        };
        let (Some(&(first, _)), Some(&(last, _))) = (listed.first(), listed.last()) else {
            return Err(nothing_to_draw());
        };
        check_place(last)?;
        Ok(Self { family, label, noun: "position", places: first..=last, listed: Some(listed) })
    }

    /// Shows `visit` each place of a track of values, with its value.
    pub fn visit_values(&self, limits: &Limits, mut visit: impl FnMut(u64, u64)) -> Result<()> {
        let Some(listed) = &self.listed else {
            return self.family.game().visit_values(self.places.clone(), limits, visit);
        };
        for &(place, value) in listed {
            visit(place, value);
        }
        Ok(())
    }

    /// Shows `visit` each place of a track of outcomes, and whether it is a P-position.
    pub fn visit_losses(
        &self,
        convention: Convention,
        limits: &Limits,
        mut visit: impl FnMut(u64, bool),
    ) -> Result<()> {
        let Some(listed) = &self.listed else {
            let (game, heaps) = (self.family.game(), self.places.clone());
            let visit_heap = |heap, outcome| visit(heap, outcome == Outcome::P);
            return game.visit_outcomes(heaps, convention, limits, visit_heap);
        };
        for &(place, is_lost) in listed {
            visit(place, is_lost == 1);
        }
        Ok(())
    }

    /// The period of a track of values, if one shows.
    pub fn period(&self, limits: &Limits) -> Result<Option<u64>> {
        let search = match &self.listed {
            None => self.family.game().seek_period(Some(*self.places.end()), limits)?,
            Some(listed) => {
                let values: Vec<u64> =
                    listed.iter().map(|&(_, value)| value.min(u32::MAX.into())).collect();
                PeriodSearch::without_rules(&values, limits)?
            }
        };
        Ok(search.periodicity.pattern().map(|pattern| pattern.period))
    }
}

pub(super) fn check_place(place: u64) -> Result<()> {
    if place > MAX_PLACE {
        return Err(Error::invalid("a plot ends at 2^50 at the latest"));
    }
    Ok(())
}

pub(super) fn drawable(number: &Dyadic) -> Result<f64> {
    let float = number.to_f64();
    check_place(float.abs().ceil() as u64)?;
    Ok(float)
}

pub(super) fn note_unplaced(count: u64, limits: &Limits) {
    if count > 0 {
        let count = counted(count, "position");
        limits.note(format_args!(
            "the plot leaves out {count} whose value is loopy, is infinite or passes 64 bits"
        ));
    }
}

pub(super) fn nothing_to_draw() -> Error {
    Error::invalid("no position of the family has a value that can be drawn")
}
