//! Computes a typed term.

use super::{
    Datum,
    integer::{Integer, check_bits},
    invalid,
    syntax::{Form, Operation, Source, Term},
};
use crate::{
    partizan::{Function, Value},
    support::{
        Error, Limits, Result,
        relation::Relation,
        text::{natural, quoted},
    },
};

/// What the names of a scope stand for. A plain function of their places will do.
pub(crate) trait Inputs {
    /// It is asked only if the result depends on it.
    fn get(&self, place: usize) -> Result<Datum>;

    /// Answers `value_of` or `outcome_of`.
    fn look_up(&self, _: Operation, _numbers: &[Integer]) -> Result<Datum> {
        invalid("there is no other position to ask about")
    }
}

impl<F: Fn(usize) -> Datum> Inputs for F {
    fn get(&self, place: usize) -> Result<Datum> {
        Ok(self(place))
    }
}

pub(super) struct Evaluator<'a> {
    pub source: Source<'a>,
    pub input: &'a dyn Inputs,
    pub limits: &'a Limits,
}

impl Evaluator<'_> {
    #[inline]
    pub fn datum(&self, term: &Term) -> Result<Datum> {
        match &term.form {
            Form::Constant(constant) => Ok(constant.clone()),
            Form::Input(input) => self.input.get(*input),
            Form::Comparison(relations) => self.comparison(term, relations),
            Form::Apply(operation) => self.application(term, *operation),
            Form::Name(_) | Form::Quoted(_) => unreachable!("typing leaves no names and no quotes"),
        }
    }

    fn comparison(&self, term: &Term, relations: &[Relation]) -> Result<Datum> {
        let mut left = self.datum(&term.operands[0])?;
        if left.is_missing() {
            return Ok(left);
        }
        for (&relation, operand) in relations.iter().zip(&term.operands[1..]) {
            let right = self.datum(operand)?;
            if right.is_missing() {
                return Ok(right);
            }
            if !self.at(term, left.is(relation, &right, self.limits))? {
                return Ok(Datum::Truth(false));
            }
            left = right;
        }
        Ok(Datum::Truth(true))
    }

    /// An operand that cannot change the result is not computed, so `b == 0 || a % b == 0` is safe.
    fn application(&self, term: &Term, operation: Operation) -> Result<Datum> {
        match operation {
            Operation::Or => return self.junction(&term.operands, true),
            Operation::And => return self.junction(&term.operands, false),
            Operation::ValueOf | Operation::OutcomeOf => return self.look_up(term, operation),
            Operation::Game(function) => return self.of_games(term, function),
            _ => {}
        }
        let mut result = self.datum(&term.operands[0])?;
        let others = &term.operands[1..];
        match (operation, &result) {
            (Operation::Exists, _) => return Ok(Datum::Truth(!result.is_missing())),
            (_, Datum::Missing(_)) => return Ok(result),
            (Operation::If, Datum::Truth(holds)) => {
                return self.datum(&others[usize::from(!holds)]);
            }
            (Operation::In, _) => return self.is_among(&result, others),
            _ if others.is_empty() => return self.at(term, unary(operation, &result)),
            _ => {}
        }
        for operand in others {
            let next = self.datum(operand)?;
            if next.is_missing() {
                return Ok(next);
            }
            result = self.at(term, binary(operation, &result, &next, self.limits))?;
        }
        Ok(result)
    }

    /// `||` or `&&`. One `decisive` operand settles it even if another is missing, as in Kleene's logic.
    fn junction(&self, operands: &[Term], decisive: bool) -> Result<Datum> {
        let mut result = Datum::Truth(!decisive);
        for operand in operands {
            match self.datum(operand)? {
                Datum::Truth(holds) if holds == decisive => return Ok(Datum::Truth(holds)),
                Datum::Truth(_) => {}
                missing => result = missing,
            }
        }
        Ok(result)
    }

    fn is_among(&self, candidate: &Datum, items: &[Term]) -> Result<Datum> {
        let mut result = Datum::Truth(false);
        for item in items {
            let datum = self.datum(item)?;
            if datum.is_missing() {
                result = datum;
            } else if self.at(item, candidate.is(Relation::Equal, &datum, self.limits))? {
                return Ok(Datum::Truth(true));
            }
        }
        Ok(result)
    }

    fn of_games(&self, term: &Term, function: Function) -> Result<Datum> {
        let arguments =
            term.operands.iter().map(|operand| self.datum(operand)).collect::<Result<Vec<_>>>()?;
        if let Some(missing) = arguments.iter().find(|argument| argument.is_missing()) {
            return Ok(missing.clone());
        }
        match Datum::of_function(function, &arguments, self.limits) {
            // As a loopy game has no temperature, so many games have no atomic weight.
            Err(Error::Invalid(cause)) if function.arity() == 1 => Ok(Datum::Missing(cause.into())),
            result => self.at(term, result),
        }
    }

    fn look_up(&self, term: &Term, operation: Operation) -> Result<Datum> {
        let mut numbers = Vec::with_capacity(term.operands.len());
        for operand in &term.operands {
            let number = self.datum(operand)?;
            if number.is_missing() {
                return Ok(number);
            }
            numbers.push(self.at(operand, number.to_integer())?.clone());
        }
        self.at(term, self.input.look_up(operation, &numbers))
    }

    #[inline]
    fn at<T>(&self, term: &Term, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.source.blame(term.place, error))
    }
}

fn unary(operation: Operation, operand: &Datum) -> Result<Datum> {
    use Operation::*;
    Ok(match (operation, operand) {
        (Not, Datum::Truth(holds)) => Datum::Truth(!holds),
        (IsNumber, Datum::Game(game)) => {
            Datum::Truth(game.as_short().and_then(Value::to_number).is_some())
        }
        (IsNumber, _) => Datum::Truth(!matches!(operand, Datum::Infinite(_))),
        (Negate, Datum::Game(game)) => (-&**game).into(),
        (Negate, Datum::Real(real)) => real.negative().into(),
        (Abs, Datum::Real(real)) if real.sign().is_lt() => real.negative().into(),
        (Abs, Datum::Real(_)) => operand.clone(),
        (ToReal, _) => operand.to_real()?.into_owned().into(),
        (Sqrt, _) => operand.to_real()?.sqrt()?.into(),
        (Floor, _) => Datum::Integer(operand.to_real()?.floor()),
        (Ceil, _) => Datum::Integer(-&operand.to_real()?.negative().floor()),
        (Length, Datum::List(items)) => Datum::integer(items.len() as u64),
        (Length, _) => Datum::integer(operand.to_text()?.chars().count() as u64),
        (ParseInt, _) => Datum::Integer(parse_digits(operand.to_text()?)?),
        _ => of_integer(operation, operand.to_integer()?)?,
    })
}

fn of_integer(operation: Operation, integer: &Integer) -> Result<Datum> {
    use Operation::*;
    Ok(match operation {
        Negate => Datum::Integer(-integer),
        Abs => Datum::Integer(integer.abs()),
        IsEven => Datum::Truth(!integer.is_odd()),
        IsOdd => Datum::Truth(integer.is_odd()),
        Isqrt | Popcount if integer.sign().is_lt() => {
            return invalid("this takes no negative number");
        }
        Isqrt => Datum::Integer(integer.isqrt()),
        Popcount => Datum::integer(integer.popcount()),
        BitLength => Datum::integer(integer.bits()),
        V2 => match integer.v2() {
            Some(exponent) => Datum::integer(exponent),
            None => return invalid("v2(0) is undefined, since every power of 2 divides 0"),
        },
        _ => unreachable!("typing gives {operation:?} no lone integer"),
    })
}

fn parse_digits(text: &str) -> Result<Integer> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return invalid(format!("{} is not made of decimal digits", quoted(text)));
    }
    check_bits(3 * text.len() as u64)?;
    natural(text).map(Integer::from)
}

#[inline]
fn binary(operation: Operation, left: &Datum, right: &Datum, limits: &Limits) -> Result<Datum> {
    if let (Datum::Integer(a), Datum::Integer(b)) = (left, right) {
        return of_integers(operation, a, b, limits).map(Datum::Integer);
    }
    of_others(operation, left, right, limits)
}

#[inline]
fn of_integers(operation: Operation, a: &Integer, b: &Integer, limits: &Limits) -> Result<Integer> {
    use Operation::*;
    let result = match operation {
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a.quotient(b)?,
        Remainder => a.remainder(b)?,
        Power => a.power(b)?,
        BitAnd => a & b,
        BitOr => a | b,
        Xor => a ^ b,
        ShiftLeft => a.shifted_left(b)?,
        ShiftRight => a.shifted_right(b)?,
        Min => a.min(b).clone(),
        Max => a.max(b).clone(),
        Gcd => a.gcd(b, limits)?,
        _ => unreachable!("typing gives {operation:?} no pair of integers"),
    };
    if let Integer::Big(big) = &result {
        check_bits(big.bits())?;
        limits.check()?;
    }
    Ok(result)
}

fn of_others(operation: Operation, left: &Datum, right: &Datum, limits: &Limits) -> Result<Datum> {
    use Operation::*;
    Ok(match (operation, left, right) {
        (BitAnd, Datum::Truth(a), Datum::Truth(b)) => Datum::Truth(a & b),
        (BitOr, Datum::Truth(a), Datum::Truth(b)) => Datum::Truth(a | b),
        (Xor, Datum::Truth(a), Datum::Truth(b)) => Datum::Truth(a ^ b),
        (BitAnd, Datum::Game(_), _) | (BitAnd, _, Datum::Game(_)) => {
            Datum::of_function(Function::Sided, &[left.clone(), right.clone()], limits)?
        }
        (Contains, Datum::List(items), _) => {
            Datum::Truth(items.contains(&right.to_game()?.into_owned().into()))
        }
        (Contains, ..) => Datum::Truth(left.to_text()?.contains(right.to_text()?)),
        (StartsWith, ..) => Datum::Truth(left.to_text()?.starts_with(right.to_text()?)),
        (EndsWith, ..) => Datum::Truth(left.to_text()?.ends_with(right.to_text()?)),
        (Add, Datum::Game(_), _) | (Add, _, Datum::Game(_)) => {
            left.to_game()?.plus(&*right.to_game()?, limits)?.into()
        }
        (Add, ..) => left.to_real()?.plus(&*right.to_real()?)?.into(),
        (Subtract, ..) => of_others(Add, left, &unary(Negate, right)?, limits)?,
        (Multiply, ..) => left.to_real()?.times(&*right.to_real()?)?.into(),
        (Divide, ..) => left.to_real()?.times(&right.to_real()?.inverse()?)?.into(),
        (Power, ..) => left.to_real()?.power(right.to_integer()?, limits)?.into(),
        (Min | Max, ..) => {
            let is_left_less = left.is(Relation::Less, right, limits)?;
            if is_left_less == (operation == Min) { left.clone() } else { right.clone() }
        }
        // One of them is infinite, and says so.
        _ => {
            Datum::Integer(of_integers(operation, left.to_integer()?, right.to_integer()?, limits)?)
        }
    })
}
