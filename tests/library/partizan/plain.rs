//! Games as bare trees, compared by playing their difference. Nothing is ever simplified.

use std::{cmp::Ordering, collections::HashMap};

use grundy::{
    Limits,
    partizan::{Side, Value},
};

/// A game is a place in the list of options.
#[derive(Default)]
pub struct Trees {
    options: Vec<[Vec<usize>; 2]>,
    wins: HashMap<(usize, usize, usize), bool>,
    sums: HashMap<(usize, usize), usize>,
    forms: HashMap<Value, usize>,
}

impl Trees {
    pub fn add(&mut self, options: [Vec<usize>; 2]) -> usize {
        self.options.push(options);
        self.options.len() - 1
    }

    pub fn options(&self, game: usize) -> [Vec<usize>; 2] {
        self.options[game].clone()
    }

    pub fn of(&mut self, value: &Value) -> usize {
        if let Some(&game) = self.forms.get(value) {
            return game;
        }
        let options = Side::BOTH.map(|side| {
            value.options(side, &Limits::new()).unwrap().iter().map(|each| self.of(each)).collect()
        });
        let game = self.add(options);
        self.forms.insert(value.clone(), game);
        game
    }

    pub fn sum(&mut self, g: usize, h: usize) -> usize {
        if let Some(&sum) = self.sums.get(&(g, h)) {
            return sum;
        }
        let options = [0, 1].map(|side| {
            let in_g = self.options[g][side].iter().map(|&option| (option, h));
            let in_h = self.options[h][side].iter().map(|&option| (g, option));
            Vec::from_iter(in_g.chain(in_h)).into_iter().map(|(g, h)| self.sum(g, h)).collect()
        });
        let sum = self.add(options);
        self.sums.insert((g, h), sum);
        sum
    }

    /// Whether a player, 0 for Left, wins g - h by starting.
    fn wins(&mut self, player: usize, g: usize, h: usize) -> bool {
        if let Some(&wins) = self.wins.get(&(player, g, h)) {
            return wins;
        }
        let in_g = self.options[g][player].iter().map(|&option| (option, h));
        let in_h = self.options[h][1 - player].iter().map(|&option| (g, option));
        let wins =
            Vec::from_iter(in_g.chain(in_h)).into_iter().any(|(g, h)| !self.wins(1 - player, g, h));
        self.wins.insert((player, g, h), wins);
        wins
    }

    pub fn compare(&mut self, g: usize, h: usize) -> Option<Ordering> {
        match [0, 1].map(|player| self.wins(player, g, h)) {
            [true, true] => None,
            [left, right] => Some(left.cmp(&right)),
        }
    }

    pub fn is_as_good(&mut self, player: usize, g: usize, h: usize) -> bool {
        !self.wins(1 - player, g, h)
    }

    /// Whether no option is dominated, and none reversible.
    pub fn is_canonical(&mut self, game: usize) -> bool {
        self.options(game).iter().enumerate().all(|(player, options)| {
            options.iter().enumerate().all(|(index, &option)| {
                let mut others = options[..index].iter().chain(&options[index + 1..]);
                let replies = &self.options(option)[1 - player];
                !others.any(|&other| self.is_as_good(player, other, option))
                    && !replies.iter().any(|&reply| self.is_as_good(1 - player, reply, game))
            })
        })
    }

    pub fn height(&self, game: usize) -> usize {
        let mut heights: Vec<usize> = Vec::new();
        for options in &self.options[..=game] {
            heights.push(
                options.iter().flatten().map(|&option| heights[option] + 1).max().unwrap_or(0),
            );
        }
        heights[game]
    }
}
