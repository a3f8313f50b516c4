//! The games of the scripts in `data/rules`. The rules of each say only what a move may leave.

mod deletions;
mod euclid;
mod fibonacci_nim;
mod imark;
mod kayles;
mod notakto;
mod powers_of_two;
mod thirds;
mod three_heaps;
mod wythoff;

use std::{fmt::Debug, rc::Rc};

use super::{State, Step, in_words, joined, number, numbers};

/// A position of a script. Its `Debug` form is the one that a description shows.
struct Scripted<P> {
    position: P,
    /// For each move, the positions that it leaves.
    options: fn(&P) -> Vec<Vec<P>>,
}

pub fn read(path: &str, text: &str) -> Rc<dyn State> {
    match path.strip_prefix("data/rules/").unwrap() {
        "deletions.rhai" => state(text.to_owned(), |digits| deletions::options(digits)),
        "euclid.rhai" => state(numbers(text).try_into().unwrap(), euclid::options),
        "imark.rhai" => state(number(text), imark::options),
        "three-heaps.rhai" => state(numbers(text).try_into().unwrap(), three_heaps::options),
        "fibonacci-nim.rhai" => state(fibonacci_nim::read(text), fibonacci_nim::options),
        "kayles.rhai" => state(number(text), kayles::options),
        "notakto.rhai" => state(number(text), notakto::options),
        "powers-of-two.rhai" => state(number(text), powers_of_two::options),
        "thirds.rhai" => state(number(text), thirds::options),
        "wythoff.rhai" => state(numbers(text).try_into().unwrap(), wythoff::options),
        _ => panic!("{path} has no naive generator"),
    }
}

fn state<P: Typed>(position: P, options: fn(&P) -> Vec<Vec<P>>) -> Rc<dyn State> {
    Rc::new(Scripted { position, options })
}

/// A kind of position, and how it is typed.
trait Typed: Debug + 'static {
    fn typed(&self) -> String;
}

impl Typed for usize {
    fn typed(&self) -> String {
        self.to_string()
    }
}

impl<const N: usize> Typed for [usize; N] {
    fn typed(&self) -> String {
        joined(self, ",")
    }
}

impl Typed for String {
    fn typed(&self) -> String {
        self.clone()
    }
}

impl<P: Typed> State for Scripted<P> {
    fn text(&self) -> String {
        self.position.typed()
    }

    fn steps(&self) -> Vec<Step> {
        let step = |left: Vec<P>| {
            let shown: Vec<String> = left.iter().map(|part| format!("{part:?}")).collect();
            Step {
                description: format!("move from {:?} to {}", self.position, in_words(&shown)),
                left: left.into_iter().map(|part| state(part, self.options)).collect(),
            }
        };
        (self.options)(&self.position).into_iter().map(step).collect()
    }
}
