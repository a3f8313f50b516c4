//! Values as the books write them.

use std::fmt::{self, Write};

use super::{
    Dyadic, Pair, Side, Value,
    looks::{Look, Threat, looks},
    loopy::{LoopyStore, Node},
    value::Form,
};
use crate::support::{
    Limits, Result,
    text::{Bounded, abbreviated},
};

/// `v` is down.
const LABELS: &[u8] = b"abcdefghijklmnopqrstu";

struct Printer<'a> {
    forms: &'a [Form],
    looks: &'a [Look<'a>],
    out: &'a mut Bounded,
    /// The forms whose braces are open, each with the byte at which it starts, and its label once it needs one.
    open: Vec<(usize, usize, Option<String>)>,
    labels: usize,
    /// The forms as games, once the argument of a `Tiny` has to be worked out.
    games: Option<(LoopyStore, Vec<Node>)>,
}

/// The text of the last form, which is abbreviated if it is too long.
pub(super) fn text(forms: &[Form]) -> String {
    in_full(forms).unwrap_or_else(|| {
        let looks = looks(forms, true);
        let outline =
            (1..).map_while(|depth| print(forms, &looks, depth, Bounded::new(Bounded::OUTLINE)));
        abbreviated(outline.last().as_deref().unwrap_or("{...}"))
    })
}

/// The text that reads back, unless it is too long. A simple value never is.
pub(super) fn in_full(forms: &[Form]) -> Option<String> {
    match forms {
        [Form::Simple(simple)] => Some(simple.to_string()),
        _ => print(forms, &looks(forms, true), usize::MAX, Bounded::for_value()),
    }
}

impl Value {
    /// With braces for such values as `^[3]`, which is how saved matches up to version 4 name them.
    pub(crate) fn without_names(&self) -> Option<String> {
        print(&self.forms, &looks(&self.forms, false), usize::MAX, Bounded::for_value())
    }
}

/// The last of the forms, with `...` below this depth. `None` if it does not fit.
fn print(forms: &[Form], looks: &[Look<'_>], depth: usize, mut out: Bounded) -> Option<String> {
    let mut printer = Printer::new(forms, looks, &mut out);
    let root = looks.len() - 1;
    let written = match looks[root] {
        Look::Braces(options) if depth > 1 && printer.suits_bars(root, options) => {
            printer.bars(root, options, depth)
        }
        _ => printer.value(root, depth),
    };
    written.is_ok().then_some(out.text)
}

impl<'a> Printer<'a> {
    fn new(forms: &'a [Form], looks: &'a [Look<'a>], out: &'a mut Bounded) -> Self {
        Self { forms, looks, out, open: Vec::new(), labels: 0, games: None }
    }

    fn value(&mut self, place: usize, depth: usize) -> fmt::Result {
        if let Some(level) = self.open.iter().position(|open| open.0 == place) {
            return self.reference(level);
        }
        match &self.looks[place] {
            Look::Simple(simple) => write!(self.out, "{simple}"),
            Look::Named(name) => write!(self.out, "{name}"),
            Look::Braces(_) | Look::Switch(_) | Look::Tiny(.., Threat::Beyond(_)) if depth == 0 => {
                self.out.write_str("...")
            }
            &Look::Tiny(base, side, ref threat) => {
                if !base.is_zero() {
                    write!(self.out, "{base}+")?;
                }
                self.out.write_str(Pair(["Tiny(", "Miny("])[side])?;
                match *threat {
                    Threat::Written(ref text) => self.out.write_str(text)?,
                    Threat::Beyond(end) => {
                        let forms = self.distance(base, side, end).map_err(|_| fmt::Error)?.forms;
                        Printer::new(&forms, &looks(&forms, true), self.out)
                            .value(forms.len() - 1, depth - 1)?;
                    }
                }
                self.out.write_str(")")
            }
            Look::Switch(options) => self.switch(options, depth - 1),
            Look::Braces(options) => {
                self.open.push((place, self.out.text.len(), None));
                self.out.write_str("{")?;
                self.sides(options, depth - 1)?;
                self.open.pop();
                self.out.write_str("}")
            }
        }
    }

    /// A move back to a form whose braces are open at this level.
    fn reference(&mut self, level: usize) -> fmt::Result {
        if level + 1 == self.open.len() {
            return self.out.write_str("pass");
        }
        if self.open[level].2.is_none() {
            let (round, letter) =
                (self.labels / LABELS.len(), char::from(LABELS[self.labels % LABELS.len()]));
            let label = if round == 0 { letter.to_string() } else { format!("{letter}{round}") };
            self.labels += 1;
            self.out.text.insert_str(self.open[level].1, &label);
            for inner in &mut self.open[level + 1..] {
                inner.1 += label.len();
            }
            self.open[level].2 = Some(label);
        }
        self.out.write_str(self.open[level].2.as_deref().unwrap_or_default())
    }

    /// How far a number is better for a side than a short form is.
    fn distance(&mut self, base: &Dyadic, side: Side, end: usize) -> Result<Value> {
        let (store, nodes) = match &mut self.games {
            Some(games) => games,
            empty => {
                let mut store = LoopyStore::new(&Limits::new());
                let nodes = store.import_forms(self.forms)?;
                empty.insert((store, nodes))
            }
        };
        let ends =
            Pair([store.shorts.number(base.clone()), nodes[end].as_short().unwrap_or_default()]);
        let distance = store.shorts.difference(ends[side], ends[side.other()])?;
        store.shorts.export(distance)
    }

    fn switch(&mut self, options: &[usize], depth: usize) -> fmt::Result {
        let is_sum = match options {
            &[only] => match &self.looks[only] {
                Look::Simple(simple) => Some(simple.is_printed_as_sum()),
                Look::Named(name) => Some(name.is_sum()),
                Look::Braces(_) => Some(false),
                Look::Tiny(..) | Look::Switch(_) => None,
            },
            _ => None,
        };
        let [open, close] = match is_sum {
            Some(true) => ["+-(", ")"],
            Some(false) => ["+-", ""],
            None => ["+-{", "}"],
        };
        self.out.write_str(open)?;
        self.list(options, depth)?;
        self.out.write_str(close)
    }

    fn sides(&mut self, options: &Pair<Vec<usize>>, depth: usize) -> fmt::Result {
        self.list(&options[Side::Left], depth)?;
        self.out.write_str("|")?;
        self.list(&options[Side::Right], depth)
    }

    fn list(&mut self, options: &[usize], depth: usize) -> fmt::Result {
        for (index, &option) in options.iter().enumerate() {
            self.out.write_str(if index == 0 { "" } else { "," })?;
            self.value(option, depth)?;
        }
        Ok(())
    }

    /// Whether it has just two levels of braces, and each inner pair is a side's only option. More
    /// bars than `{3||2|1}` has are harder to read than braces.
    fn suits_bars(&self, root: usize, options: &Pair<Vec<usize>>) -> bool {
        let is_flat = |own: usize, options: &[usize]| {
            let is_word = |id: usize| !matches!(self.looks[id], Look::Switch(_) | Look::Braces(_));
            options.iter().all(|&id| id == own || is_word(id))
        };
        let is_inner = |options: &[usize]| {
            let inner = self.lone_braces(root, options);
            inner.is_some_and(|inner| inner.0.iter().all(|side| is_flat(options[0], side)))
        };
        options.0.iter().any(|side| is_inner(side))
            && options.0.iter().all(|side| is_inner(side) || is_flat(root, side))
    }

    fn lone_braces(&self, root: usize, options: &[usize]) -> Option<&'a Pair<Vec<usize>>> {
        let &[only] = options else { return None };
        if let (Look::Braces(inner), false) = (&self.looks[only], only == root) {
            Some(inner)
        } else {
            None
        }
    }

    fn bars(&mut self, root: usize, options: &Pair<Vec<usize>>, depth: usize) -> fmt::Result {
        for (options, before) in options.0.iter().zip(["{", "||"]) {
            self.out.write_str(before)?;
            let inner = self.lone_braces(root, options);
            self.open = vec![(inner.map_or(root, |_| options[0]), 0, None)];
            match inner {
                Some(inner) => self.sides(inner, depth - 2)?,
                None => self.list(options, depth - 2)?,
            }
        }
        self.out.write_str("}")
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&text(&self.forms))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
