//! The moves of every game, straight from its rules and with no code of the library.
//!
//! The readers trust their input, and panic on a text that is no position.

mod chomp;
pub mod coins;
mod cram;
mod deletions;
mod form;
mod graph;
mod hackenbush;
pub mod heap;
pub mod node_kayles;
#[cfg(feature = "script")]
mod script;
mod silver_dollar;
pub mod sprouts;
mod wythoff;

use std::rc::Rc;

/// A position of one game.
trait State {
    /// Empty if nothing is left.
    fn text(&self) -> String;

    fn steps(&self) -> Vec<Step>;
}

/// A move in one state, and the states that take its place.
struct Step {
    description: String,
    left: Vec<Rc<dyn State>>,
}

impl Step {
    fn to(state: impl State + 'static, description: String) -> Self {
        Self { description, left: vec![Rc::new(state)] }
    }
}

/// One term of a sum.
#[derive(Clone)]
pub struct Term {
    pub game: Rc<str>,
    pub text: Rc<str>,
    state: Rc<dyn State>,
}

impl Term {
    fn read(game: &str, typed: &str) -> Self {
        let state: Rc<dyn State> = match game.split_once(':').unwrap_or((game, "")) {
            ("deletions", "") => Rc::new(deletions::Digits::read(typed, 10)),
            ("deletions", base) => Rc::new(deletions::Digits::read(typed, number(base) as u32)),
            ("wythoff", _) => Rc::new(wythoff::Heaps::read(typed)),
            ("cram", _) => Rc::new(cram::Board::read(typed)),
            ("chomp", _) => Rc::new(chomp::Bar::read(typed)),
            ("node-kayles", _) => Rc::new(node_kayles::Graph::read(typed)),
            ("hackenbush", _) => Rc::new(hackenbush::Picture::read(typed)),
            ("silver-dollar", _) => Rc::new(silver_dollar::Strip::read(typed)),
            (name, _) if name == "tartan" || coins::GAMES.contains(&name) => {
                Rc::new(coins::Coins::read(game, typed))
            }
            ("form", _) => Rc::new(form::Form::read(typed)),
            ("graph", path) => Rc::new(graph::Token::read(path, typed)),
            #[cfg(feature = "script")]
            _ if game.ends_with(".rhai") => script::read(game, typed),
            _ => Rc::new(heap::Heap::read(game, typed)),
        };
        // A board typed as `4x5` or `path:9` is shown so until a move changes it.
        let is_name = typed.contains(':') || dimensions(typed).is_some();
        let text = if is_name { typed.to_owned() } else { state.text() };
        Self { game: game.into(), text: text.into(), state }
    }

    /// The description of each move, and the terms that take this one's place.
    pub fn moves(&self) -> Vec<(String, Vec<Self>)> {
        let term = |state: Rc<dyn State>| Self {
            game: self.game.clone(),
            text: state.text().into(),
            state,
        };
        let mut moves = Vec::new();
        for Step { description, left } in self.state.steps() {
            let terms = left.into_iter().map(term).filter(|term| !term.text.is_empty());
            moves.push((description, terms.collect()));
        }
        moves
    }
}

#[derive(Clone)]
pub struct Sum(pub Vec<Term>);

pub struct Move {
    pub part: usize,
    pub description: String,
    pub result: Sum,
}

impl Sum {
    /// From the name of each term's game, and its position.
    pub fn read<'a>(terms: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let terms = terms.into_iter().map(|(game, typed)| Term::read(game, typed));
        Self(terms.filter(|term| !term.text.is_empty()).collect())
    }

    pub fn moves(&self) -> Vec<Move> {
        let terms = &self.0;
        let mut moves = Vec::new();
        for (part, term) in terms.iter().enumerate() {
            for (mut description, left) in term.moves() {
                if terms.len() > 1 {
                    description = format!("part {}: {description}", part + 1);
                }
                let result = Self([&terms[..part], &left, &terms[part + 1..]].concat());
                moves.push(Move { part, description, result });
            }
        }
        moves
    }
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is no number"))
}

/// Reads `2,5,9`.
fn numbers(text: &str) -> Vec<usize> {
    text.split(',').map(number).collect()
}

/// Reads `5x7` as rows and columns.
fn dimensions(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once('x')?;
    rows.parse().ok().zip(columns.parse().ok())
}

pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Writes `1, 2 and 3`.
fn in_words(items: &[impl std::fmt::Display]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", joined(rest, ", ")),
        _ => joined(items, ""),
    }
}
