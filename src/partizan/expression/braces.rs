//! Games that are written by their options: `{1|0}`, `{3||2|1}`, `+-1`, `{0|pass}` and `a{0|a}`.

use super::{Reader, Term};
use crate::{
    partizan::{
        Pair, Side,
        loopy::{Link, Sides},
    },
    support::{Error, Result, calculator::factor, cursor::Cursor},
};

const MOST_BARS: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Braces {
    /// `None` until they close.
    options: Option<Pair<Vec<Term>>>,
    value: Option<Sides>,
}

/// Lists of options, with the number of bars between each two.
pub(super) struct Barred<'a> {
    lists: Vec<Vec<Term>>,
    pub bars: Vec<(usize, Cursor<'a>)>,
}

impl<'a> Barred<'a> {
    /// The place of a double bar that divides no other bars. The books write that for "confused with".
    pub fn lone_double_bar(&self) -> Option<Cursor<'a>> {
        if let [(2, place)] = self.bars[..] { Some(place) } else { None }
    }
}

impl<'a> Reader<'a> {
    /// What follows `{`.
    pub(super) fn braced(&mut self) -> Result<Term> {
        let barred = self.barred()?;
        if barred.bars.is_empty() {
            return Err(self.cursor.error("expected a bar, as in {1|0}"));
        }
        self.cursor.expect("}")?;
        self.game_of(&barred)
    }

    /// The same after a label, which stands for the whole game inside it.
    pub(super) fn labelled(&mut self, label: &'a str) -> Result<Term> {
        let own = self.braces.len();
        self.braces.push(Braces::default());
        self.labels.push((label, own));
        let game = self.braced()?;
        self.labels.pop();
        self.braces[own] = self.braces[self.braces.len() - 1].clone();
        Ok(game)
    }

    /// What follows `+-`: Left's options, whose negatives are Right's.
    pub(super) fn switch(&mut self) -> Result<Term> {
        let left = if self.cursor.eat_any(&["{"]) {
            let Barred { lists, bars } = self.barred()?;
            self.cursor.expect("}")?;
            self.options_of(&lists, &bars)?
        } else {
            vec![factor(self)?]
        };
        let mut right = Vec::new();
        for &option in &left {
            let option = self.value_here(option)?;
            right.push(Term::Value(self.store().negative(option)?));
        }
        self.add_braces(Pair([left, right]))
    }

    pub(super) fn unbraced(&mut self, barred: &Barred<'_>) -> Result<Term> {
        match barred.lone_double_bar() {
            Some(place) => Err(place.error(
                "this has two readings: write G <> H for \"G is confused with H\", or {G|H} for a game",
            )),
            None => self.game_of(barred),
        }
    }

    fn game_of(&mut self, barred: &Barred<'_>) -> Result<Term> {
        match self.options_of(&barred.lists, &barred.bars)?[..] {
            [game] => Ok(game),
            [] => Err(self.cursor.error("expected a value, such as 1/2, *2, ^ or {1|0}")),
            _ => Err(self.cursor.error("a list of options needs a bar, as in {0,*|-1}")),
        }
    }

    pub(super) fn barred(&mut self) -> Result<Barred<'a>> {
        let mut barred = Barred { lists: Vec::new(), bars: Vec::new() };
        loop {
            self.cursor.skip_spaces();
            let mut list = Vec::new();
            let starts_option = |next| bars_in(next).is_none() && !"})".contains(next);
            if self.cursor.peek().is_some_and(starts_option) {
                list.push(self.option()?);
                while self.cursor.eat_any(&[","]) {
                    list.push(self.option()?);
                }
            }
            barred.lists.push(list);
            let place = self.cursor;
            match std::iter::from_fn(|| self.cursor.eat_with(bars_in)).sum() {
                0 => return Ok(barred),
                bars @ ..=MOST_BARS => barred.bars.push((bars, place)),
                _ => return Err(place.error(format!("at most {MOST_BARS} bars stand together"))),
            }
        }
    }

    /// With no bar, the one list. Otherwise the one game that the longest bar divides.
    fn options_of(
        &mut self,
        lists: &[Vec<Term>],
        bars: &[(usize, Cursor<'_>)],
    ) -> Result<Vec<Term>> {
        let Some(longest) = (0..bars.len()).max_by_key(|&index| bars[index].0) else {
            return Ok(lists[0].clone());
        };
        let (length, place) = bars[longest];
        if bars[..longest].iter().any(|bar| bar.0 == length) {
            return Err(place.error("one bar must be longer than the others, as in {3||2|1}"));
        }
        let left = self.options_of(&lists[..=longest], &bars[..longest])?;
        let right = self.options_of(&lists[longest + 1..], &bars[longest + 1..])?;
        Ok(vec![self.add_braces(Pair([left, right]))?])
    }

    /// They get their value at once, unless a cycle passes through them.
    fn add_braces(&mut self, mut options: Pair<Vec<Term>>) -> Result<Term> {
        let own = Term::Braces(self.braces.len());
        for option in options.0.iter_mut().flatten().filter(|option| matches!(option, Term::Pass)) {
            *option = own;
        }
        let known = |side| options[side].iter().map(|&option| self.known_value(option)).collect();
        let value = match Side::BOTH.map(known) {
            [Some(left), Some(right)] => Some(self.store().game(&Pair([left, right]), &[])?),
            _ => None,
        };
        self.braces.push(Braces { options: Some(options), value });
        Ok(own)
    }

    fn known_value(&self, term: Term) -> Option<Sides> {
        match term {
            Term::Value(value) => Some(value),
            Term::Braces(place) => self.braces.get(place)?.value,
            Term::Pass => None,
        }
    }

    pub(super) fn value_of(&mut self, term: Term) -> Result<Sides> {
        let root = match (self.known_value(term), term) {
            (Some(value), _) => return Ok(value),
            (_, Term::Braces(root)) => root,
            _ => return Err(only_as_option()),
        };
        self.store();
        let braces = &self.braces;
        let value = Pair::try_from_fn(|draws| {
            self.store.solve(root, draws, |_, place, side| {
                let link = |option: &Term| match *option {
                    Term::Value(value) => Link::Known(value[draws]),
                    Term::Braces(inner) => braces[inner]
                        .value
                        .map_or(Link::Open(inner), |value| Link::Known(value[draws])),
                    Term::Pass => Link::Open(place),
                };
                Ok(braces[place].options.as_ref().ok_or_else(only_as_option)?[side]
                    .iter()
                    .map(link)
                    .collect())
            })
        })?;
        self.braces[root].value = Some(value);
        Ok(value)
    }

    /// The sum depends on the form of its base. So one in braces counts as it is written.
    pub(super) fn ordinal_sum(&mut self, base: Term, top: Term) -> Result<Sides> {
        let [value, top] = [self.value_of(base)?, self.value_of(top)?];
        let written =
            if let Term::Braces(place) = base { self.braces[place].options.clone() } else { None };
        let Some(written) = written else { return self.store().ordinal_sum(value, top) };
        let options = Pair::try_from_fn(|side| {
            written[side].iter().map(|&option| self.value_of(option)).collect()
        })?;
        self.store().ordinal_sum_on(&options, top)
    }
}

fn only_as_option() -> Error {
    Error::invalid("pass, or a label, can only be a whole option, as in {0|pass} or a{0|a}")
}

fn bars_in(symbol: char) -> Option<usize> {
    match symbol {
        '|' | '∣' => Some(1),
        '‖' | '∥' => Some(2),
        _ => None,
    }
}
