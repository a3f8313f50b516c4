//! Handles on nimbers, partizan values and surreal numbers.

use std::{
    cmp::Ordering,
    hash::{DefaultHasher, Hash, Hasher},
};

use grundy::{
    __bindings as library, Limits, Ordinal, Result,
    num_bigint::{BigInt, BigUint},
    partizan::{self, Answer, Dyadic, Loopy, Value},
    surreal,
};
use pyo3::{IntoPyObjectExt, exceptions::PyValueError, prelude::*, types::PyInt};

use crate::{
    call::Call,
    convert::{self, Object, from_int},
    plots::{Chart, Style},
};

#[pyclass(frozen, eq, ord, hash, from_py_object, module = "_grundy.core")]
#[derive(Clone, PartialEq, Eq, PartialOrd, Hash)]
pub struct Nimber(pub Ordinal);

#[pyclass(frozen, eq, hash, from_py_object, module = "_grundy.core")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Partizan(pub Loopy);

#[pyclass(frozen, from_py_object, module = "_grundy.core")]
#[derive(Clone)]
pub struct Surreal(surreal::Surreal);

/// Runs a calculation on a copy of the operand.
fn calculate<A: Clone + Send + 'static, T: Send + 'static>(
    py: Python<'_>,
    operand: &A,
    call: &Call,
    work: impl Fn(&A, &Limits) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let operand = operand.clone();
    call.run_brief(py, &[], move |limits| work(&operand, limits))
}

fn natural(number: &Bound<'_, PyInt>) -> PyResult<BigUint> {
    from_int(number)?.try_into().map_err(|_| PyValueError::new_err("a nimber cannot be negative"))
}

fn sign(ordering: Ordering) -> i8 {
    ordering as i8
}

fn answer(py: Python<'_>, found: Answer) -> PyResult<Object<'_>> {
    match found {
        Answer::Value(value) => Partizan(value.into()).into_bound_py_any(py),
        Answer::Loopy(value) => Partizan(value).into_bound_py_any(py),
        Answer::Truth(truth) => truth.into_bound_py_any(py),
        Answer::List(items) => items
            .into_iter()
            .map(|item| answer(py, item))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
        other => other.to_string().into_bound_py_any(py),
    }
}

#[pymethods]
impl Nimber {
    /// A nimber, or the truth of a comparison.
    #[staticmethod]
    fn evaluate<'py>(py: Python<'py>, text: String, call: &Call) -> PyResult<Object<'py>> {
        let answer =
            calculate(py, &text, call, |text, limits| grundy::analysis::evaluate(text, limits))?;
        match answer.to_ordinal() {
            Some(ordinal) => Self(ordinal).into_bound_py_any(py),
            None => answer.to_bool().into_bound_py_any(py),
        }
    }

    #[staticmethod]
    fn of_int(number: &Bound<'_, PyInt>) -> PyResult<Self> {
        Ok(Self(natural(number)?.into()))
    }

    fn to_int<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.to_finite().map(|finite| convert::natural(py, finite.get())).transpose()
    }

    fn text(&self, py: Python<'_>, call: &Call) -> PyResult<String> {
        calculate(py, &self.0, call, library::nimber_text)
    }

    fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }

    fn times(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| library::nim_product(own, &other.0, limits))
            .map(Self)
    }

    fn power(&self, exponent: &Bound<'_, PyInt>, call: &Call) -> PyResult<Self> {
        let times = natural(exponent)?;
        calculate(exponent.py(), &self.0, call, move |own, limits| {
            library::nim_power(own, &times, limits)
        })
        .map(Self)
    }

    fn inverse(&self, py: Python<'_>, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, library::nim_inverse).map(Self)
    }

    fn sqrt(&self, py: Python<'_>, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, library::nim_root).map(Self)
    }
}

#[pymethods]
impl Partizan {
    /// A value, a truth, an outcome or a list.
    #[staticmethod]
    fn evaluate<'py>(py: Python<'py>, text: String, call: &Call) -> PyResult<Object<'py>> {
        answer(py, calculate(py, &text, call, |text, limits| partizan::evaluate(text, limits))?)
    }

    /// The same from a function of the calculator.
    #[staticmethod]
    fn apply<'py>(
        py: Python<'py>,
        name: String,
        arguments: Vec<Self>,
        call: &Call,
    ) -> PyResult<Object<'py>> {
        let arguments = Vec::from_iter(arguments.into_iter().map(|each| each.0));
        let apply = move |arguments: &Vec<Loopy>, limits: &Limits| {
            library::partizan_function(&name, arguments, limits)
        };
        answer(py, calculate(py, &arguments, call, apply)?)
    }

    #[staticmethod]
    fn of_dyadic(numerator: &Bound<'_, PyInt>, exponent: u64) -> PyResult<Self> {
        Ok(Self(Value::from(Dyadic::new(from_int(numerator)?, exponent)).into()))
    }

    #[staticmethod]
    fn of_options(
        py: Python<'_>,
        left: Vec<Self>,
        right: Vec<Self>,
        call: &Call,
    ) -> PyResult<Self> {
        let options = [left, right].map(|side| Vec::from_iter(side.into_iter().map(|each| each.0)));
        calculate(py, &options, call, |[left, right], limits| Loopy::new(left, right, limits))
            .map(Self)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// The text, unless that is abbreviated.
    fn in_full(&self) -> Option<String> {
        library::partizan_in_full(&self.0)
    }

    fn to_fraction<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0
            .as_short()
            .and_then(Value::to_number)
            .map(|number| convert::dyadic(py, number))
            .transpose()
    }

    /// The size of the nimber that it is, if it is one.
    fn to_star(&self) -> Option<u64> {
        self.0.as_short()?.to_nimber().map(grundy::Nimber::get)
    }

    fn is_short(&self) -> bool {
        self.0.as_short().is_some()
    }

    fn negative(&self, py: Python<'_>, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, |own, _| Ok(-own)).map(Self)
    }

    fn plus(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| own.plus(&other.0, limits)).map(Self)
    }

    /// The sign of the difference, or `None` if the two are confused.
    fn compare(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Option<i8>> {
        calculate(py, &self.0, call, move |own, limits| {
            Ok(own.compare(&other.0, limits)?.map(sign))
        })
    }

    fn thermograph(
        &self,
        py: Python<'_>,
        subject: String,
        style: Style,
        call: &Call,
    ) -> PyResult<Chart> {
        let value = self.0.clone();
        call.run_apart(py, move |limits| {
            style.apply(grundy::plot::thermograph(library::short_game(&value)?, &subject, limits)?)
        })
    }
}

#[pymethods]
impl Surreal {
    /// A number, or the truth of a comparison.
    #[staticmethod]
    fn evaluate<'py>(py: Python<'py>, text: String, call: &Call) -> PyResult<Object<'py>> {
        match calculate(py, &text, call, |text, limits| surreal::evaluate(text, limits))? {
            surreal::Answer::Number(number) => Self(number).into_bound_py_any(py),
            other => (other == surreal::Answer::Truth(true)).into_bound_py_any(py),
        }
    }

    #[staticmethod]
    fn of_ratio(above: &Bound<'_, PyInt>, below: &Bound<'_, PyInt>, call: &Call) -> PyResult<Self> {
        let ratio: [BigInt; 2] = [from_int(above)?, from_int(below)?];
        let ratio = ratio.map(surreal::Surreal::from);
        calculate(above.py(), &ratio, call, |[above, below], limits| above.over(below, limits))
            .map(Self)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn in_full(&self, py: Python<'_>, call: &Call) -> PyResult<String> {
        calculate(py, &self.0, call, |own, _| library::surreal_in_full(own))
    }

    fn to_fraction<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let ratio = library::surreal_ratio(&self.0);
        ratio.map(|(above, below)| convert::fraction(py, &above, &below)).transpose()
    }

    /// Equal numbers have the same.
    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn negative(&self) -> Self {
        Self(-&self.0)
    }

    fn plus(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| own.plus(&other.0, limits)).map(Self)
    }

    fn times(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| own.times(&other.0, limits)).map(Self)
    }

    fn over(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| own.over(&other.0, limits)).map(Self)
    }

    fn power(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| own.power(&other.0, limits)).map(Self)
    }

    fn compare(&self, py: Python<'_>, other: Self, call: &Call) -> PyResult<i8> {
        calculate(py, &self.0, call, move |own, limits| own.compare(&other.0, limits).map(sign))
    }

    #[staticmethod]
    fn between(py: Python<'_>, left: Vec<Self>, right: Vec<Self>, call: &Call) -> PyResult<Self> {
        let sides = [left, right].map(|side| Vec::from_iter(side.into_iter().map(|each| each.0)));
        calculate(py, &sides, call, |[left, right], limits| {
            surreal::Surreal::between(left, right, limits)
        })
        .map(Self)
    }

    fn sqrt(&self, py: Python<'_>, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, surreal::Surreal::sqrt).map(Self)
    }

    fn birthday(&self, py: Python<'_>, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, surreal::Surreal::birthday).map(Self)
    }

    fn first_terms(&self, py: Python<'_>, count: usize, call: &Call) -> PyResult<Self> {
        calculate(py, &self.0, call, move |own, limits| own.first_terms(count, limits)).map(Self)
    }
}
