//! A cell of a table, as text and as JSON.

use std::borrow::Cow;

use serde::Serialize;

use crate::{
    analysis::{Computed, Share},
    catalog::{AnyValue, Move, Value},
    engine::Remoteness,
    heap::Period,
    partizan::{self, Dyadic, Loopy, Side},
    support::text::joined,
};

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    /// A number or a truth as it prints, which a spreadsheet should read as one.
    Written(&'a str),
    Partizan(&'a partizan::Value),
    Loopy(&'a Loopy),
    Dyadic(&'a Dyadic),
    Number(u64),
    Signed(i64),
    /// The number at the start of a row of a grid.
    Heading(i64),
    Truth(bool),
    Moves(&'a [Move]),
    /// A value or a count, of any size.
    Value(&'a Value),
    Share(Share),
    /// A number from a formula that no other cell can hold.
    Computed(&'a Computed),
    Missing,
}

/// A winning move, as JSON has it.
#[derive(Serialize)]
pub(crate) struct MoveRecord<'a> {
    #[serde(rename = "move")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Cow<'a, str>>,
    /// From 1.
    part: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Side>,
}

impl<'a> MoveRecord<'a> {
    pub fn of(played: &'a Move) -> Self {
        Self {
            description: played.to_string(),
            to: played.to(),
            part: played.part() + 1,
            player: played.player(),
        }
    }
}

impl<'a> Cell<'a> {
    #[inline]
    pub fn of_value(value: Option<&'a AnyValue>) -> Self {
        match value {
            None => Self::Missing,
            Some(AnyValue::Grundy(value)) => Self::Value(value),
            Some(AnyValue::Partizan(value)) => Self::Partizan(value),
            Some(AnyValue::Loopy(value)) => Self::Loopy(value),
        }
    }

    pub(super) fn of_remoteness(remoteness: Remoteness) -> Self {
        match remoteness {
            Remoteness::Moves(moves) => Self::Number(moves.into()),
            Remoteness::Endless => Self::Text("inf"),
        }
    }

    pub(crate) fn of_computed(computed: &'a Computed) -> Self {
        match computed {
            Computed::Missing => Self::Missing,
            Computed::Truth(truth) => Self::Truth(*truth),
            Computed::Text(text) => Self::Text(text),
            Computed::Partizan(value) => Self::Partizan(value),
            Computed::Loopy(value) => Self::Loopy(value),
            Computed::Integer(integer) => {
                i64::try_from(integer).map_or(Self::Computed(computed), Self::Signed)
            }
            Computed::Fraction(..) | Computed::Irrational(_) => Self::Computed(computed),
        }
    }

    /// The preperiod, the period and the saltus.
    pub(super) fn of_period(pattern: Option<Period>) -> [Self; 3] {
        let Some(Period { preperiod, period, saltus }) = pattern else { return [Self::Missing; 3] };
        [preperiod, period, saltus].map(Self::Number)
    }

    #[inline]
    pub(super) fn text<'b>(self, digits: &'b mut itoa::Buffer) -> Cow<'b, str>
    where
        'a: 'b,
    {
        match self {
            Self::Text(text) | Self::Written(text) => text.into(),
            Self::Number(number) => digits.format(number).into(),
            Self::Signed(number) | Self::Heading(number) => digits.format(number).into(),
            Self::Truth(truth) => truth.to_string().into(),
            Self::Moves(moves) => {
                let with_player = |each: &Move| match each.player() {
                    Some(side) => format!("{side}: {each}"),
                    None => each.to_string(),
                };
                joined(moves.iter().map(with_player), "; ").into()
            }
            Self::Value(value) => match value.to_u64() {
                Some(small) => digits.format(small).into(),
                None => value.to_string().into(),
            },
            Self::Partizan(value) => value.to_string().into(),
            Self::Loopy(value) => value.to_string().into(),
            Self::Dyadic(number) => number.to_string().into(),
            Self::Share(share) => share.to_string().into(),
            Self::Computed(number) => number.to_string().into(),
            Self::Missing => "".into(),
        }
    }

    pub(super) fn write_json(self, out: &mut Vec<u8>) {
        let written = match self {
            Self::Text(text) | Self::Written(text) => serde_json::to_writer(out, text),
            Self::Number(number) => serde_json::to_writer(out, &Value::from(number)),
            Self::Signed(number) | Self::Heading(number) if number.unsigned_abs() < 1 << 53 => {
                serde_json::to_writer(out, &number)
            }
            Self::Truth(truth) => serde_json::to_writer(out, &truth),
            Self::Moves(moves) => {
                serde_json::to_writer(out, &Vec::from_iter(moves.iter().map(MoveRecord::of)))
            }
            Self::Value(value) => serde_json::to_writer(out, value),
            Self::Computed(Computed::Irrational(float)) => serde_json::to_writer(out, float),
            Self::Signed(_)
            | Self::Heading(_)
            | Self::Partizan(_)
            | Self::Loopy(_)
            | Self::Dyadic(_)
            | Self::Computed(_) => {
                serde_json::to_writer(out, &*self.text(&mut itoa::Buffer::new()))
            }
            Self::Missing => return out.extend(b"null"),
            // JSON's numbers have no smallest size, though a float does.
            Self::Share(share) => return out.extend(share.to_string().bytes()),
        };
        written.expect("a cell has no map, and memory takes any bytes");
    }
}
