//! The definitions, as directly as they can be written: no theory, no splitting into parts, and
//! none of the library's moves.

use std::{collections::HashMap, rc::Rc};

use grundy::{Convention, Limits, Outcome, Position};

use crate::{
    moves::Shown,
    naive::{Sum, Term},
};

/// A sum, as the sorted indices of its terms in [`Plain::terms`].
type Key = Vec<usize>;

#[derive(Default)]
pub struct Plain {
    terms: Vec<Term>,
    /// By a term's game and text.
    indices: HashMap<(Rc<str>, Rc<str>), usize>,
    term_options: HashMap<usize, Vec<Key>>,
    values: HashMap<Key, u64>,
    wins: HashMap<(Key, Convention), bool>,
}

/// The text of a Node Kayles graph forgets the numbers that its vertices had earlier in play, so
/// `position` must have been read, not reached by a move.
fn naive(position: &Position) -> Sum {
    Sum::read(position.parts().map(|(game, text)| (game.name(), text)))
}

impl Plain {
    pub fn mover_wins(&mut self, position: &Position, convention: Convention) -> bool {
        let key = self.key(&naive(position).0);
        self.is_win(&key, convention)
    }

    pub fn remoteness(&mut self, position: &Position, convention: Convention) -> u32 {
        let key = self.key(&naive(position).0);
        self.length(&key, convention, &mut HashMap::new())
    }

    fn length(&mut self, key: &Key, convention: Convention, known: &mut HashMap<Key, u32>) -> u32 {
        if let Some(&length) = known.get(key) {
            return length;
        }
        let (mut wins, mut losses) = (Vec::new(), Vec::new());
        for option in self.options(key) {
            let length = 1 + self.length(&option, convention, known);
            if self.is_win(&option, convention) { &mut losses } else { &mut wins }.push(length);
        }
        let length = wins.into_iter().min().or(losses.into_iter().max()).unwrap_or(0);
        known.insert(key.clone(), length);
        length
    }

    /// Holds the value, both outcomes and all winning moves to their definitions.
    pub fn check(&mut self, position: &Position) {
        let limits = Limits::new();
        let sum = naive(position);
        let key = self.key(&sum.0);
        assert_eq!(position.value(&limits).unwrap().to_u64(), Some(self.value(&key)), "{position}");
        for convention in [Convention::Normal, Convention::Misere] {
            let outcome = if self.is_win(&key, convention) { Outcome::N } else { Outcome::P };
            assert_eq!(
                position.outcome(convention, &limits).unwrap(),
                outcome,
                "{position} {convention}"
            );
            self.check_winning_moves(position, &sum, convention);
        }
    }

    fn check_winning_moves(&mut self, position: &Position, sum: &Sum, convention: Convention) {
        let limits = Limits::new();
        let mut expected = sum.moves();
        expected.retain(|each| {
            let result = self.key(&each.result.0);
            !self.is_win(&result, convention)
        });
        let winners = position.winning_moves(convention, usize::MAX, &limits).unwrap();
        assert_eq!(Shown::sorted(&winners), Shown::sorted(&expected), "{position} {convention}");

        // They keep the order of all moves, except in a graph, where the quickest win comes first.
        if !sum.0.iter().any(|term| term.game.starts_with("graph:")) {
            let mut in_order = position.moves(usize::MAX, &limits).unwrap();
            in_order.retain(|each| winners.contains(each));
            assert_eq!(winners, in_order, "{position} {convention}");
        }
    }

    fn value(&mut self, sum: &Key) -> u64 {
        if let Some(&value) = self.values.get(sum) {
            return value;
        }
        let values: Vec<u64> = self.options(sum).iter().map(|option| self.value(option)).collect();
        let value = (0..).find(|value| !values.contains(value)).unwrap();
        self.values.insert(sum.clone(), value);
        value
    }

    fn is_win(&mut self, sum: &Key, convention: Convention) -> bool {
        if let Some(&wins) = self.wins.get(&(sum.clone(), convention)) {
            return wins;
        }
        let options = self.options(sum);
        let wins = if options.is_empty() {
            convention == Convention::Misere
        } else {
            options.iter().any(|option| !self.is_win(option, convention))
        };
        self.wins.insert((sum.clone(), convention), wins);
        wins
    }

    fn options(&mut self, sum: &Key) -> Vec<Key> {
        let mut options = Vec::new();
        for (place, &term) in sum.iter().enumerate() {
            for left in self.options_of_term(term) {
                let mut option = [&sum[..place], left, &sum[place + 1..]].concat();
                option.sort();
                options.push(option);
            }
        }
        options
    }

    fn options_of_term(&mut self, term: usize) -> &[Key] {
        if !self.term_options.contains_key(&term) {
            let options = self.terms[term].moves().iter().map(|(_, left)| self.key(left)).collect();
            self.term_options.insert(term, options);
        }
        &self.term_options[&term]
    }

    fn key(&mut self, terms: &[Term]) -> Key {
        let mut key = Key::new();
        for term in terms {
            let index = self.indices.entry((term.game.clone(), term.text.clone()));
            key.push(*index.or_insert_with(|| {
                self.terms.push(term.clone());
                self.terms.len() - 1
            }));
        }
        key.sort();
        key
    }
}
