//! Misère play, where values do not add: canonical [forms](Form), and their [genus](Genus).
//! [The manual](crate::manual::misere) has the definitions, and
//! [`analysis::quotient`](crate::analysis::quotient) the quotients.

mod addition;
mod components;
mod finder;
mod form;
mod forms;
mod genus;
mod graph;
mod notation;
mod parse;
mod proof;
mod quotient;
mod subtraction;
mod sums;

use crate::{
    engine::{Outcome, Ruleset},
    support::{Limits, Result},
};
use components::{ComponentRules, NumberedRules, Numbering};
use finder::Budget;
use graph::Graph;

pub use form::Form;
pub(crate) use forms::{FormId, Forms};
pub use genus::{Class, Genus};
pub(crate) use quotient::{Atom, Atoms, Element, Monoid, Presentation, QuotientSearch};

/// An outcome is helped by canonical forms but does not need them, so it builds only this many before it searches.
/// The parts that are left without a form are searched as they are.
const FORMS_FOR_OUTCOMES: usize = 200_000;

/// Where the rules give a size, the search finds the forms of small parts as it meets them. So fewer are sought before it.
const FIRST_COMPONENTS: u64 = 1000;

/// All that has been learnt of one ruleset in misère play.
pub(crate) struct Misere<R: Ruleset> {
    numbering: Numbering<R::Position>,
    graph: Graph,
    most_forms: usize,
}

impl<R: Ruleset> Misere<R> {
    pub fn new() -> Self {
        Self { numbering: Numbering::new(), graph: Graph::new(), most_forms: FORMS_FOR_OUTCOMES }
    }

    pub fn outcome(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Outcome> {
        let rules = &mut NumberedRules::new(rules, &mut self.numbering, limits);
        let sum = rules.components(sum)?;
        for &part in &sum {
            let components = if rules.size(part).is_some() { FIRST_COMPONENTS } else { u64::MAX };
            let budget = Budget { store: self.most_forms, components };
            self.graph.find_form(rules, part, budget, limits)?;
        }
        self.graph.outcome(rules, &sum, limits)
    }

    pub fn genus(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Genus> {
        self.find_form(rules, sum, limits).map(|form| self.graph.forms.genus(form))
    }

    pub fn form(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<Form> {
        self.find_form(rules, sum, limits).map(|form| self.graph.forms.export(form))
    }

    fn find_form(&mut self, rules: &R, sum: &[R::Position], limits: &Limits) -> Result<FormId> {
        let rules = &mut NumberedRules::new(rules, &mut self.numbering, limits);
        let sum = rules.components(sum)?;
        for &part in &sum {
            self.graph.find_form(rules, part, Budget::UNBOUNDED, limits)?;
        }
        let form = |&part| self.graph.form(part).expect("nothing caps the forms");
        let parts: Vec<FormId> = sum.iter().map(form).collect();
        self.graph.forms.sum(&parts, limits)
    }
}

#[cfg(test)]
mod tests {
    use hashbrown::HashMap;

    use super::*;
    use crate::{engine::Options, heap::HeapGame};

    /// A heap game that gives a size and a difficulty, and so is searched by proof numbers.
    struct Guided(HeapGame);

    impl Ruleset for Guided {
        type Position = <HeapGame as Ruleset>::Position;

        fn options(
            &self,
            heap: &Self::Position,
            options: &mut Options<Self::Position>,
        ) -> Result<()> {
            self.0.options(heap, options)
        }

        fn size(&self, &heap: &Self::Position) -> Option<u32> {
            Some(heap as u32)
        }

        fn difficulty(&self, &heap: &Self::Position) -> Option<f64> {
            Some(heap as f64)
        }
    }

    fn plainly_wins(
        rules: &HeapGame,
        mut sum: Vec<u64>,
        known: &mut HashMap<Vec<u64>, bool>,
    ) -> bool {
        sum.sort_unstable();
        if let Some(&wins) = known.get(&sum) {
            return wins;
        }
        let mut replies = Vec::new();
        for (at, heap) in sum.iter().enumerate() {
            let mut options = Options::new(&Limits::new());
            rules.options(heap, &mut options).unwrap();
            for option in options.iter() {
                replies.push(plainly_wins(
                    rules,
                    [&sum[..at], option, &sum[at + 1..]].concat(),
                    known,
                ));
            }
        }
        let wins = replies.is_empty() || replies.contains(&false);
        known.insert(sum, wins);
        wins
    }

    #[test]
    fn proof_numbers_give_the_outcomes_of_the_definition() {
        for code in ["0.77", "0.137", "0.6", "0.F6"] {
            let (rules, limits) = (Guided(code.parse().unwrap()), Limits::new());
            let mut known = HashMap::new();
            for dear_size in [0, 6, u32::MAX] {
                let mut misere = Misere { most_forms: 0, ..Misere::new() };
                misere.graph.dear_size = dear_size;
                // The largest come first, when least is known.
                for sum in (0..14 * 7).rev().map(|n| [n / 7, n % 7]) {
                    let wins = misere.outcome(&rules, &sum, &limits).unwrap() == Outcome::N;
                    assert_eq!(
                        wins,
                        plainly_wins(&rules.0, sum.into(), &mut known),
                        "{code} {sum:?}"
                    );
                }
            }
        }
    }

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
