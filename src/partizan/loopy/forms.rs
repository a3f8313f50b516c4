//! A stopper outside any store, as a list of forms in an order that depends only on its value.

use std::sync::Arc;

use super::store::{Link, LoopyStore, Node, Sides};
use crate::{
    partizan::{Pair, Side, value::Form},
    support::Result,
};

impl LoopyStore {
    /// Those of the onside for Left, and of the offside for Right. The game itself comes last, and an option comes before
    /// its position unless they reach each other.
    pub(super) fn forms(&mut self, g: Sides, draws: Side) -> Result<Arc<[Form]>> {
        let root = self.stopper_side(g, draws)?[draws];
        if let Node::Short(id) = root {
            return Ok(self.shorts.export(id)?.forms);
        }
        let simple = |store: &Self, node: Node| store.shorts.as_simple(node.as_short()?).cloned();
        let (nodes, draft) = self.explore(root, |store, node, side| {
            let options =
                if simple(store, node).is_some() { vec![] } else { store.options(node, side)? };
            Ok(options.into_iter().map(Link::Open).collect())
        })?;
        let options = |vertex: usize, places: &[usize]| {
            Pair::from_fn(|side| {
                let options = draft[vertex][side].iter().filter_map(Link::as_open);
                let mut options = Vec::from_iter(options.map(|option| places[option]));
                options.sort_unstable();
                options
            })
        };
        // Unequal canonical forms differ at some depth. So ranking them again and again by their options tells them apart.
        let mut places =
            ranks(nodes.iter().map(|&node| (node == root, self.height(node), simple(self, node))));
        loop {
            self.shorts.limits().check()?;
            let finer =
                ranks((0..nodes.len()).map(|vertex| (places[vertex], options(vertex, &places))));
            if std::mem::replace(&mut places, finer) == places {
                break;
            }
        }
        let mut forms = vec![Form::Tree(Pair::default()); places[0] + 1];
        for (vertex, &node) in nodes.iter().enumerate() {
            forms[places[vertex]] = simple(self, node)
                .map_or_else(|| Form::Tree(options(vertex, &places)), Form::Simple);
        }
        Ok(forms.into())
    }

    /// The game of each form.
    pub fn import_forms(&mut self, forms: &[Form]) -> Result<Vec<Node>> {
        let mut nodes: Vec<_> = forms.iter().map(|_| None).collect();
        for (node, form) in nodes.iter_mut().zip(forms) {
            if let Form::Simple(simple) = form {
                *node = Some(Node::Short(self.shorts.simple(simple.clone())));
            }
        }
        let link = |&place: &usize| nodes[place].map_or(Link::Open(place), Link::Known);
        let links = |form: &Form| match form {
            Form::Simple(_) => Pair::default(),
            Form::Tree(options) => Pair::from_fn(|side| options[side].iter().map(link).collect()),
        };
        let trees = self.keep(&forms.iter().map(links).collect())?;
        Ok(nodes.into_iter().zip(trees).map(|(simple, tree)| simple.unwrap_or(tree)).collect())
    }
}

/// For each key, how many different ones are lower.
fn ranks<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let keys = Vec::from_iter(keys);
    let mut sorted = Vec::from_iter(&keys);
    sorted.sort_unstable();
    sorted.dedup();
    keys.iter().map(|key| sorted.partition_point(|&lower| lower < key)).collect()
}

impl Form {
    /// Whether each side has a move if the other has.
    pub(super) fn is_dicotic(&self) -> bool {
        match self {
            Self::Simple(simple) => simple.number.is_zero(),
            Self::Tree(options) => options.0.iter().all(|options| !options.is_empty()),
        }
    }
}
