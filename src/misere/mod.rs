//! Misère play, where values do not add: canonical [forms](Form), and their [genus](Genus).
//! [The manual](crate::manual::misere) has the definitions, and
//! [`analysis::quotient`](crate::analysis::quotient) the quotients.

mod addition;
mod finder;
mod form;
mod forms;
mod genus;
mod graph;
mod notation;
mod parse;
mod quotient;
mod subtraction;
mod sums;

use crate::{
    engine::{Outcome, Ruleset},
    support::{Limits, Result},
};
use finder::FormFinder;
use graph::Graph;
use sums::SumOutcomes;

pub use form::Form;
pub(crate) use forms::{FormId, Forms};
pub use genus::{Class, Genus};
pub(crate) use quotient::{Atom, Atoms, Element, Monoid, Presentation, QuotientSearch};

/// An outcome is helped by canonical forms but does not need them, so it builds only this many.
/// The parts that are left without a form are searched as they are.
const FORMS_FOR_OUTCOMES: usize = 200_000;

/// All that has been learnt of one ruleset in misère play.
pub(crate) struct Misere<R: Ruleset> {
    graph: Graph<R>,
    sums: SumOutcomes,
    most_forms: usize,
}

impl<R: Ruleset> Misere<R> {
    pub fn new() -> Self {
        Self {
            graph: Graph::new(FormFinder::new()),
            sums: SumOutcomes::default(),
            most_forms: FORMS_FOR_OUTCOMES,
        }
    }

    pub fn outcome(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Outcome> {
        for position in sum {
            self.graph.finder.parts(rules, position, self.most_forms, limits)?;
        }
        let nodes = self.graph.nodes(rules, sum, limits)?;
        self.sums.outcome(rules, &mut self.graph, nodes, limits)
    }

    pub fn genus(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Genus> {
        self.find_form(rules, sum, limits).map(|form| self.graph.finder.forms.genus(form))
    }

    pub fn form(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Form> {
        self.find_form(rules, sum, limits).map(|form| self.graph.finder.forms.export(form))
    }

    fn find_form(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<FormId> {
        let finder = &mut self.graph.finder;
        let mut parts = Vec::new();
        for position in sum {
            parts.extend(
                finder.parts(rules, position, usize::MAX, limits)?.expect("nothing caps the forms"),
            );
        }
        finder.forms.sum(&parts, limits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heap::HeapGame;

    #[test]
    fn outcomes_do_not_depend_on_how_many_forms_are_built() {
        for code in ["0.77", "0.137", "4!.0", "0.F6"] {
            let (rules, limits): (HeapGame, _) = (code.parse().unwrap(), Limits::new());
            let outcomes = [0, 30, usize::MAX].map(|most_forms| {
                let mut misere = Misere { most_forms, ..Misere::new() };
                (0..18 * 9)
                    .map(|n| misere.outcome(&rules, &[n / 9, n % 9], &limits).unwrap())
                    .collect::<Vec<_>>()
            });
            assert!(outcomes[0] == outcomes[1] && outcomes[0] == outcomes[2], "{code}");
        }
    }
}
