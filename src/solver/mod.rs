//! Values, outcomes and winning moves for any ruleset.

mod tables;
mod winning;

pub(crate) use tables::Tables;
pub(crate) use winning::{Aim, Sum, winning_moves};

use sync_wrapper::SyncWrapper;

use crate::{
    engine::{Convention, Options, Outcome, Ruleset},
    misere::Genus,
    nimber::Nimber,
    support::{Limits, Result},
};

/// Solves the positions of one [`Ruleset`], and remembers what it has found.
///
/// Large games are searched with pruning. It never recurses, so a game may be as deep as memory
/// allows. After an error, whether a cycle or a limit, it is still sound and keeps its finished
/// work.
///
/// [The manual](crate::manual::search) explains the searches.
///
/// ```
/// use grundy::{Convention, HeapGame, Outcome, Solver};
///
/// let mut solver = Solver::new("0.77".parse::<HeapGame>()?);
/// assert_eq!(solver.value(&11)?.get(), 6);
/// assert_eq!(solver.outcome(&[4, 4], Convention::Normal)?, Outcome::P);
///
/// let moves = solver.winning_moves(&[5], Convention::Normal)?;
/// assert_eq!(moves[0].replacement(), [2, 2]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Solver<R: Ruleset> {
    rules: R,
    limits: Limits,
    /// Wrapped so that a solver is `Sync` even where a position is not `Send`.
    tables: SyncWrapper<Tables<R>>,
}

/// A move in a sum: one of its positions, and what becomes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SumMove<P> {
    index: usize,
    replacement: Vec<P>,
}

impl<R: Ruleset> Solver<R> {
    /// A solver with no limits.
    pub fn new(rules: R) -> Self {
        Self { rules, limits: Limits::new(), tables: SyncWrapper::default() }
    }

    /// Puts all later questions under `limits`.
    pub fn set_limits(&mut self, limits: &Limits) -> &mut Self {
        self.limits = limits.clone();
        self
    }

    /// The rules being solved.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The normal-play Grundy value of a position.
    ///
    /// # Errors
    ///
    /// If play has a cycle, the rules fail, or a limit is reached.
    pub fn value(&mut self, position: &R::Position) -> Result<Nimber> {
        self.sum_value(std::slice::from_ref(position))
    }

    /// The normal-play Grundy value of a sum of positions.
    ///
    /// # Errors
    ///
    /// If play has a cycle, the rules fail, or a limit is reached.
    pub fn sum_value(&mut self, sum: &[R::Position]) -> Result<Nimber> {
        self.tables.get_mut().values.value(&self.rules, sum, &self.limits)
    }

    /// Whether a sum of positions has this value. That can take far less search than the value.
    ///
    /// # Errors
    ///
    /// If play has a cycle, the rules fail, or a limit is reached.
    pub fn has_value(&mut self, sum: &[R::Position], value: Nimber) -> Result<bool> {
        self.tables.get_mut().values.has_value(&self.rules, sum, value, &self.limits)
    }

    /// Who wins a sum of positions.
    ///
    /// # Errors
    ///
    /// If play has a cycle, the rules fail, or a limit is reached.
    pub fn outcome(&mut self, sum: &[R::Position], convention: Convention) -> Result<Outcome> {
        match convention {
            Convention::Normal => self.has_value(sum, Nimber::ZERO).map(Outcome::p_if),
            Convention::Misere => {
                self.tables.get_mut().misere.outcome(&self.rules, sum, &self.limits)
            }
        }
    }

    /// The genus, class and canonical form of a sum of positions in misère play.
    ///
    /// # Errors
    ///
    /// If play has a cycle, the rules fail, or a limit is reached.
    pub fn genus(&mut self, sum: &[R::Position]) -> Result<Genus> {
        self.tables.get_mut().misere.genus(&self.rules, sum, &self.limits)
    }

    /// The distinct options of a position, in the order of the rules.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the rules fail.
    pub fn options(&self, position: &R::Position) -> Result<Vec<Vec<R::Position>>> {
        Options::distinct(usize::MAX, &self.limits, |options| self.rules.options(position, options))
    }

    /// Every move from a sum of positions to a P-position.
    ///
    /// # Errors
    ///
    /// If play has a cycle, the rules fail, or a limit is reached.
    pub fn winning_moves(
        &mut self,
        sum: &[R::Position],
        convention: Convention,
    ) -> Result<Vec<SumMove<R::Position>>> {
        winning_moves(&mut SolvedSum { solver: self, parts: sum, convention }, usize::MAX)
    }
}

struct SolvedSum<'a, R: Ruleset> {
    solver: &'a mut Solver<R>,
    parts: &'a [R::Position],
    convention: Convention,
}

impl<R: Ruleset> Sum for SolvedSum<'_, R> {
    type Value = Nimber;
    type Move = SumMove<R::Position>;

    fn part_count(&self) -> usize {
        self.parts.len()
    }

    fn aim(&mut self, part: usize) -> Result<Aim<Nimber>> {
        if self.convention == Convention::Misere {
            return Ok(Aim::Unknown);
        }
        let others = [&self.parts[..part], &self.parts[part + 1..]].concat();
        self.solver.sum_value(&others).map(Aim::Value)
    }

    fn moves_in(
        &mut self,
        index: usize,
        target: Option<&Nimber>,
        most: usize,
    ) -> Result<Vec<Self::Move>> {
        let Solver { rules, limits, .. } = &*self.solver;
        let candidates = Options::distinct(usize::MAX, limits, |options| match target {
            Some(&value) => rules.options_with_value(&self.parts[index], value, options),
            None => rules.options(&self.parts[index], options),
        })?;
        let mut moves = Vec::new();
        for replacement in candidates {
            if moves.len() < most
                && target.map_or(Ok(true), |&value| self.solver.has_value(&replacement, value))?
            {
                moves.push(SumMove { index, replacement });
            }
        }
        Ok(moves)
    }

    fn outcome_after(&mut self, played: &Self::Move) -> Result<Outcome> {
        self.solver.outcome(&played.apply(self.parts), self.convention)
    }
}

impl<P: Clone> SumMove<P> {
    /// Which position of the sum is moved in.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The positions that take its place.
    pub fn replacement(&self) -> &[P] {
        &self.replacement
    }

    /// The sum after the move.
    ///
    /// # Panics
    ///
    /// If `sum` has no position at [`index`](Self::index).
    pub fn apply(&self, sum: &[P]) -> Vec<P> {
        [&sum[..self.index], &self.replacement, &sum[self.index + 1..]].concat()
    }
}
