//! Gives each term a type, and refuses operations on the wrong ones.

use std::fmt;

use super::{
    Datum, Parsed, invalid,
    real::Real,
    syntax::{FUNCTIONS, Form, Operation, Source, Term},
};
use crate::{
    partizan::{CONSTANTS, Function, Gives},
    support::{
        Result,
        relation::Relation,
        text::{closest, listed, quoted},
    },
};

/// The first four are quantities, and each of them includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Type {
    Integer,
    /// A Grundy value: an integer, unless it is infinite.
    Grundy,
    Real,
    /// A partizan value.
    Game,
    /// Of games.
    List,
    Truth,
    Outcome,
    Position,
    /// Whether a period is proved.
    Status,
    /// Text in quotes, which is yet to be read as one of the other types.
    Quoted,
}

/// What the names and the quoted texts in a formula may mean.
pub(crate) struct Scope<'a> {
    pub inputs: Vec<(&'a str, Type)>,
    /// Names that have a meaning elsewhere, each with the reason why it has none here.
    pub withheld: Vec<(&'a str, &'a str)>,
    /// `Grundy` or `Game`.
    pub value_type: Type,
    /// Reads quoted text as a value, an outcome or a position.
    pub read: &'a dyn Fn(&str, Type) -> Result<Datum>,
}

/// Gives the type of `exists`, `value_of` or `outcome_of` with so many arguments, or refuses it.
pub(crate) type RowFunctions<'a> = &'a dyn Fn(Operation, usize) -> Result<Type>;

impl Scope<'_> {
    /// Finds every mistake that does not depend on the inputs, and gives the term with its type.
    pub fn typed(&self, parsed: Parsed, source: Source<'_>) -> Result<(Term, Type)> {
        let refusal = "this function is for formulas about the rows of a table, such as --that";
        self.typed_with(parsed, source, &|_, _| invalid(refusal))
    }

    /// The same for a formula about the rows of a table.
    pub fn typed_with(
        &self,
        parsed: Parsed,
        source: Source<'_>,
        functions: RowFunctions<'_>,
    ) -> Result<(Term, Type)> {
        let Parsed { mut term, definitions } = parsed;
        for mut definition in definitions {
            self.resolve(&mut definition, source, functions)?;
        }
        let found = self.resolve(&mut term, source, functions)?;
        Ok((term, found))
    }

    /// Gives the type of a term, and leaves no name in it.
    fn resolve(
        &self,
        term: &mut Term,
        source: Source<'_>,
        functions: RowFunctions<'_>,
    ) -> Result<Type> {
        let types =
            term.operands.iter_mut().map(|operand| self.resolve(operand, source, functions));
        let types = types.collect::<Result<Vec<Type>>>()?;
        let Term { place, form, operands } = term;
        let mut node = Node { scope: self, source, place: *place, operands, types };
        match form {
            Form::Constant(Datum::Truth(_)) => Ok(Type::Truth),
            Form::Constant(Datum::Integer(_)) => Ok(Type::Integer),
            Form::Constant(Datum::Game(_)) => Ok(Type::Game),
            Form::Constant(_) => Ok(Type::Real),
            Form::Quoted(_) => Ok(Type::Quoted),
            Form::Input(input) => Ok(self.inputs[*input].1),
            Form::Name(name) => {
                *form = self.meaning(name).map_err(|error| source.blame(*place, error))?;
                self.resolve(term, source, functions)
            }
            Form::Comparison(relations) => node.comparison(relations),
            Form::Apply(operation) => {
                let result = node.application(*operation, functions)?;
                // A real such as min(1, phi) may come to an integer, and then must not be rounded.
                if result == Type::Real {
                    forbid_rounding(term);
                }
                Ok(result)
            }
        }
    }

    fn meaning(&self, name: &str) -> Result<Form> {
        if let Some(input) = self.inputs.iter().position(|&(known, _)| known == name) {
            return Ok(Form::Input(input));
        }
        if ["phi", "φ"].contains(&name) {
            return Ok(Form::Constant(Real::golden_ratio().into()));
        }
        if self.value_type == Type::Game && CONSTANTS.contains(&name) {
            return (self.read)(name, Type::Game).map(Form::Constant);
        }
        if let Some((_, reason)) = self.withheld.iter().find(|&&(known, _)| known == name) {
            return invalid(reason);
        }
        let names = Vec::from_iter(self.inputs.iter().map(|&(name, _)| name));
        let words = names.iter().copied().chain(["phi", "true", "false"]);
        let advice = if (self.read)(name, Type::Outcome).is_ok() {
            format!("an outcome stands in quotes, as in 'outcome == \"{name}\"'")
        } else if (self.read)(name, Type::Status)
            .is_ok_and(|word| matches!(word, Datum::Outcome(_)))
        {
            format!("a status stands in quotes, as in 'status == \"{name}\"'")
        } else if FUNCTIONS.iter().any(|&(function, _)| function == name) {
            format!("a function is written {name}(x)")
        } else if let Some(meant) = closest(&name.to_lowercase(), words) {
            format!("you may mean {meant}")
        } else {
            format!("the formula may use {}", listed(&names, "and"))
        };
        invalid(format!("{} means nothing here; {advice}", quoted(name)))
    }
}

/// An operation whose operands have been typed.
struct Node<'a> {
    scope: &'a Scope<'a>,
    source: Source<'a>,
    place: usize,
    operands: &'a mut [Term],
    types: Vec<Type>,
}

impl Node<'_> {
    fn comparison(&mut self, relations: &[Relation]) -> Result<Type> {
        let common = self.compared()?;
        let is_equality =
            |relation: &Relation| matches!(relation, Relation::Equal | Relation::Unequal);
        if !common.is_quantity() && !relations.iter().all(is_equality) {
            return self.refuse(format!("{common} has no order, so compare it with == or !="));
        }
        if common == Type::Truth && relations.len() > 1 {
            return self
                .refuse("this can be read in two ways: write p == q && q == r, or (p == q) == r");
        }
        Ok(Type::Truth)
    }

    /// The one type that the sides of a comparison are given.
    fn compared(&mut self) -> Result<Type> {
        match self.common_type(0)? {
            Type::Quoted => self
                .refuse("quoted text has a meaning only beside a value, an outcome or a position"),
            common => self.convert(0, common),
        }
    }

    fn application(&mut self, operation: Operation, functions: RowFunctions<'_>) -> Result<Type> {
        use Operation::*;
        match operation {
            If => self.choice(),
            In => self.compared().map(|_| Type::Truth),
            Or | And | Not => self.all(Type::Truth, Type::Truth),
            BitOr | Xor | BitAnd if self.types[0] == Type::Truth => {
                self.all(Type::Truth, Type::Truth)
            }
            BitAnd
                if self.types.iter().any(|own| [Type::Game, Type::Quoted].contains(own))
                    && self.scope.value_type == Type::Game =>
            {
                self.of_games(Function::Sided)
            }
            Game(function) => self.of_games(function),
            Length if self.types[0] == Type::List => Ok(Type::Integer),
            Contains if self.types[0] == Type::List => {
                self.read_quotes(1, Type::Game)?;
                self.require(1, Type::Game)?;
                self.convert(1, Type::Game).and(Ok(Type::Truth))
            }
            Xor if self.types.contains(&Type::Real) => {
                self.refuse("^ is XOR, which takes integers; a power is written **")
            }
            BitOr | Xor | BitAnd | ShiftLeft | ShiftRight | Remainder | Gcd | Isqrt | Popcount
            | BitLength | V2 => self.all(Type::Grundy, Type::Integer),
            IsEven | IsOdd => self.all(Type::Grundy, Type::Truth),
            Add | Subtract | Negate => {
                self.read_quotes_as_games(0)?;
                self.arithmetic(Type::Game)
            }
            Multiply | Divide | Abs | Min | Max => self.arithmetic(Type::Real),
            Power => self.power(),
            Sqrt => self.of_exact(Type::Real, Type::Real),
            Floor | Ceil => self.of_exact(Type::Real, Type::Integer),
            IsNumber => {
                self.read_quotes_as_games(0).and_then(|()| self.of_exact(Type::Game, Type::Truth))
            }
            ToReal => self.of_exact(Type::Game, Type::Real),
            Length | ParseInt => self.of_position(Type::Integer),
            Contains | StartsWith | EndsWith => self.of_position(Type::Truth),
            Exists | ValueOf | OutcomeOf => {
                let result = functions(operation, self.operands.len());
                let result = result.map_err(|error| self.source.blame(self.place, error))?;
                match (operation, self.types[0]) {
                    (Exists, Type::Quoted) => self.refuse("quoted text is never missing"),
                    (Exists, _) => Ok(result),
                    _ => self.all(Type::Grundy, result),
                }
            }
        }
    }

    fn of_games(&mut self, function: Function) -> Result<Type> {
        if function == Function::Pow && self.types[0] < Type::Game {
            return self.refuse("pow is for games; a power of a number is written a ** b");
        }
        if self.scope.value_type != Type::Game {
            return self.refuse("this is for the values of partizan games");
        }
        self.read_quotes(0, Type::Game)?;
        self.all(Type::Game, Type::Game)?;
        self.convert(0, Type::Game)?;
        Ok(match function.gives() {
            Gives::Game => Type::Game,
            Gives::Number => Type::Real,
            Gives::Integer => Type::Integer,
            Gives::Truth => Type::Truth,
            Gives::Outcome => Type::Outcome,
            Gives::List => Type::List,
        })
    }

    fn choice(&mut self) -> Result<Type> {
        self.require(0, Type::Truth)?;
        // Beside a number, as in if c { "*" } else { 0 }, text can only be a value.
        if self.types[1..].iter().any(|branch| branch.is_quantity()) {
            self.read_quotes(1, self.scope.value_type)?;
        }
        let common = self.common_type(1)?;
        self.convert(1, common)
    }

    fn arithmetic(&mut self, widest: Type) -> Result<Type> {
        self.all(widest, widest)?;
        match self.common_type(0)? {
            Type::Grundy => Ok(Type::Integer),
            common => self.convert(0, common),
        }
    }

    fn power(&mut self) -> Result<Type> {
        self.require(0, Type::Real)?;
        let exponent = &self.operands[1];
        let is_constant = |term: &Term| matches!(term.form, Form::Constant(_));
        let is_fraction = exponent.operation() == Some(Operation::Divide)
            && exponent.operands.iter().all(is_constant);
        if is_fraction || self.types[1] == Type::Real {
            return self.refuse("an exponent is an integer; a square root is written sqrt(x)");
        }
        self.require(1, Type::Grundy)?;
        Ok(if self.types[0] == Type::Real { Type::Real } else { Type::Integer })
    }

    /// A function in whose argument `/` does not round.
    fn of_exact(&mut self, widest: Type, result: Type) -> Result<Type> {
        self.require(0, widest)?;
        self.convert(0, widest)?;
        Ok(result)
    }

    /// A function of a position's text, and perhaps of some text to look for in it.
    fn of_position(&mut self, result: Type) -> Result<Type> {
        self.require(0, Type::Position)?;
        if self.operands.len() > 1 {
            self.require(1, Type::Quoted)?;
            read_quoted(&mut self.operands[1], self.source, &|text| Ok(Datum::Text(text.into())))?;
        }
        Ok(result)
    }

    fn all(&self, widest: Type, result: Type) -> Result<Type> {
        for operand in 0..self.operands.len() {
            self.require(operand, widest)?;
        }
        Ok(result)
    }

    fn require(&self, operand: usize, widest: Type) -> Result<()> {
        let found = self.types[operand];
        if widest.includes(found) {
            return Ok(());
        }
        let wanted = match widest {
            Type::Grundy => "an integer".to_owned(),
            Type::Real | Type::Game => "a number".to_owned(),
            other => other.to_string(),
        };
        let advice = match (found, widest) {
            (Type::Game, Type::Grundy | Type::Real) => {
                "; to_float(x) is the number that a game equals"
            }
            (Type::Real, Type::Grundy) => "; floor and ceil give integers",
            (Type::Truth, _) => "; if c { 1 } else { 0 } counts a condition",
            (_, Type::Truth) => "; compare it with something, as in !(a == 0) or a % 2 != 0",
            _ => "",
        };
        let cause = format!("expected {wanted}, but this is {found}{advice}");
        Err(self.source.error(self.operands[operand].place, cause))
    }

    /// The type that includes those of the operands from `first` on.
    fn common_type(&mut self, first: usize) -> Result<Type> {
        if self.types[first..].contains(&Type::Real) {
            self.read_quotes_as_games(first)?;
        }
        let types = &self.types[first..];
        let unquoted = types.iter().copied().filter(|&each| each != Type::Quoted);
        let common = unquoted.max().unwrap_or(Type::Quoted);
        let reads_quotes = !matches!(common, Type::Integer | Type::Real | Type::List | Type::Truth);
        let fits = |each: Type| common.includes(each) || each == Type::Quoted && reads_quotes;
        let Some(&misfit) = types.iter().find(|&&each| !fits(each)) else { return Ok(common) };
        let advice = match common {
            Type::Outcome => "; an outcome is a letter in quotes, such as \"P\"",
            Type::Position => {
                "; a position stands in quotes, and parse_int(position) is its number"
            }
            _ => "",
        };
        self.refuse(format!("{common} and {misfit} are never alike{advice}"))
    }

    /// Gives the operands from `first` on a type that includes theirs.
    fn convert(&mut self, first: usize, common: Type) -> Result<Type> {
        if common != Type::Quoted {
            self.read_quotes(first, common)?;
        }
        for (operand, own) in self.operands.iter_mut().zip(&self.types).skip(first) {
            if Type::Grundy.includes(*own) && matches!(common, Type::Real | Type::Game) {
                make_exact(operand);
            }
        }
        Ok(common)
    }

    fn read_quotes_as_games(&mut self, first: usize) -> Result<()> {
        let is_partizan = self.scope.value_type == Type::Game;
        if is_partizan { self.read_quotes(first, Type::Game) } else { Ok(()) }
    }

    fn read_quotes(&mut self, first: usize, wanted: Type) -> Result<()> {
        for (operand, own) in self.operands.iter_mut().zip(&mut self.types).skip(first) {
            if *own == Type::Quoted {
                read_quoted(operand, self.source, &|text| (self.scope.read)(text, wanted))?;
                *own = wanted;
            }
        }
        Ok(())
    }

    fn refuse(&self, cause: impl fmt::Display) -> Result<Type> {
        Err(self.source.error(self.place, cause))
    }
}

/// The term is quoted text, or a choice among such texts.
fn read_quoted(
    term: &mut Term,
    source: Source<'_>,
    read: &dyn Fn(&str) -> Result<Datum>,
) -> Result<()> {
    if let Form::Quoted(text) = &term.form {
        term.form = Form::Constant(read(text).map_err(|error| source.blame(term.place, error))?);
    }
    for branch in term.operands.iter_mut().skip(1) {
        read_quoted(branch, source, read)?;
    }
    Ok(())
}

/// Makes `3/2` the fraction, and `2 ** -1` a half, in an integer term that stands beside a real or
/// a game. The operands of `%`, `gcd` and the like stay integers.
pub(super) fn make_exact(term: &mut Term) {
    use Operation::*;
    let Some(operation) = term.operation() else { return };
    let affected = match operation {
        Add | Subtract | Negate | Multiply | Divide | Abs | Min | Max => &mut term.operands[..],
        If => &mut term.operands[1..],
        Power => &mut term.operands[..1],
        _ => return,
    };
    for operand in affected {
        make_exact(operand);
    }
    forbid_rounding(term);
}

/// A quotient or a power is exact if its first operand is a real.
fn forbid_rounding(term: &mut Term) {
    if matches!(term.operation(), Some(Operation::Divide | Operation::Power)) {
        let first = term.operands.remove(0);
        let form = Form::Apply(Operation::ToReal);
        term.operands.insert(0, Term { place: first.place, form, operands: vec![first] });
    }
}

impl Type {
    fn is_quantity(self) -> bool {
        self <= Self::Game
    }

    pub fn includes(self, other: Self) -> bool {
        self == other || self.is_quantity() && other < self
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Integer => "an integer",
            Self::Grundy => "a Grundy value",
            Self::Real => "a real number",
            Self::Game => "a game",
            Self::List => "a list",
            Self::Truth => "a condition",
            Self::Outcome => "an outcome",
            Self::Position => "a position",
            Self::Status => "a status",
            Self::Quoted => "quoted text",
        })
    }
}
