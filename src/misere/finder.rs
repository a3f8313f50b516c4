//! The canonical forms of a ruleset's positions.

use super::{
    FormId,
    components::{Component, ComponentRules, OptionList},
    graph::Graph,
};
use crate::{
    engine::{Line, Search, Step, walk},
    support::{Limits, Result},
};

/// A form is dear if it adds more than this to the store, or needs the forms of more components.
const STORE_OF_A_TRY: usize = 2000;
const COMPONENTS_OF_A_TRY: u64 = 200;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The size that the store of forms may reach.
    pub store: usize,
    /// How many more components may get their forms.
    pub components: u64,
}

impl Budget {
    pub const UNBOUNDED: Self = Self { store: usize::MAX, components: u64::MAX };
}

struct FormSearch<'a> {
    graph: &'a mut Graph,
    rules: &'a mut dyn ComponentRules,
    cap: usize,
    last_component: u64,
    limits: &'a Limits,
}

/// A position's options, and the forms of the first of their parts.
#[derive(Default)]
struct Frame {
    options: OptionList,
    forms: Vec<FormId>,
}

impl Graph {
    /// Finds the form of a component, unless that takes more than a budget.
    pub fn find_form(
        &mut self,
        rules: &mut dyn ComponentRules,
        component: Component,
        budget: Budget,
        limits: &Limits,
    ) -> Result<()> {
        let last_component = self.components_with_forms.saturating_add(budget.components);
        if self.form(component).is_none() && self.forms.size() <= budget.store {
            walk(
                &mut FormSearch { graph: self, rules, cap: budget.store, last_component, limits },
                component,
                limits,
            )?;
        }
        Ok(())
    }

    /// Finds the forms of those components that are hardly larger than one that has its form, and smaller than any whose
    /// form has proved dear.
    pub fn find_small_forms(
        &mut self,
        rules: &mut dyn ComponentRules,
        components: &[Component],
        limits: &Limits,
    ) -> Result<()> {
        for &component in components {
            let is_small = |&size: &u32| {
                size < self.dear_size && size <= self.largest_with_form.saturating_add(1)
            };
            let Some(size) = rules.size(component).filter(is_small) else { continue };
            let budget = Budget {
                store: self.forms.size() + STORE_OF_A_TRY,
                components: COMPONENTS_OF_A_TRY,
            };
            self.find_form(rules, component, budget, limits)?;
            if self.form(component).is_none() {
                self.dear_size = size;
            }
        }
        Ok(())
    }
}

impl Search for FormSearch<'_> {
    type Node = Component;
    type Frame = Frame;
    type Answer = FormId;

    fn progress(&self) -> u64 {
        self.graph.components_with_forms
    }

    fn may_recur(&self, &component: &Component) -> bool {
        self.rules.may_recur(component)
    }

    fn name(&self, &component: &Component) -> String {
        format!("{:?}", self.rules.position(component))
    }

    fn open(&mut self, line: &Line<Component>, frame: &mut Frame) -> Result<()> {
        frame.forms.clear();
        self.rules.options(*line.last(), &mut frame.options)
    }

    fn advance(
        &mut self,
        _: &Component,
        frame: &mut Frame,
        below: Option<FormId>,
    ) -> Result<Step<Component, FormId>> {
        frame.forms.extend(below);
        while let Some(&part) = frame.options.parts.get(frame.forms.len()) {
            match self.graph.form(part) {
                Some(form) => frame.forms.push(form),
                None if self.graph.forms.size() > self.cap
                    || self.graph.components_with_forms > self.last_component =>
                {
                    return Ok(Step::Abandon);
                }
                None => return Ok(Step::Descend(part)),
            }
        }
        let forms = &mut self.graph.forms;
        let mut options = Vec::with_capacity(frame.forms.len());
        for parts in frame.options.ranges() {
            match forms.sum_within(&frame.forms[parts], self.cap, self.limits)? {
                Some(option) => options.push(option),
                None => return Ok(Step::Abandon),
            }
        }
        Ok(Step::Finish(forms.with_options(options)))
    }

    fn close(&mut self, component: Component, &form: &FormId) -> Result<()> {
        *self.graph.node_mut(component) = Some(form);
        self.graph.components_with_forms += 1;
        self.graph.largest_with_form =
            self.graph.largest_with_form.max(self.rules.size(component).unwrap_or(0));
        Ok(())
    }
}
