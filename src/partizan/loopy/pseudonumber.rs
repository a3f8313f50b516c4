//! The stoppers that are ordered as numbers are: `on`, `off`, and a number with or without `over` or `under`. They are the
//! stops of loopy games, and the exponents of powers.

use hashbrown::HashMap;

use super::store::{LoopyStore, Node, Sides};
use crate::{
    partizan::{Dyadic, Id, Pair, Side},
    support::{Error, Result},
};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Pseudonumber {
    Off,
    /// With 1 for `over`, and -1 for `under`.
    Near(Dyadic, i64),
    On,
}

impl LoopyStore {
    /// `on` for Left, and `off` for Right.
    pub fn on(&mut self, side: Side) -> Result<Sides> {
        self.game(&Pair::default(), &[side])
    }

    /// `over` for Left, and `under` for Right.
    pub fn over(&mut self, side: Side) -> Result<Sides> {
        self.pseudonumber(Pseudonumber::Near(Dyadic::default(), side.sign()))
    }

    /// Left for `on`, and Right for `off`.
    pub(super) fn owner_of_on(&mut self, node: Node) -> Result<Option<Side>> {
        Ok(match self.as_pseudonumber(node)? {
            Some(Pseudonumber::On) => Some(Side::Left),
            Some(Pseudonumber::Off) => Some(Side::Right),
            _ => None,
        })
    }

    /// `on` absorbs a short game, and a number only shifts `over`. So the positions of a large number need no list.
    pub(super) fn sum_with_pseudonumber(&mut self, pair: [Node; 2]) -> Result<Option<Node>> {
        let [Node::Short(short), loopy @ Node::Loopy(_)] = pair else { return Ok(None) };
        Ok(match (self.as_pseudonumber(loopy)?, self.shorts.as_number(short)) {
            (Some(Pseudonumber::On | Pseudonumber::Off), _) => Some(loopy),
            (Some(Pseudonumber::Near(number, sign)), Some(shift)) => {
                Some(self.pseudonumber(Pseudonumber::Near(&number + shift, sign))?[Side::Left])
            }
            _ => None,
        })
    }

    fn pseudonumber(&mut self, value: Pseudonumber) -> Result<Sides> {
        let (number, sign) = match value {
            Pseudonumber::On => return self.on(Side::Left),
            Pseudonumber::Off => return self.on(Side::Right),
            Pseudonumber::Near(number, sign) => (self.shorts.number(number).into(), sign),
        };
        match sign {
            0 => Ok(number),
            1 => self.game(&Pair([vec![number], vec![]]), &[Side::Right]),
            _ => self.game(&Pair([vec![], vec![number]]), &[Side::Left]),
        }
    }

    fn as_pseudonumber(&mut self, node: Node) -> Result<Option<Pseudonumber>> {
        let options = match node {
            Node::Short(_) => return Ok(self.near(node, 0)),
            Node::Loopy(_) => Pair::try_from_fn(|side| self.options(node, side))?,
        };
        Ok(match [&options[Side::Left][..], &options[Side::Right][..]] {
            [&[pass], []] if pass == node => Some(Pseudonumber::On),
            [[], &[pass]] if pass == node => Some(Pseudonumber::Off),
            [&[number], &[pass]] if pass == node => self.near(number, 1),
            [&[pass], &[number]] if pass == node => self.near(number, -1),
            _ => None,
        })
    }

    fn near(&self, node: Node, sign: i64) -> Option<Pseudonumber> {
        Some(Pseudonumber::Near(self.shorts.as_number(node.as_short()?)?.clone(), sign))
    }

    /// The first pseudonumber that best play reaches in a stopper, if this side starts.
    pub fn stop(&mut self, g: Sides, side: Side) -> Result<Sides> {
        let stopper = self.as_stopper(g)?;
        let stop = self.stop_of(stopper, side, &mut HashMap::new())?;
        self.pseudonumber(stop)
    }

    /// The recursion ends, since the moves alternate.
    fn stop_of(
        &mut self,
        node: Node,
        side: Side,
        known: &mut HashMap<(Node, Side), Pseudonumber>,
    ) -> Result<Pseudonumber> {
        if let Node::Short(id) = node {
            return Ok(Pseudonumber::Near(self.shorts.stop(id, side).clone(), 0));
        }
        if let Some(stop) =
            self.as_pseudonumber(node)?.or_else(|| known.get(&(node, side)).cloned())
        {
            return Ok(stop);
        }
        let mut best = if side == Side::Left { Pseudonumber::Off } else { Pseudonumber::On };
        for option in self.options(node, side)? {
            let stop = self.stop_of(option, side.other(), known)?;
            best = if side == Side::Left { best.max(stop) } else { best.min(stop) };
        }
        known.insert((node, side), best.clone());
        Ok(best)
    }

    /// Whether it lies between all the negative and all the positive numbers.
    pub fn is_infinitesimal(&mut self, g: Sides) -> Result<bool> {
        if let Some(id) = g.as_short() {
            return Ok(self.shorts.is_infinitesimal(id));
        }
        let [over, under] = [self.over(Side::Left)?, self.over(Side::Right)?];
        Ok(self.compare(g, over)?.is_some_and(|order| order.is_le())
            && self.compare(g, under)?.is_some_and(|order| order.is_ge()))
    }

    /// Whether every position of both its sides is infinitesimal, which it is if either player has a move whenever the other has.
    pub fn is_all_small(&mut self, g: Sides) -> Result<bool> {
        for draws in Side::BOTH {
            let forms = self.forms(g, draws)?;
            if !forms.iter().all(|form| form.is_dicotic()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// G:y, where the exponent is 1:y. For an integer n that is G + G^<2> + ... + G^<n>.
    pub fn pow_to(&mut self, g: Sides, exponent: Sides) -> Result<Sides> {
        let exponent = self.exponent(exponent, 0)?;
        self.run(g, exponent)
    }

    /// For G = {0|H}, that is {0 | H - pow_to(G, exponent - 1)}.
    pub fn pow(&mut self, g: Sides, exponent: Sides) -> Result<Sides> {
        let zero = Sides::from(Id::ZERO);
        let [left, right] = [self.options_of(g, Side::Left)?, self.options_of(g, Side::Right)?];
        let (true, &[threat]) = (left == [zero], &right[..]) else {
            return Err(Error::invalid("the base of pow must have the form {0|H}, as ^ has"));
        };
        let one_less = match self.exponent(exponent, 1)? {
            Pseudonumber::Near(number, sign) => Pseudonumber::Near(&number - &1.into(), sign),
            on => on,
        };
        let run = self.run(g, one_less)?;
        let negative = self.negative(run)?;
        let threat = self.sum(threat, negative)?;
        self.game(&Pair([vec![zero], vec![threat]]), &[])
    }

    fn exponent(&mut self, exponent: Sides, least: i64) -> Result<Pseudonumber> {
        let is_stopper = self.is_stopper(exponent)?;
        let exponent = self.as_pseudonumber(exponent[Side::Left])?.filter(|_| is_stopper);
        exponent.filter(|exponent| *exponent >= Pseudonumber::Near(least.into(), 0)).ok_or_else(
            || {
                Error::invalid(format!(
                    "the exponent must be a number that is at least {least}, or on"
                ))
            },
        )
    }

    fn run(&mut self, g: Sides, exponent: Pseudonumber) -> Result<Sides> {
        let top = match exponent {
            Pseudonumber::Near(number, 0) if number.is_zero() => return Ok(Id::ZERO.into()),
            Pseudonumber::Near(number, _) if number.is_zero() => Pseudonumber::Off,
            Pseudonumber::Near(number, sign) => Pseudonumber::Near(number.above_blue_edge(), sign),
            on => on,
        };
        let top = self.pseudonumber(top)?;
        self.ordinal_sum(g, top)
    }
}
