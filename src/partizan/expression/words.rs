//! What is written with letters: functions, labels, and names such as `on`, `5over` and `^[3]`.

use super::{Answer, Reader, Term, literal};
use crate::{
    partizan::{Function, Gives, Side, functions::Found, loopy::Sides, simple::Simple},
    support::{
        Result,
        calculator::Calculator,
        cursor::Cursor,
        text::{closest, quoted},
    },
};

/// The loopy games that have a word.
pub(crate) const CONSTANTS: [&str; 6] = ["on", "off", "over", "under", "upon", "dud"];

/// What may follow a number with no `+`.
const SUFFIXES: [&str; 4] = ["over", "under", "tiny", "miny"];

impl<'a> Reader<'a> {
    /// A function that gives no game, if the expression is one.
    pub(super) fn question(&mut self) -> Result<Option<Answer>> {
        let (start, mut ahead) = (self.cursor.next_place(), self.cursor);
        let function = Function::named(&ahead.eat_word().to_lowercase());
        let Some(function) = function.filter(|&function| !gives_game(function)) else {
            return Ok(None);
        };
        self.cursor = ahead;
        let found = self.call(function, start)?;
        found.into_answer(self.store()).map(Some)
    }

    pub(super) fn word(&mut self) -> Result<Term> {
        let start = self.cursor;
        let word = self.cursor.eat_while(|symbol| symbol.is_alphanumeric() || symbol == '_');
        let name = word.to_lowercase();
        if name == "pass" {
            return Ok(Term::Pass);
        }
        if CONSTANTS.contains(&name.as_str()) {
            return self.constant(&name).and_then(|game| self.with_star(game)).map(Term::Value);
        }
        match Function::named(&name) {
            Some(function) if gives_game(function) => match self.call(function, start)? {
                Found::Game(game) => Ok(Term::Value(game)),
                Found::Other(_) => unreachable!("{name} gives a game"),
            },
            Some(Function::Outcome) => {
                Err(start.error("an outcome is no game, so it must stand alone"))
            }
            Some(_) => Err(start.error(format!("{name} gives no game, so it must stand alone"))),
            None if self.cursor.eat("{") => self.labelled(word),
            None => match self.labels.iter().rfind(|label| label.0 == word) {
                Some(&(_, place)) => Ok(Term::Braces(place)),
                None => Err(start.error(self.unknown(&name))),
            },
        }
    }

    fn unknown(&self, name: &str) -> String {
        let kind = if self.cursor.is_at(&["("]) { "function" } else { "game or label" };
        let near = closest(name, Function::names().chain(CONSTANTS).chain(["pass"]));
        let hint = near.map(|near| format!(" (did you mean {near}?)")).unwrap_or_default();
        format!("there is no {kind} {}{hint}", quoted(name))
    }

    fn constant(&mut self, name: &str) -> Result<Sides> {
        let store = self.store();
        match name {
            "on" => store.on(Side::Left),
            "off" => store.on(Side::Right),
            "over" => store.over(Side::Left),
            "under" => store.over(Side::Right),
            "dud" => store.game(&Default::default(), &Side::BOTH),
            _ => {
                let [up, on] = [
                    store.shorts.simple(Simple::default().with(1, 0)).into(),
                    store.on(Side::Left)?,
                ];
                store.pow_to(up, on)
            }
        }
    }

    /// What follows the name of a function, which is at `start`.
    fn call(&mut self, function: Function, start: Cursor<'_>) -> Result<Found> {
        self.cursor.expect("(")?;
        let mut arguments = Vec::new();
        for index in 0..function.arity() {
            if index > 0 {
                self.cursor.expect(",")?;
            }
            let term = if function.arity() == 1 { self.bare_term()? } else { self.option()? };
            arguments.push(self.value_here(term)?);
        }
        self.cursor.expect(")")?;
        function.apply(&arguments, self.store()).map_err(|error| start.blame(error))
    }

    /// A simple value, in which a power of up may stand for the ups. Or a number with a suffix.
    pub(super) fn literal(&mut self) -> Result<Sides> {
        let start = self.cursor;
        let simple = Simple::read(&mut self.cursor)?;
        let mut ahead = self.cursor;
        let (rest, suffix) = if literal::ends_in_one_arrow(self.cursor.since(start), &simple)
            && let Some(power) = self.power_of_up()?
        {
            let power = if simple.ups > 0 { power } else { self.store().negative(power)? };
            (simple.with(0, 0), self.with_star(power)?)
        } else if simple.is_number() && SUFFIXES.contains(&ahead.eat_word().to_lowercase().as_str())
        {
            (simple, self.word().and_then(|term| self.value_of(term))?)
        } else {
            return Ok(self.store.shorts.simple(simple).into());
        };
        let rest = self.store.shorts.simple(rest).into();
        self.store().sum(rest, suffix)
    }

    /// `[3]` or `<3>`, if that comes next. The second must be unlike a comparison, so it holds only digits or `on`.
    fn power_of_up(&mut self) -> Result<Option<Sides>> {
        let (start, mut ahead) = (self.cursor, self.cursor);
        let is_exponent = |word: &str| word == "on" || word.parse::<u64>().is_ok();
        let (function, closing) = if ahead.eat("[") {
            (Function::PowTo, "]")
        } else if ahead.eat("<") && is_exponent(ahead.eat_word()) && ahead.eat(">") {
            (Function::Pow, ">")
        } else {
            return Ok(None);
        };
        self.cursor.eat_any(&["[", "<"]);
        let exponent = self.sum().and_then(|term| self.value_here(term))?;
        self.cursor.expect(closing)?;
        let store = self.store();
        let up = store.shorts.simple(Simple::default().with(1, 0)).into();
        let power = if function == Function::Pow {
            store.pow(up, exponent)
        } else {
            store.pow_to(up, exponent)
        };
        power.map(Some).map_err(|error| start.blame(error))
    }

    /// A game plus the nimber that follows it, if any does.
    fn with_star(&mut self, game: Sides) -> Result<Sides> {
        let star = literal::star(&mut self.cursor)?;
        let star = self.store.shorts.nimber(star).into();
        self.store().sum(game, star)
    }
}

fn gives_game(function: Function) -> bool {
    matches!(function.gives(), Gives::Game | Gives::Number | Gives::Integer)
}
