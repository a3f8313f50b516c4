//! The families of canonical forms that have names: `on`, `5over`, `^[3]` and `^<2>*`.

use std::fmt;

use super::{Dyadic, Pair, Side, simple::Simple, value::Form};

/// Each has the side that it favours.
#[derive(Clone, PartialEq)]
pub(super) enum Name {
    On(Side),
    Over(Dyadic, Side),
    /// The sum of the first powers of up.
    Run(Ups),
    /// The last of them alone.
    Power(Ups),
}

#[derive(Clone, PartialEq)]
pub(super) struct Ups {
    number: Dyadic,
    side: Side,
    /// `None` for `on`.
    exponent: Option<u64>,
    star: u64,
}

/// The name of each form, if it has one.
pub(super) fn names(forms: &[Form]) -> Vec<Option<Name>> {
    let mut namer = Namer { forms, names: Vec::new() };
    for form in forms {
        let name = match form {
            Form::Simple(_) => None,
            Form::Tree(options) => {
                Side::BOTH.into_iter().find_map(|side| namer.name(options, side))
            }
        };
        namer.names.push(name);
    }
    namer.names
}

pub(super) fn name_of_last(forms: &[Form]) -> Option<Name> {
    names(forms).pop().flatten()
}

struct Namer<'a> {
    forms: &'a [Form],
    /// Those of the forms before the one in hand.
    names: Vec<Option<Name>>,
}

impl Namer<'_> {
    /// For Left, ^\[n\]\*m is {^\[n-1\]\*m | \*(m XOR 1)}, with a move to 0 if m is 1. And ^\<n\>\*m is
    /// {0, \*, ..., \*m | v\[n-1\]\*(m XOR 1)}. With `on` for n, n - 1 is `on` too.
    fn name(&self, options: &Pair<Vec<usize>>, side: Side) -> Option<Name> {
        let pass = self.names.len();
        let (own, theirs) = (&options[side][..], &options[side.other()][..]);
        let &[reply] = theirs else {
            return (own == [pass] && theirs.is_empty()).then_some(Name::On(side));
        };
        if reply == pass {
            let &[only] = own else { return None };
            let number = self.simple(only).filter(|simple| simple.is_number())?;
            return Some(Name::Over(number.number.clone(), side));
        }
        if let Some(run) = self.run(reply).filter(|run| run.side != side) {
            let power = Ups { side, star: run.star ^ 1, ..run }.next();
            return self
                .are_stars(own, &power.number, power.star.checked_add(1)?)
                .then_some(Name::Power(power));
        }
        let Simple { number, ups: 0, star } = self.simple(reply)? else { return None };
        let is_number = |&place: &usize| self.simple(place).is_some_and(Simple::is_number);
        let (stars, others): (Vec<usize>, Vec<usize>) = own.iter().copied().partition(is_number);
        let [last] = others[..] else { return None };
        let wanted = Ups { number: number.clone(), side, exponent: None, star: star ^ 1 };
        let shorter = if last == pass { wanted.clone() } else { self.run(last)? };
        let fits = wanted == Ups { exponent: None, ..shorter.clone() };
        (fits && self.are_stars(&stars, number, u64::from(wanted.star == 1)))
            .then(|| Name::Run(shorter.next()))
    }

    fn simple(&self, place: usize) -> Option<&Simple> {
        if let Form::Simple(simple) = &self.forms[place] { Some(simple) } else { None }
    }

    fn run(&self, place: usize) -> Option<Ups> {
        if let Some(Some(Name::Run(run))) = self.names.get(place) {
            return Some(run.clone());
        }
        let Simple { number, ups, star } = self.simple(place)?.clone();
        let side = Side::BOTH.into_iter().find(|side| side.sign() == ups)?;
        Some(Ups { number, side, exponent: Some(1), star })
    }

    /// Whether these are just the sums of a number and the first so many nimbers.
    fn are_stars(&self, places: &[usize], number: &Dyadic, count: u64) -> bool {
        let fits =
            |simple: &Simple| simple.number == *number && simple.ups == 0 && simple.star < count;
        places.len() as u64 == count
            && places.iter().all(|&place| self.simple(place).is_some_and(fits))
    }
}

impl Ups {
    fn next(self) -> Self {
        Self { exponent: self.exponent.map(|exponent| exponent + 1), ..self }
    }
}

impl Name {
    /// Whether it is a sum, which needs parentheses after `+-`.
    pub fn is_sum(&self) -> bool {
        match self {
            Self::On(_) => false,
            Self::Over(number, _) => !number.is_zero(),
            Self::Run(ups) | Self::Power(ups) => !ups.number.is_zero() || ups.star > 0,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unless_zero = |simple: Simple| {
            if simple == Simple::default() { String::new() } else { simple.to_string() }
        };
        let (ups, [open, close]) = match self {
            Self::On(side) => return f.write_str(Pair(["on", "off"])[*side]),
            Self::Over(number, side) => {
                return write!(
                    f,
                    "{}{}",
                    unless_zero(number.clone().into()),
                    Pair(["over", "under"])[*side]
                );
            }
            Self::Run(ups) => (ups, ['[', ']']),
            Self::Power(ups) => (ups, ['<', '>']),
        };
        let [number, star] = [ups.number.clone().into(), Simple::nimber(ups.star)].map(unless_zero);
        let exponent = ups.exponent.map_or("on".to_owned(), |exponent| exponent.to_string());
        write!(f, "{number}{}{open}{exponent}{close}{star}", Pair(['^', 'v'])[ups.side])
    }
}
