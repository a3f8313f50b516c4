//! Games by name, with the types erased, so that any verb serves any game: alone, in a sum, or over
//! a family of positions.

mod analysts;
mod as_rules;
mod boards;
mod entries;
mod explain;
mod facts;
mod family;
mod game;
mod graph_files;
mod heap_changes;
mod kind;
mod lookup;
mod loopy;
mod match_setup;
mod misere;
mod mover;
mod moves;
mod on_paper;
mod own_rules;
mod partizan;
mod partizan_findings;
mod partizan_winning;
mod position;
mod quick_sum;
mod race;
mod reachable;
mod remoteness;
mod rule_files;
mod sequence;
mod short_move;
mod tartan;
mod titles;
mod typed_move;
mod value;
mod vast_moves;
mod winning;
mod words;

pub(crate) use analysts::Gesture;
pub(crate) use as_rules::AsRules;
pub(crate) use boards::Gap;
pub(crate) use entries::ENTRIES;
pub use entries::Entry;
pub(crate) use explain::Naming;
pub(crate) use family::{
    Batch, COLUMNS, Filter, Frame, GameMember, Lengths, Member, Visitor, Wanted, check_not_empty,
    count_range, heaps_in_words,
};
pub use family::{Class, Cousin, Family, GameFamily};
pub use game::Game;
pub use kind::AnyValue;
pub(crate) use kind::{Kind, no_misere};
pub(crate) use match_setup::{Layout, MAX_DIGITS};
pub(crate) use mover::Mover;
pub(crate) use moves::Action;
pub use moves::Move;
pub use position::Position;
pub(crate) use position::{Opener, Part};
pub(crate) use quick_sum::{QuickMove, QuickSum};
pub(crate) use reachable::Reachable;
pub(crate) use rule_files::{RuleFile, RuleFiles};
pub(crate) use titles::heading;
pub(crate) use typed_move::only_move;
pub use value::Value;
