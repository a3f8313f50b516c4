//! A finite octal game, and the division of its values into common and rare.

use crate::support::{Error, Result, text::quoted};

/// For each kind of move, the numbers of tokens that it may take.
#[derive(Default)]
pub(super) struct Rules {
    pub leave_nothing: Vec<usize>,
    pub leave_one: Vec<usize>,
    pub leave_two: Vec<usize>,
}

/// A value is common at heap n if it shares an odd number of bits with `bits`. With `parity` k, the
/// parity of n + k counts as one more bit.
///
/// If every split takes k tokens modulo 2, or there is no `parity`, then a split has a common value
/// just when exactly one of its two heaps is rare.
#[derive(Clone, Copy, Default)]
pub(super) struct Mask {
    pub bits: u16,
    pub parity: Option<usize>,
}

impl Rules {
    /// Reads `0.137` or `subtraction:1,3,4`.
    pub fn parse(game: &str) -> Result<Self> {
        let rules = match game.strip_prefix("subtraction:") {
            Some(set) => Self::of_set(set),
            None => Self::of_code(game),
        };
        rules.ok_or_else(|| {
            Error::invalid(format!("{} is no finite octal code or subtraction set", quoted(game)))
        })
    }

    fn of_set(set: &str) -> Option<Self> {
        let member = |text: &str| text.parse::<u32>().ok().filter(|&n| n > 0).map(|n| n as usize);
        let members: Vec<usize> = set.split(',').map(member).collect::<Option<_>>()?;
        Some(Self { leave_nothing: members.clone(), leave_one: members, leave_two: Vec::new() })
    }

    fn of_code(code: &str) -> Option<Self> {
        let (whole, fraction) =
            code.split_once('.').filter(|(whole, _)| ["0", "4"].contains(whole))?;
        let mut rules = Self::default();
        for (taken, digit) in whole.chars().chain(fraction.chars()).enumerate() {
            let digit = digit.to_digit(8)?;
            rules.leave_nothing.extend((digit & 1 != 0).then_some(taken));
            rules.leave_one.extend((digit & 2 != 0).then_some(taken));
            rules.leave_two.extend((digit & 4 != 0).then_some(taken));
        }
        Some(rules)
    }

    /// The most tokens that a move takes.
    pub fn last_place(&self) -> usize {
        let all = self.leave_nothing.iter().chain(&self.leave_one).chain(&self.leave_two);
        all.copied().max().unwrap_or(0)
    }

    /// The parity of the tokens that a split takes, if that is the same for all.
    pub fn parity_of_splits(&self) -> Option<usize> {
        let parity = self.leave_two.first()? % 2;
        self.leave_two.iter().all(|taken| taken % 2 == parity).then_some(parity)
    }
}

impl Mask {
    #[inline]
    pub fn is_common(self, heap: usize, value: u16) -> bool {
        let extra_bit = self.parity.map_or(0, |parity| heap + parity);
        ((value & self.bits).count_ones() as usize + extra_bit) % 2 == 1
    }
}
