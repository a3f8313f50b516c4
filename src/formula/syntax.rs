//! The tree of a formula.

use std::fmt::Display;

use super::Datum;
use crate::{
    partizan::Function,
    support::{Error, cursor::Cursor, relation::Relation},
};

#[derive(Clone)]
pub(crate) struct Term {
    /// The byte at which an error in it points: its operator, if it has one.
    pub place: usize,
    pub form: Form,
    pub operands: Vec<Term>,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Constant(Datum),
    /// Typing makes it an input or a constant.
    Name(String),
    /// Typing reads it as the type of the term beside it.
    Quoted(String),
    /// By its place in the scope.
    Input(usize),
    /// One relation between each operand and the next, as in `0 <= value <= 9`.
    Comparison(Vec<Relation>),
    /// An operation on two things may have more operands, and then works from the left.
    Apply(Operation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    If,
    Or,
    And,
    Not,
    /// Whether the first operand is one of the others.
    In,
    BitOr,
    Xor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Power,
    Abs,
    Min,
    Max,
    Gcd,
    Isqrt,
    Popcount,
    BitLength,
    V2,
    IsEven,
    IsOdd,
    Sqrt,
    Floor,
    Ceil,
    IsNumber,
    ToReal,
    Length,
    Contains,
    StartsWith,
    EndsWith,
    ParseInt,
    /// One of the partizan calculator's.
    Game(Function),
    /// Typing allows the last three only in a formula about the rows of a table.
    Exists,
    ValueOf,
    OutcomeOf,
}

pub(super) const FUNCTIONS: [(&str, Operation); 23] = [
    ("abs", Operation::Abs),
    ("min", Operation::Min),
    ("max", Operation::Max),
    ("gcd", Operation::Gcd),
    ("isqrt", Operation::Isqrt),
    ("popcount", Operation::Popcount),
    ("bit_length", Operation::BitLength),
    ("v2", Operation::V2),
    ("is_even", Operation::IsEven),
    ("is_odd", Operation::IsOdd),
    ("sqrt", Operation::Sqrt),
    ("floor", Operation::Floor),
    ("ceil", Operation::Ceil),
    ("is_number", Operation::IsNumber),
    ("to_float", Operation::ToReal),
    ("len", Operation::Length),
    ("contains", Operation::Contains),
    ("starts_with", Operation::StartsWith),
    ("ends_with", Operation::EndsWith),
    ("parse_int", Operation::ParseInt),
    ("exists", Operation::Exists),
    ("value_of", Operation::ValueOf),
    ("outcome_of", Operation::OutcomeOf),
];

impl Term {
    pub fn operation(&self) -> Option<Operation> {
        if let Form::Apply(operation) = self.form { Some(operation) } else { None }
    }

    pub fn uses(&self, input: usize) -> bool {
        matches!(self.form, Form::Input(own) if own == input)
            || self.operands.iter().any(|operand| operand.uses(input))
    }

    /// The number of terms in it, itself included.
    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Self::size).sum::<usize>()
    }
}

/// The text of a formula, for errors to point into.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// How a message names the text, if it is a line of a file.
    pub line: Option<&'a str>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line: None }
    }

    pub fn error(self, place: usize, cause: impl Display) -> Error {
        let mut cursor = Cursor::new(self.text);
        cursor.eat(&self.text[..place]);
        match self.line {
            Some(line) => cursor.error_in(line, cause),
            None => cursor.error(cause),
        }
    }

    /// Points an error of input at a place. Other errors are no fault of the place.
    pub fn blame(self, place: usize, error: Error) -> Error {
        if let Error::Invalid(cause) = error { self.error(place, cause) } else { error }
    }
}
