//! What a rule in Python may give as its options, and how they are read.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grundy::{Error, Result};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyIterator, PyTuple},
};

use crate::{
    convert::Object,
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

/// Many options at once: a `Sum` of each tuple that an iterable gives, as in
/// `Sums(combinations(range(n), 2))`. A rule may return it, or list it among other options.
///
/// It is several times as fast as a list of `Sum`s, since no object is made for each option.
#[pyclass(frozen, module = "grundy")]
pub struct Sums {
    tuples: Py<PyAny>,
    was_read: AtomicBool,
}

#[pymethods]
impl Sums {
    #[new]
    fn new(tuples: Py<PyAny>) -> Self {
        Self { tuples, was_read: AtomicBool::new(false) }
    }

    /// It must never be taken for a position.
    #[classattr]
    const __hash__: Option<Py<PyAny>> = None;

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        py.import("itertools")?.call_method1("starmap", (py.get_type::<Sum>(), self.read(py)?))
    }
}

impl Sums {
    fn read<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let tuples = self.tuples.bind(py).try_iter()?;
        // A spent iterator would pass for a position with no moves.
        if self.was_read.swap(true, Relaxed) && tuples.is(&self.tuples) {
            return Err(PyValueError::new_err("the iterator of this Sums has been used up"));
        }
        Ok(tuples)
    }
}

/// Shows `visit` the parts of each option that it reads.
pub struct Reader<'a, F> {
    nodes: &'a Nodes,
    parts: Vec<Node>,
    visit: F,
}

impl<'a, F: FnMut(&[Node]) -> Result<()>> Reader<'a, F> {
    pub fn new(nodes: &'a Nodes, visit: F) -> Self {
        Self { nodes, parts: Vec::new(), visit }
    }

    #[inline]
    pub fn read(&mut self, options: &Object<'_>) -> Result<()> {
        if let Ok(sums) = options.cast_exact::<Sums>() {
            return self.read_sums(options.py(), sums.get());
        }
        for option in options.try_iter().map_err(Error::other)? {
            let option = option.map_err(Error::other)?;
            if let Some(node) = Node::of_numbers(&option) {
                (self.visit)(&[node])?;
            } else if let Ok(sum) = option.cast_exact::<Sum>() {
                self.read_parts(sum.get().parts.bind(option.py()))?;
            } else if let Ok(sums) = option.cast_exact::<Sums>() {
                self.read_sums(option.py(), sums.get())?;
            } else {
                (self.visit)(&[self.nodes.node(&option).map_err(Error::other)?])?;
            }
        }
        Ok(())
    }

    fn read_sums(&mut self, py: Python<'_>, sums: &Sums) -> Result<()> {
        for parts in sums.read(py).map_err(Error::other)? {
            let parts = parts.map_err(Error::other)?;
            let no_tuple = |_| wrong_type("Sums takes a tuple of positions for each option");
            self.read_parts(parts.cast_exact().map_err(no_tuple)?)?;
        }
        Ok(())
    }

    #[inline]
    fn read_parts(&mut self, parts: &Bound<'_, PyTuple>) -> Result<()> {
        self.parts.clear();
        for part in parts.iter_borrowed() {
            self.parts.push(match Node::of_numbers(&part) {
                Some(node) => node,
                None if part.is_exact_instance_of::<Sum>() => {
                    return Err(wrong_type("a part of a Sum must be a position, not a Sum"));
                }
                None => self.nodes.node(&part).map_err(Error::other)?,
            });
        }
        (self.visit)(&self.parts)
    }
}

fn wrong_type(cause: &'static str) -> Error {
    Error::other(PyTypeError::new_err(cause))
}
