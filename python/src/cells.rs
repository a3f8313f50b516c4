//! Tables. Their cells are gathered without the GIL, and become Python's objects afterwards.

use std::{ops::Range, path::PathBuf};

use grundy::{
    __bindings::{self as library, Cell, Format, Rows, Sheet},
    Error, Limit, Move, Result, Share, Value,
    analysis::Computed,
    partizan::{Dyadic, Loopy},
};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyValueError,
    prelude::*,
    types::{PyList, PyTuple},
};

use crate::{
    call::Call,
    convert::{self, Object},
    errors::exception,
    numbers::Partizan,
    position::move_fields,
};

/// Cells, row after row.
#[derive(Default)]
pub struct Cells {
    cells: Vec<Kept>,
    /// All their text, which spares an allocation for each.
    text: String,
}

enum Kept {
    Missing,
    Text(Range<usize>),
    Number(u64),
    Signed(i64),
    Truth(bool),
    Share(Share),
    Value(Box<Value>),
    Partizan(Loopy),
    Dyadic(Box<Dyadic>),
    Computed(Box<Computed>),
    Moves(Box<[Move]>),
}

pub struct Filled {
    columns: Vec<String>,
    cells: Cells,
    limit: Option<Limit>,
}

impl Filled {
    /// A limit is no error here: the rows before it are kept.
    pub fn of(sheet: Sheet<'_>) -> Result<Self> {
        let width = sheet.columns.len();
        let mut cells = Cells::default();
        let limit = match (sheet.fill)(&mut |row| {
            cells.extend(&row[..width]);
            Ok(())
        }) {
            Err(Error::Limit(limit)) => Some(limit),
            Err(error) => return Err(error),
            Ok(()) => None,
        };
        Ok(Self { columns: sheet.columns, cells, limit })
    }
}

impl<'py> IntoPyObject<'py> for Filled {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    /// The names of the columns, a list for each, and the exception of a limit that cut the table short.
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let lists: Vec<_> = self.columns.iter().map(|_| PyList::empty(py)).collect();
        for (index, (cell, list)) in self.cells.objects(py).zip(lists.iter().cycle()).enumerate() {
            if index.is_multiple_of(1 << 16) {
                py.check_signals()?;
            }
            list.append(cell?)?;
        }
        let limit = self.limit.map(|limit| exception(py, Error::Limit(limit)).into_value(py));
        (self.columns, lists, limit).into_pyobject(py)
    }
}

impl Cells {
    pub fn of(row: &[Cell<'_>]) -> Self {
        let mut cells = Self::default();
        cells.extend(row);
        cells
    }

    fn extend(&mut self, row: &[Cell<'_>]) {
        self.cells.extend(row.iter().map(|cell| match *cell {
            Cell::Missing => Kept::Missing,
            Cell::Text(text) | Cell::Written(text) => {
                self.text.push_str(text);
                Kept::Text(self.text.len() - text.len()..self.text.len())
            }
            Cell::Number(number) => Kept::Number(number),
            Cell::Signed(number) | Cell::Heading(number) => Kept::Signed(number),
            Cell::Truth(truth) => Kept::Truth(truth),
            Cell::Share(share) => Kept::Share(share),
            Cell::Value(value) => match value.to_u64() {
                Some(small) => Kept::Number(small),
                None => Kept::Value(value.clone().into()),
            },
            Cell::Partizan(value) => Kept::Partizan(value.clone().into()),
            Cell::Loopy(value) => Kept::Partizan(value.clone()),
            Cell::Dyadic(number) => Kept::Dyadic(number.clone().into()),
            Cell::Computed(number) => Kept::Computed(number.clone().into()),
            Cell::Moves(moves) => Kept::Moves(moves.into()),
        }));
    }

    pub fn objects<'py>(&self, py: Python<'py>) -> impl Iterator<Item = PyResult<Object<'py>>> {
        self.cells.iter().map(move |cell| match cell {
            Kept::Missing => Ok(py.None().into_bound(py)),
            Kept::Text(range) => self.text[range.clone()].into_bound_py_any(py),
            Kept::Number(number) => number.into_bound_py_any(py),
            Kept::Signed(number) => number.into_bound_py_any(py),
            Kept::Truth(truth) => truth.into_bound_py_any(py),
            Kept::Share(share) => share_object(py, *share),
            Kept::Value(value) => convert::value(py, value),
            Kept::Partizan(value) => Partizan(value.clone()).into_bound_py_any(py),
            Kept::Dyadic(number) => convert::dyadic(py, number),
            Kept::Computed(number) => computed_object(py, number),
            Kept::Moves(moves) => {
                Vec::from_iter(moves.iter().map(move_fields)).into_bound_py_any(py)
            }
        })
    }
}

fn computed_object<'py>(py: Python<'py>, number: &Computed) -> PyResult<Object<'py>> {
    match number {
        Computed::Integer(integer) => convert::to_int(py, integer),
        Computed::Fraction(above, below) => convert::fraction(py, above, below),
        Computed::Irrational(float) => float.into_bound_py_any(py),
        other => other.to_string().into_bound_py_any(py),
    }
}

/// A float, unless the share is too small for one.
fn share_object(py: Python<'_>, share: Share) -> PyResult<Object<'_>> {
    if share.to_f64().is_normal() || share.log10().is_infinite() {
        return share.to_f64().into_bound_py_any(py);
    }
    py.import("decimal")?.call_method1("Decimal", (share.to_string(),))
}

/// A cell to be written. A number needs no guarding from a spreadsheet.
#[derive(FromPyObject)]
pub enum Printed {
    Text(String),
    Number((String,)),
}

impl Printed {
    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(text),
            Self::Number((text,)) => Cell::Written(text),
        }
    }
}

#[pyfunction]
pub fn format_table(columns: Vec<String>, rows: &Object<'_>, format: &str) -> PyResult<String> {
    let format = match format {
        "csv" => Format::Csv,
        "latex" => Format::Latex,
        "markdown" => Format::Markdown,
        _ => return Err(PyValueError::new_err(format!("a table has no {format} form"))),
    };
    let mut written = Rows::new(format, "", &columns);
    for row in rows.try_iter()? {
        let row: Vec<Printed> = row?.extract()?;
        if row.len() != columns.len() {
            return Err(PyValueError::new_err("a row must have a cell for each column"));
        }
        written.write(&Vec::from_iter(row.iter().map(Printed::cell)));
    }
    Ok(String::from_utf8_lossy(&written.finish()).into_owned())
}

#[pyfunction]
pub fn write_file(py: Python<'_>, path: PathBuf, content: &[u8], call: &Call) -> PyResult<()> {
    let content = content.to_vec();
    call.run_apart(py, move |_| library::write_file(&path, &content))
}

#[pyfunction]
pub fn visible(text: &str) -> String {
    library::visible(text)
}
