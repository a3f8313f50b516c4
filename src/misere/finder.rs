//! The canonical forms of a ruleset's positions.

use hashbrown::HashMap;

use super::{FormId, Forms};
use crate::{
    engine::{Line, Options, Ruleset, Search, Step, walk},
    support::{Limits, Result},
};

pub(super) struct FormFinder<R: Ruleset> {
    pub forms: Forms,
    /// By canonical component.
    found: HashMap<R::Position, FormId>,
}

struct FormSearch<'a, R: Ruleset> {
    finder: &'a mut FormFinder<R>,
    rules: &'a R,
    options: Options<R::Position>,
    cap: usize,
    limits: &'a Limits,
}

/// The parts of a position's options, and the forms of the first of them.
struct Frame<P> {
    parts: Vec<P>,
    /// Where each option ends in `parts`.
    ends: Vec<usize>,
    forms: Vec<FormId>,
}

impl<R: Ruleset> FormFinder<R> {
    pub fn new() -> Self {
        Self { forms: Forms::new(), found: HashMap::new() }
    }

    pub fn known(&self, component: &R::Position) -> Option<FormId> {
        self.found.get(component).copied()
    }

    /// The forms of a position's components, or `None` if they take the store past the size `cap`.
    pub fn parts(
        &mut self,
        rules: &R,
        position: &R::Position,
        cap: usize,
        limits: &Limits,
    ) -> Result<Option<Vec<FormId>>> {
        let mut components = Vec::new();
        rules.components(position.clone(), &mut components);
        let mut forms = Vec::new();
        for component in components {
            forms.push(match self.known(&component) {
                Some(form) => Some(form),
                None if self.forms.size() > cap => None,
                None => {
                    let options = Options::new(limits);
                    let mut search = FormSearch { finder: self, rules, options, cap, limits };
                    walk(&mut search, component, limits)?
                }
            });
        }
        Ok(forms.into_iter().collect())
    }
}

impl<R: Ruleset> Search for FormSearch<'_, R> {
    type Node = R::Position;
    type Frame = Frame<R::Position>;
    type Answer = FormId;

    fn progress(&self) -> u64 {
        self.finder.found.len() as u64
    }

    fn may_recur(&self, position: &R::Position) -> bool {
        self.rules.size(position).is_none()
    }

    fn name(&self, position: &R::Position) -> String {
        format!("{position:?}")
    }

    fn open(&mut self, line: &Line<R::Position>, frame: &mut Self::Frame) -> Result<()> {
        frame.parts.clear();
        frame.ends.clear();
        frame.forms.clear();
        self.rules.options(line.last(), &mut self.options)?;
        self.options.drain_components(self.rules, &mut frame.parts, &mut frame.ends);
        Ok(())
    }

    fn advance(
        &mut self,
        _: &R::Position,
        frame: &mut Self::Frame,
        below: Option<FormId>,
    ) -> Result<Step<R::Position, FormId>> {
        frame.forms.extend(below);
        while let Some(part) = frame.parts.get(frame.forms.len()) {
            match self.finder.known(part) {
                Some(form) => frame.forms.push(form),
                None if self.finder.forms.size() > self.cap => return Ok(Step::Abandon),
                None => return Ok(Step::Descend(part.clone())),
            }
        }
        let forms = &mut self.finder.forms;
        let mut options = Vec::with_capacity(frame.ends.len());
        for (&start, &end) in [&0].into_iter().chain(&frame.ends).zip(&frame.ends) {
            match forms.sum_within(&frame.forms[start..end], self.cap, self.limits)? {
                Some(option) => options.push(option),
                None => return Ok(Step::Abandon),
            }
        }
        Ok(Step::Finish(forms.with_options(options)))
    }

    fn close(&mut self, position: R::Position, &form: &FormId) -> Result<()> {
        self.limits.reserve_entry(&self.finder.found)?;
        self.finder.found.insert(position, form);
        Ok(())
    }
}

impl<P> Default for Frame<P> {
    fn default() -> Self {
        Self { parts: Vec::new(), ends: Vec::new(), forms: Vec::new() }
    }
}
