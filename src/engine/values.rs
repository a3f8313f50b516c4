//! Chooses among the plain search, the pruned one and proof-number search.

use super::{
    Ruleset,
    memo::{Known, Memo, Worker},
    mex,
    proof::{self, Proofs},
    pruned::{self, Goal},
};
use crate::{
    nimber::Nimber,
    support::{Limits, Result},
};

/// A question gets this many positions of plain search first. That finishes a small game, finds
/// any cycle in it, and shows how large the values of a bigger one run.
const PLAIN_POSITIONS: u64 = 10_000;

/// Pruning tries the values one by one, so it loses once they average more than this.
const LARGEST_MEAN_TO_PRUNE: f64 = 4.0;

pub(crate) struct ValueSearch<R: Ruleset> {
    memo: Memo<R>,
    proofs: Proofs<R::Position>,
    plain_positions: u64,
}

impl<R: Ruleset> ValueSearch<R> {
    pub fn new() -> Self {
        Self { memo: Memo::new(), proofs: Proofs::default(), plain_positions: PLAIN_POSITIONS }
    }

    pub fn value(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Nimber> {
        let parts = components(rules, sum);
        self.value_of_parts(rules, &parts, limits).map(Nimber::new)
    }

    /// Whether a sum has this value, which can take far less search than finding its value.
    pub fn has_value(
        &mut self,
        rules: &R,
        sum: &[R::Position],
        value: Nimber,
        limits: &Limits,
    ) -> Result<bool> {
        let mut parts = components(rules, sum);
        parts.sort_by_key(|part| rules.size(part));
        let Some(hardest) = parts.pop() else { return Ok(value == Nimber::ZERO) };
        let wanted = value.get() ^ self.value_of_parts(rules, &parts, limits)?;
        Ok(self.meet(rules, &hardest, Goal::Is(wanted), limits)? == Known::Value(wanted))
    }

    fn value_of_parts(&mut self, rules: &R, parts: &[R::Position], limits: &Limits) -> Result<u64> {
        parts.iter().try_fold(0, |sum, part| match self.meet(rules, part, Goal::Value, limits)? {
            Known::Value(value) => Ok(sum ^ value),
            Known::Possible(_) => unreachable!("only a value meets this goal"),
        })
    }

    fn meet(
        &mut self,
        rules: &R,
        part: &R::Position,
        goal: Goal,
        limits: &Limits,
    ) -> Result<Known> {
        let known = self.memo.get(rules, part);
        if goal.is_met_by(known) {
            return Ok(known);
        }
        let end_of_trial = self.memo.expansions + self.plain_positions;
        let should_prune = |memo: &Memo<R>| {
            memo.expansions == end_of_trial && memo.mean_value() <= LARGEST_MEAN_TO_PRUNE
        };
        let mut worker = Worker::new(&mut self.memo, rules, limits);
        if rules.difficulty(part).is_some() && rules.size(part).is_some() {
            proof::solve(&mut worker, &mut self.proofs, part, goal)?;
        } else if mex::solve(&mut worker, part, should_prune)?.is_none() {
            // This game has shown that it is large, and that pruning suits it.
            self.plain_positions = 0;
            pruned::solve(&mut worker, part, goal)?;
        }
        Ok(worker.known(part))
    }
}

fn components<R: Ruleset>(rules: &R, sum: &[R::Position]) -> Vec<R::Position> {
    let mut parts = Vec::new();
    sum.iter().for_each(|position| rules.components(position.clone(), &mut parts));
    parts
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Options;

    /// Any game on the numbers, whose options are sums of smaller numbers.
    struct Listed {
        options: Vec<Vec<Vec<usize>>>,
        has_size: bool,
    }

    impl Ruleset for Listed {
        type Position = usize;

        fn options(&self, &position: &usize, options: &mut Options<usize>) -> Result<()> {
            self.options[position].iter().try_for_each(|sum| options.push_sum(sum.iter().copied()))
        }

        fn size(&self, &position: &usize) -> Option<u32> {
            self.has_size.then_some(position as u32)
        }

        fn difficulty(&self, &position: &usize) -> Option<f64> {
            Some((position * position % 97) as f64)
        }
    }

    #[test]
    fn pruning_and_proof_numbers_agree_with_the_definition() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let limits = Limits::new();
        for round in 0..300 {
            let mut rules = Listed { options: vec![vec![]], has_size: round % 2 == 0 };
            let mut values = vec![Nimber::ZERO];
            for position in 1..150 {
                let mut sum = |parts| (0..parts).map(|_| rng.random_range(0..position)).collect();
                // A few games are close to Nim, for values past those that are tracked.
                let mut options: Vec<Vec<usize>> =
                    (0..(position * 7 + round) % 13).map(|index| sum((index + 1) % 4)).collect();
                options.extend(
                    (0..position)
                        .filter(|_| round % 25 < 2 && position < 100)
                        .map(|smaller| vec![smaller]),
                );
                values.push(Nimber::mex(
                    options.iter().map(|sum| sum.iter().map(|&part| values[part]).sum()),
                ));
                rules.options.push(options);
            }
            let mut memo = Memo::new();
            let mut proofs = Proofs::default();
            let mut worker = Worker::new(&mut memo, &rules, &limits);
            for _ in 0..60 {
                let position = rng.random_range(0..150);
                let value = values[position].get();
                let goal = [
                    Goal::Value,
                    Goal::Is(value),
                    Goal::Is(value ^ 1),
                    Goal::Is(rng.random_range(0..80)),
                ][rng.random_range(0..4)];
                match round % 4 {
                    0 => proof::solve(&mut worker, &mut proofs, &position, goal).unwrap(),
                    _ => pruned::solve(&mut worker, &position, goal).unwrap(),
                }
                let known = worker.known(&position);
                let is_true = matches!(known, Known::Possible(_))
                    && !Goal::Is(value).is_met_by(known)
                    || known == Known::Value(value);
                assert!(goal.is_met_by(known) && is_true, "round {round}");
            }
        }
    }
}
