//! Kinds of infinitesimals, companions, and uptimals (Siegel, *Combinatorial Game Theory*, II.4 and III.2).

use hashbrown::HashMap;

use super::{Id, Store};
use crate::{
    partizan::{Side, simple::Simple},
    support::Result,
};

/// A simple value, and the multiples of ^<2>, ^<3>, ... that are added to it.
type Uptimal = (Simple, Vec<i64>);

impl Store {
    pub fn is_all_small(&self, g: Id) -> bool {
        self.leaves(g).iter().all(|leaf| leaf.number.is_zero())
    }

    pub fn is_infinitesimal(&self, g: Id) -> bool {
        self.node(g).stops.0 == [Id::ZERO; 2]
    }

    pub fn companion(&mut self, g: Id) -> Result<Id> {
        self.accompany(g, &mut HashMap::new())
    }

    /// Each option becomes its companion, and a side that wins by moving second also gets a move to 0.
    fn accompany(&mut self, g: Id, known: &mut HashMap<Id, Id>) -> Result<Id> {
        if let Some(simple) = self.as_simple(g) {
            let gains_star = simple.number.is_zero() && simple.star <= 1;
            return Ok(self.simple(simple.with(simple.ups, simple.star ^ u64::from(gains_star))));
        }
        if let Some(&companion) = known.get(&g) {
            return Ok(companion);
        }
        let mut options = self.map_options(g, |store, _, id| store.accompany(id, known))?;
        for side in Side::BOTH {
            if self.is_as_good(side, g, Id::ZERO)? {
                options[side].push(Id::ZERO);
            }
        }
        let companion = self.game(options)?;
        known.insert(g, companion);
        Ok(companion)
    }

    /// For an uptimal: its number with its nimber, and then how many it has of ^, ^<2>, ^<3>, ...
    pub fn uptimal(&mut self, g: Id) -> Result<Option<Vec<Id>>> {
        let Some((simple, powers)) = self.expand_uptimal(g, &mut HashMap::new())? else {
            return Ok(None);
        };
        let mut terms = vec![self.simple(simple.with(0, simple.star))];
        if simple.ups != 0 || !powers.is_empty() {
            terms.extend([simple.ups].iter().chain(&powers).map(|&n| self.number(n.into())));
        }
        Ok(Some(terms))
    }

    /// If the last power in an uptimal is the kth and is positive, Right has the option that is less by ^\[k\]*, which is
    /// *:k (McKay, "Canonical forms of uptimals").
    fn expand_uptimal(
        &mut self,
        g: Id,
        known: &mut HashMap<Id, Option<Uptimal>>,
    ) -> Result<Option<Uptimal>> {
        if let Some(simple) = self.as_simple(g) {
            return Ok(Some((simple.clone(), Vec::new())));
        }
        let [left_stop, right_stop] = self.node(g).stops.0;
        if left_stop != right_stop || known.contains_key(&g) {
            return Ok(known.get(&g).cloned().flatten());
        }
        known.insert(g, None);
        for side in Side::BOTH {
            for option in self.options(g, side.other())? {
                let lesser = self.nested(|store| store.expand_uptimal(option, known))?;
                let Some((simple, mut powers)) = lesser else { continue };
                let step = self.difference(g, option)?;
                let further = self.height(step) as usize;
                let [star, k] =
                    [self.nimber(1), self.number((side.sign() * (1 + further as i64)).into())];
                if further == 0 || step != self.ordinal_sum(star, k)? || powers.len() > further {
                    continue;
                }
                powers.resize(further, 0);
                let powers = Vec::from_iter(powers.iter().map(|count| count + side.sign()));
                let uptimal = (simple.plus(&Simple::default().with(side.sign(), 1))?, powers);
                known.insert(g, Some(uptimal.clone()));
                return Ok(Some(uptimal));
            }
        }
        Ok(None)
    }
}
