//! A Python function as the rules of a game.

use std::sync::Arc;

use grundy::{
    __bindings as library, Error, Limits, Options, Result, Ruleset,
    games::{Moves, Playable, Shape},
};
use hashbrown::HashSet;
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyTuple};

use crate::{
    convert::Object,
    errors::in_python,
    nodes::{Node, Nodes},
};

/// An option that leaves several independent positions: `Sum(2, 5)`. `Sum()` leaves nothing.
#[pyclass(frozen, module = "grundy")]
pub struct Sum {
    /// The positions.
    #[pyo3(get)]
    parts: Py<PyTuple>,
}

#[pymethods]
impl Sum {
    #[new]
    #[pyo3(signature = (*parts))]
    fn new(parts: Py<PyTuple>) -> Self {
        Self { parts }
    }

    fn __getnewargs__(&self) -> &Py<PyTuple> {
        &self.parts
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.parts.bind(py).hash()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.parts.bind(py).eq(&other.parts)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let parts = self.parts.bind(py).iter().map(|part| Ok(part.repr()?.to_string()));
        Ok(format!("Sum({})", parts.collect::<PyResult<Vec<_>>>()?.join(", ")))
    }
}

/// The moves that one function lists.
pub struct Rules {
    pub function: Py<PyAny>,
    pub nodes: Arc<Nodes>,
    pub in_words: String,
    pub is_partizan: bool,
}

/// Replaces `parts` by those of an option.
#[inline]
pub fn split(nodes: &Nodes, option: &Object<'_>, parts: &mut Vec<Node>) -> PyResult<()> {
    parts.clear();
    let Ok(sum) = option.cast_exact::<Sum>() else {
        return nodes.node(option).map(|node| parts.push(node));
    };
    for part in sum.get().parts.bind(option.py()).iter_borrowed() {
        if part.is_exact_instance_of::<Sum>() {
            return Err(PyTypeError::new_err("a part of a Sum must be a position, not a Sum"));
        }
        parts.push(nodes.node(&part)?);
    }
    Ok(())
}

impl Rules {
    #[inline]
    fn each_option(&self, from: Node, mut visit: impl FnMut(&[Node]) -> Result<()>) -> Result<()> {
        in_python(|py| {
            let position = self.nodes.object(py, from)?;
            let options = self.function.bind(py).call1((&position,))?;
            if options.is_none() {
                return Err(PyTypeError::new_err(format!(
                    "the rule gave None for {}, where it must give the options, or an empty list",
                    self.nodes.name(from)
                )));
            }
            let mut parts = Vec::new();
            for option in options.try_iter()? {
                split(&self.nodes, &option?, &mut parts)?;
                if let Err(error) = visit(&parts) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })?
    }
}

impl Ruleset for Rules {
    type Position = Node;

    fn options(&self, &position: &Node, options: &mut Options<Node>) -> Result<()> {
        // A search checks its limits only now and then, and a function may be slow.
        library::check_limits(options)?;
        let listed = self.each_option(position, |parts| options.push_sum(parts.iter().copied()));
        // In an impartial game a cycle is no error, so no node is ever shown.
        if self.is_partizan {
            self.nodes.mark_as_searched();
        }
        listed
    }

    #[inline]
    fn dense_index(&self, position: &Node) -> Option<usize> {
        position.index()
    }
}

impl Playable for Rules {
    type Move = Vec<Node>;

    fn rules(&self) -> String {
        self.in_words.clone()
    }

    fn parse(&self, text: &str, _: &Limits) -> Result<Node> {
        in_python(|py| self.nodes.node(&self.nodes.read(py, text)?))
    }

    fn print(&self, &position: &Node, _: &Limits) -> Result<String> {
        in_python(|py| self.nodes.text(&self.nodes.object(py, position)?))
    }

    fn moves(&self, &position: &Node, moves: &mut Moves<Vec<Node>>) -> Result<()> {
        let mut seen = HashSet::new();
        self.each_option(position, |parts| match seen.insert(parts.to_vec()) {
            true => moves.push(parts.to_vec()),
            false => Ok(()),
        })
    }

    fn apply(&self, _: &Node, option: &Vec<Node>) -> Vec<Node> {
        option.clone()
    }

    fn describe(&self, position: &Node, option: &Vec<Node>) -> String {
        library::move_to(position, option, |&node| self.nodes.name(node))
    }

    fn shape(&self) -> Shape {
        if self.nodes.is_plain { Shape::Heap } else { Shape::Numbered }
    }

    fn numbered(&self, number: u64, limits: &Limits) -> Result<Node> {
        if !self.nodes.is_plain {
            return self.parse(&number.to_string(), limits);
        }
        let node = Node::of_number(number);
        node.ok_or_else(|| Error::Invalid("a range of heaps ends before 2^63".to_owned()))
    }

    fn tokens(&self, position: &Node) -> Option<u64> {
        position.number().filter(|_| self.nodes.is_plain)
    }
}
