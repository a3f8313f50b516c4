//! The pruned search. It asks whether a position has one given value, which one option can refute.
//!
//! From Lemoine and Viennot: G has value k just when G + *k is a P-position, and in a sum only the
//! hardest part need be asked that way, once the others are solved. From Beling and Rogalski: each
//! position has a set of possible values, which every option narrows.

use std::ops::Range;

use super::{
    Line, Ruleset, Search, Step,
    entry::{Known, TRACKED, ValueSet, Worth},
    expansion::Expansion,
    mex,
    walk::{Stack, walk_on},
    worker::Worker,
};
use crate::support::Result;

/// The options are looked up so many at a time. Most questions are answered by one of the first few.
const BATCH: usize = 4;

/// Options of a larger value are rare in a game that suits pruning, so the hunt for one goes through
/// nearly all of the game. It is quicker to rule values out from 0 up, as for the value itself.
pub(super) const LARGEST_SOUGHT_FIRST: u64 = 3;

/// A thread asks whether another has answered one of its questions after at least so many positions.
const POSITIONS_PER_GLANCE: u64 = 64;

#[derive(Clone, Copy, Default)]
pub(super) enum Goal {
    #[default]
    Value,
    /// Either find the value, or rule this one out.
    Is(u64),
}

/// What is asked of a position, and the values that it may still have.
#[derive(Clone, Copy, Default)]
struct Question {
    goal: Goal,
    possible: ValueSet,
}

struct PrunedSearch<'w, 'a, R: Ruleset> {
    worker: &'w mut Worker<'a, R>,
    /// For the position that is opened next.
    next: Question,
    /// The goal of each position on the line.
    goals: Vec<Goal>,
    /// The counts of expansions at which to give up, and to glance at the other threads' work.
    end: u64,
    next_glance: u64,
    /// Whether another thread has met one of those goals, so that the work below it is idle.
    is_overtaken: bool,
}

/// How far the work on a position has come.
#[derive(Default)]
struct Frame {
    question: Question,
    /// The options of unknown value, the most promising first.
    open: Vec<OpenOption>,
    /// The value that is sought among them.
    sought: u64,
    /// How many of them are known not to have it.
    refuted: usize,
    /// The count of expansions before this one.
    start: u64,
}

struct OpenOption {
    effort: u64,
    /// The hardest is last.
    parts: Range<usize>,
    /// Whether it has been left to another thread once already.
    is_put_off: bool,
}

/// What a search has found out about a position.
struct Finding {
    known: Known,
    worth: Worth,
}

impl Goal {
    #[inline]
    pub fn is_met_by(self, known: Known) -> bool {
        match (self, known) {
            (_, Known::Value(_)) => true,
            (Self::Is(value), Known::Possible(possible)) => !ValueSet(possible).contains(value),
            (Self::Value, Known::Possible(_)) => false,
        }
    }
}

impl Question {
    /// What is known, if that answers the question or nothing but large values remain.
    #[inline]
    fn answer(self) -> Option<Known> {
        let Self { goal, possible } = self;
        let least = possible.least();
        if least < TRACKED && !possible.has_value_above(least) {
            return Some(Known::Value(least));
        }
        Some(possible.known()).filter(|&known| least >= TRACKED || goal.is_met_by(known))
    }

    /// The value to seek among the options. If none has it, the position's value is that or less.
    #[inline]
    fn sought(self) -> u64 {
        match self.goal {
            Goal::Is(value)
                if value <= LARGEST_SOUGHT_FIRST && self.possible.has_value_above(value) =>
            {
                value
            }
            _ => self.possible.least(),
        }
    }
}

/// Searches until it knows enough of `root` to meet the goal, or has tried `most` positions.
#[inline(never)]
pub(super) fn solve<R: Ruleset>(
    worker: &mut Worker<'_, R>,
    root: &R::Position,
    goal: Goal,
    most: u64,
) -> Result<Option<Known>> {
    let limits = worker.limits;
    let end = worker.counts.expansions.saturating_add(most);
    let mut stack = Stack::default();
    while worker.counts.expansions < end {
        let mut search = PrunedSearch::new(worker, end);
        if let Some(known) = search.settle(root, goal)? {
            return Ok(Some(known));
        }
        if let Some(Finding { known, .. }) = walk_on(&mut stack, &mut search, root.clone(), limits)?
            && goal.is_met_by(known)
        {
            return Ok(Some(known));
        }
        for position in stack.nodes() {
            worker.claim(position, false);
        }
    }
    Ok(None)
}

impl<'w, 'a, R: Ruleset> PrunedSearch<'w, 'a, R> {
    fn new(worker: &'w mut Worker<'a, R>, end: u64) -> Self {
        let next_glance = worker.counts.expansions + POSITIONS_PER_GLANCE;
        let next = Question::default();
        Self { worker, next, goals: Vec::new(), end, next_glance, is_overtaken: false }
    }

    fn glance_at_others(&mut self, line: &Line<R::Position>) {
        let expansions = self.worker.counts.expansions;
        if self.worker.claims.is_some() && expansions >= self.next_glance {
            self.next_glance = expansions + POSITIONS_PER_GLANCE + self.goals.len() as u64;
            let mut questions = line.nodes().iter().zip(&self.goals);
            self.is_overtaken =
                questions.any(|(position, goal)| goal.is_met_by(self.worker.known(position)));
        }
    }

    /// The part to search next, in order to tell whether an option has the value sought.
    #[inline]
    fn first_unsettled(
        &mut self,
        expansion: &mut Expansion<R::Position>,
        parts: Range<usize>,
        sought: u64,
    ) -> Result<Option<usize>> {
        let mut wanted = sought;
        for part in parts.clone() {
            let goal = if part + 1 == parts.end { Goal::Is(wanted) } else { Goal::Value };
            let known = &mut expansion.known[part];
            if !goal.is_met_by(*known) {
                match self.settle(&expansion.parts[part], goal)? {
                    Some(settled) => *known = settled,
                    None => return Ok(Some(part)),
                }
            }
            if let Known::Value(value) = *known {
                wanted ^= value;
            }
        }
        Ok(None)
    }

    /// What the memo says, and then what the rules can tell by themselves. Of that only a value is worth a place in
    /// the memo, since it rules that value out for every position with this option.
    #[inline]
    fn known(&mut self, position: &R::Position, goal: Goal) -> Result<Known> {
        let mut known = self.worker.known(position);
        while let Some(possible) = known.possible().filter(|_| !goal.is_met_by(known)) {
            let value = if let Goal::Is(value) = goal { value } else { possible.least() };
            known = match self.worker.rules.has_value(position, value) {
                Some(true) => Known::Value(value),
                Some(false) => possible.without(value).known(),
                None => break,
            };
            if let Known::Value(_) = known {
                self.worker.record(position.clone(), known, Worth::of(known, 1))?;
            }
        }
        Ok(known)
    }

    /// What is known of a position, if that meets the goal. If not, it must be opened next.
    #[inline]
    fn settle(&mut self, position: &R::Position, goal: Goal) -> Result<Option<Known>> {
        match self.known(position, goal)? {
            known if goal.is_met_by(known) => Ok(Some(known)),
            Known::Possible(possible) if ValueSet(possible).least() < TRACKED => {
                self.next = Question { goal, possible: ValueSet(possible) };
                Ok(None)
            }
            // Large values are not worth asking about one by one.
            _ => mex::value(self.worker, position).map(Some),
        }
    }
}

impl<R: Ruleset> Search for PrunedSearch<'_, '_, R> {
    type Node = R::Position;
    type Frame = (Expansion<R::Position>, Frame);
    type Answer = Finding;

    fn progress(&self) -> u64 {
        self.worker.counts.expansions
    }

    fn may_recur(&self, position: &R::Position) -> bool {
        self.worker.may_recur(position)
    }

    fn open(
        &mut self,
        line: &Line<R::Position>,
        (expansion, frame): &mut Self::Frame,
    ) -> Result<()> {
        let Question { goal, mut possible } = self.next;
        self.goals.push(goal);
        self.glance_at_others(line);
        self.worker.claim(line.last(), true);
        frame.start = self.worker.counts.expansions;
        frame.refuted = 0;

        // The values that no option is known to have.
        let mut gaps = ValueSet::ANY;
        self.worker.expand(line, expansion, BATCH, |expansion, first| {
            for value in expansion.options_from(first).filter_map(|parts| expansion.value(parts)) {
                gaps = gaps.without(value);
                possible = possible.without(value);
            }
            goal.is_met_by(possible.known())
        })?;
        frame.question = Question { goal, possible };
        if goal.is_met_by(possible.known()) {
            return Ok(());
        }

        frame.find_open_options(expansion, self.worker.rules);
        // Each open option can fill only one gap below the mex. Counting like this could call a
        // drawn position won, so it is kept to games whose sizes rule out a cycle.
        if (frame.open.is_empty() || !self.may_recur(line.last()))
            && let Some(most) =
                (0..TRACKED).filter(|&value| gaps.contains(value)).nth(frame.open.len())
        {
            frame.question.possible = possible.up_to(most);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        _: &R::Position,
        (expansion, frame): &mut Self::Frame,
        below: Option<Finding>,
    ) -> Result<Step<R::Position, Finding>> {
        if self.is_overtaken || self.worker.counts.expansions > self.end {
            return Ok(Step::Abandon);
        }
        if let Some(Finding { known, .. }) = below {
            expansion.known[expansion.current] = known;
        }
        let positions = self.worker.counts.expansions - frame.start;
        loop {
            if let Some(known) = frame.question.answer() {
                return Ok(Step::Finish(Finding { known, worth: Worth::of(known, positions) }));
            }
            let sought = frame.question.sought();
            if sought != frame.sought {
                (frame.sought, frame.refuted) = (sought, 0);
            }
            let possible = &mut frame.question.possible;
            let Some(option) = frame.open.get_mut(frame.refuted) else {
                *possible = possible.up_to(sought);
                continue;
            };
            if let Some(part) = self.first_unsettled(expansion, option.parts.clone(), sought)? {
                let position = &expansion.parts[part];
                // The first option often settles the question, so all the threads work on it.
                if frame.refuted > 0 && !option.is_put_off && self.worker.is_claimed(position) {
                    option.is_put_off = true;
                    frame.open[frame.refuted..].rotate_left(1);
                    continue;
                }
                expansion.current = part;
                return Ok(Step::Descend(position.clone()));
            }
            if let Some(value) = expansion.value(option.parts.clone()) {
                *possible = possible.without(value);
            }
            frame.refuted += 1;
        }
    }

    fn close(&mut self, position: R::Position, finding: &Finding) -> Result<()> {
        self.goals.pop();
        self.worker.claim(&position, false);
        self.worker.record(position, finding.known, finding.worth)
    }
}

impl Frame {
    /// Puts the options of unknown value in order.
    fn find_open_options<R: Ruleset>(&mut self, expansion: &mut Expansion<R::Position>, rules: &R) {
        self.open.clear();
        let unsolved = |parts: &Range<usize>| expansion.value(parts.clone()).is_none();
        let options = expansion.options_from(0).filter(unsolved);
        self.open.extend(options.map(|parts| OpenOption { effort: 0, parts, is_put_off: false }));

        let Expansion { parts, known, .. } = expansion;
        for option in &mut self.open {
            let last = option.parts.end - 1;
            let mut hardest = (0, last);
            for part in option.parts.clone() {
                if let Known::Possible(possible) = known[part] {
                    let effort = effort(rules.size(&parts[part]), possible);
                    option.effort = option.effort.saturating_add(effort);
                    hardest = hardest.max((effort, part));
                }
            }
            parts.swap(hardest.1, last);
            known.swap(hardest.1, last);
        }
        sort_by_promise(&mut self.open);
    }
}

/// It stands apart from the generic code, so that the sort is compiled once and not for each game.
#[inline(never)]
fn sort_by_promise(options: &mut [OpenOption]) {
    options.sort_by_key(|option| (option.effort, option.parts.len() == 1));
}

/// A guess at the work of asking about a part. One that has had values ruled out has been searched in
/// part, and is likelier to have the next value that is asked about.
#[inline]
fn effort(size: Option<u32>, possible: u64) -> u64 {
    // Of the values below 8.
    let ruled_out = (possible as u8).count_zeros();
    size.map_or(0, |size| u64::from(size).pow(2).saturating_mul(64) / u64::from(1 + ruled_out))
}
