//! Numbers and words, to and from Python.

use grundy::{
    Convention, Error, Result, Value,
    analysis::AnyValue,
    num_bigint::{BigInt, BigUint},
    partizan::{Dyadic, Side},
};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyRuntimeError,
    prelude::*,
    types::{IntoPyDict, PyBytes, PyInt},
};
use serde::Serialize;

use crate::numbers::{Nimber, Partizan};

pub type Object<'py> = Bound<'py, PyAny>;

pub fn to_int<'py>(py: Python<'py>, integer: &BigInt) -> PyResult<Object<'py>> {
    if let Ok(small) = i64::try_from(integer) {
        return small.into_bound_py_any(py);
    }
    let bytes = PyBytes::new(py, &integer.to_signed_bytes_le());
    let signed = [("signed", true)].into_py_dict(py)?;
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
}

pub fn from_int(integer: &Bound<'_, PyInt>) -> PyResult<BigInt> {
    if let Ok(small) = integer.extract::<i64>() {
        return Ok(small.into());
    }
    let length = integer.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let signed = [("signed", true)].into_py_dict(integer.py())?;
    let bytes = integer.call_method("to_bytes", (length, "little"), Some(&signed))?;
    Ok(BigInt::from_signed_bytes_le(bytes.extract()?))
}

pub fn natural<'py>(py: Python<'py>, number: &BigUint) -> PyResult<Object<'py>> {
    to_int(py, &number.clone().into())
}

/// The terms must be coprime.
pub fn fraction<'py>(py: Python<'py>, above: &BigInt, below: &BigInt) -> PyResult<Object<'py>> {
    let terms = (to_int(py, above)?, to_int(py, below)?);
    if above.bits().min(below.bits()) <= 1 << 12 {
        return py.import("fractions")?.call_method1("Fraction", terms);
    }
    py.import("grundy._numbers")?.call_method1("fraction", terms)
}

pub fn dyadic<'py>(py: Python<'py>, number: &Dyadic) -> PyResult<Object<'py>> {
    fraction(py, number.numerator(), &(BigInt::from(1) << number.exponent()))
}

/// An int; a nimber if it is transfinite; and text such as `inf(0,2)` among cycles.
pub fn value<'py>(py: Python<'py>, value: &Value) -> PyResult<Object<'py>> {
    if let Some(small) = value.to_u64() {
        return small.into_bound_py_any(py);
    }
    match (value.to_biguint(), value.to_ordinal()) {
        (Some(finite), _) => natural(py, &finite),
        (None, Some(ordinal)) => Nimber(ordinal).into_bound_py_any(py),
        (None, None) => value.to_string().into_bound_py_any(py),
    }
}

pub fn any_value<'py>(py: Python<'py>, any: &AnyValue) -> PyResult<Object<'py>> {
    match any.as_grundy() {
        Some(grundy) => value(py, grundy),
        None => any.to_loopy().map(Partizan).into_bound_py_any(py),
    }
}

pub fn convention(is_misere: bool) -> Convention {
    if is_misere { Convention::Misere } else { Convention::Normal }
}

pub fn side(name: &str) -> Result<Side> {
    choice(name, Side::BOTH)
}

/// The one of some choices that prints as `name`.
pub fn choice<T: ToString, const N: usize>(name: &str, choices: [T; N]) -> Result<T> {
    let names = choices.each_ref().map(ToString::to_string).join(", ");
    let found = choices.into_iter().find(|choice| choice.to_string() == name);
    found.ok_or_else(|| Error::Invalid(format!("{name:?} is none of {names}")))
}

pub fn json(record: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(record).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
