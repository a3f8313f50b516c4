//! From the text of a formula to its tree.
//!
//! Where programming languages disagree on what binds more tightly, the formula must say.

use std::fmt::Display;

use super::{
    Datum,
    syntax::{FUNCTIONS, Form, Operation, Source, Term},
    token::{Token, tokens},
};
use crate::{
    partizan::{Function, Gives},
    support::{
        Error, Result,
        relation::Relation,
        text::{closest, grouped, listed},
    },
};

/// This bounds every recursion over a tree.
const MAX_DEPTH: usize = 100;
/// A name of `let` is replaced by its definition, so a short text can stand for a large tree.
const MAX_COPIED_TERMS: usize = 100_000;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Any,
    Or,
    And,
    Comparison,
    BitOr,
    Xor,
    BitAnd,
    Shift,
    Sum,
    Product,
    OrdinalSum,
    Prefix,
    Power,
    Atom,
}

const OPERATORS: [(&str, Operation, Binding); 14] = [
    ("||", Operation::Or, Binding::Or),
    ("&&", Operation::And, Binding::And),
    ("|", Operation::BitOr, Binding::BitOr),
    ("^", Operation::Xor, Binding::Xor),
    ("&", Operation::BitAnd, Binding::BitAnd),
    ("<<", Operation::ShiftLeft, Binding::Shift),
    (">>", Operation::ShiftRight, Binding::Shift),
    ("+", Operation::Add, Binding::Sum),
    ("-", Operation::Subtract, Binding::Sum),
    ("*", Operation::Multiply, Binding::Product),
    ("/", Operation::Divide, Binding::Product),
    ("%", Operation::Remainder, Binding::Product),
    (":", Operation::Game(Function::OrdinalSum), Binding::OrdinalSum),
    ("**", Operation::Power, Binding::Power),
];

/// A term, with what its surroundings need to know of how it was written.
#[derive(Clone)]
struct Phrase {
    term: Term,
    /// That of its last operator, or `Atom` if it stands in parentheses.
    binding: Binding,
    depth: usize,
}

struct Parser<'a> {
    source: Source<'a>,
    tokens: Vec<(usize, Token<'a>)>,
    next: usize,
    nesting: usize,
    /// The names of `let` that are in scope.
    names: Vec<(&'a str, Phrase)>,
    definitions: Vec<Term>,
    copied_terms: usize,
}

/// A formula whose names have no meaning yet.
pub(crate) struct Parsed {
    pub term: Term,
    /// Those of `let`. A mistake in one is a mistake even if it is never used.
    pub definitions: Vec<Term>,
}

pub(super) fn parse(source: Source<'_>) -> Result<Parsed> {
    let mut parser = Parser::new(source, tokens(source, 0, &[])?);
    let term = parser.block()?.term;
    match parser.peek() {
        Token::End => Ok(Parsed { term, definitions: parser.definitions }),
        _ => Err(parser.unexpected("an operator or the end of the formula")),
    }
}

/// Reads as much as makes a formula, from the byte `start` to any of the `stops`. Also gives the byte at
/// which the text goes on.
pub(crate) fn parse_part(
    source: Source<'_>,
    start: usize,
    stops: &[&str],
) -> Result<(Parsed, usize)> {
    // In a rule file, a colon follows the name of a side.
    let mut parser = Parser::new(source, tokens(source, start, &[stops, &[":"]].concat())?);
    let term = parser.block()?.term;
    let end = parser.place();
    Ok((Parsed { term, definitions: parser.definitions }, end))
}

impl<'a> Parser<'a> {
    fn new(source: Source<'a>, tokens: Vec<(usize, Token<'a>)>) -> Self {
        let (names, definitions) = Default::default();
        Self { source, tokens, next: 0, nesting: 0, names, definitions, copied_terms: 0 }
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].1
    }

    fn place(&self) -> usize {
        self.tokens[self.next].0
    }

    /// An error that points at the next token.
    fn error(&self, cause: impl Display) -> Error {
        self.source.error(self.place(), cause)
    }

    /// The sign or the word that comes next, or nothing.
    fn spelling(&self) -> &'a str {
        match *self.peek() {
            Token::Sign(spelling) | Token::Word(spelling) => spelling,
            _ => "",
        }
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let is_next = self.spelling() == spelling;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected(sign)) }
    }

    fn word(&mut self, meaning: &str) -> Result<&'a str> {
        let Token::Word(word) = *self.peek() else {
            return Err(self.error(format!("expected {meaning}")));
        };
        self.next += 1;
        Ok(word)
    }

    /// The error for what follows a whole operand, and is neither an operator nor `wanted`.
    fn unexpected(&self, wanted: &str) -> Error {
        let advice = match (self.spelling(), self.peek()) {
            ("=", _) => "; write == to compare",
            ("and", _) => "; write && for and",
            ("or", _) => "; write || for or",
            ("xor", _) => "; write ^ for XOR",
            ("mod", _) => "; write % for a remainder",
            ("!" | "not", _) => "; write != for unequal, and !(...) for not",
            ("?" | "if" | "then", _) => "; a choice is written if c { x } else { y }",
            ("(", _) | (_, Token::Word(_) | Token::Number(_)) => "; a product needs its *",
            _ => "",
        };
        self.error(format!("expected {wanted}{advice}"))
    }

    /// Any definitions, and then the term that uses them.
    fn block(&mut self) -> Result<Phrase> {
        let outer = self.names.len();
        while self.eat("let") {
            let name = self.word("a name, as in let x = a + b;")?;
            self.expect("=")?;
            let phrase = Phrase { binding: Binding::Atom, ..self.phrase(Binding::Any)? };
            self.expect(";")?;
            self.names.push((name, phrase));
        }
        let phrase = self.phrase(Binding::Any)?;
        self.definitions.extend(self.names.drain(outer..).map(|(_, phrase)| phrase.term));
        Ok(phrase)
    }

    /// Reads as far as the operators bind more tightly than `outside`.
    fn phrase(&mut self, outside: Binding) -> Result<Phrase> {
        self.nesting += 1;
        self.check_depth(self.nesting, self.place())?;
        let mut left = self.operand()?;
        loop {
            let next = self.spelling();
            left = match OPERATORS.iter().find(|(sign, ..)| *sign == next) {
                Some(&(_, operation, binding)) if binding > outside => {
                    self.binary(left, operation, binding)?
                }
                None if Binding::Comparison > outside && next == "in" => self.membership(left)?,
                None if Binding::Comparison > outside && self.relation().is_some() => {
                    self.comparison(left)?
                }
                _ => break,
            };
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn binary(&mut self, mut left: Phrase, operation: Operation, own: Binding) -> Result<Phrase> {
        let place = self.place();
        self.next += 1;
        // Powers group from the right: 2 ** 3 ** 2 is 2 ** 9. So do ordinal sums.
        let right = self.phrase(match own {
            Binding::Power => Binding::Prefix,
            Binding::OrdinalSum => Binding::Product,
            _ => own,
        })?;
        let is_arithmetic = |phrase: &Phrase| {
            [Binding::Sum, Binding::Product, Binding::Power].contains(&phrase.binding)
        };
        if own == Binding::Shift && (is_arithmetic(&left) || is_arithmetic(&right)) {
            return Err(self.unclear(place, "(a << b) + c or a << (b + c)"));
        }
        if own == Binding::BitOr && right.binding == Binding::Xor {
            return Err(self.unclear(place, "(a | b) ^ c or a | (b ^ c)"));
        }
        if own != left.binding || left.term.operation() != Some(operation) {
            return self.join(place, Form::Apply(operation), own, vec![left, right]);
        }
        // A run of one operator stays flat, so that it may have any length.
        left.depth = left.depth.max(right.depth + 1);
        left.term.operands.push(right.term);
        self.check_depth(left.depth, place)?;
        Ok(left)
    }

    fn relation(&self) -> Option<Relation> {
        let next = self.spelling();
        Relation::SIGNS.into_iter().find(|&(sign, _)| sign == next && sign != "=").map(|(_, r)| r)
    }

    fn comparison(&mut self, first: Phrase) -> Result<Phrase> {
        let place = self.place();
        let mut relations = Vec::new();
        let mut operands = vec![first];
        while let Some(relation) = self.relation() {
            if let (Some(&earlier), Some(middle)) = (relations.last(), operands.last()) {
                self.check_link(earlier, middle, relation)?;
            }
            self.next += 1;
            relations.push(relation);
            operands.push(self.phrase(Binding::Comparison)?);
        }
        self.compared(place, Form::Comparison(relations), operands)
    }

    /// A chain such as `0 <= a < b` or `a == b == c` has one reading. Others have more.
    fn check_link(&self, earlier: Relation, middle: &Phrase, later: Relation) -> Result<()> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less};
        if middle.binding < Binding::Shift {
            let cause = "^, & and | work on bits. Join comparisons with && or ||, \
                         or put the bits in parentheses";
            return Err(self.source.error(middle.term.place, cause));
        }
        match (earlier, later) {
            (Equal, Equal)
            | (Less | AtMost, Less | AtMost)
            | (Greater | AtLeast, Greater | AtLeast) => Ok(()),
            _ => Err(self.unclear(self.place(), "a < b && b == c, or (a < b) == (c < d)")),
        }
    }

    fn membership(&mut self, candidate: Phrase) -> Result<Phrase> {
        let place = self.place();
        self.next += 1;
        if !self.eat("[") {
            let start = self.error("expected a list such as [0, 1, 3]");
            let list = self.phrase(Binding::Comparison).ok().filter(|list| {
                matches!(list.term.operation(), Some(Operation::Game(function)) if function.gives() == Gives::List)
            });
            let operands = vec![list.ok_or(start)?, candidate];
            return self.join(
                place,
                Form::Apply(Operation::Contains),
                Binding::Comparison,
                operands,
            );
        }
        let operands = self.list(vec![candidate], "]")?;
        self.compared(place, Form::Apply(Operation::In), operands)
    }

    fn compared(&self, place: usize, form: Form, operands: Vec<Phrase>) -> Result<Phrase> {
        if operands[0].binding == Binding::Comparison {
            return Err(self.unclear(place, "(a in [1, 2]) == (b == 0)"));
        }
        self.join(place, form, Binding::Comparison, operands)
    }

    /// Adds to `items` those up to the closing bracket.
    fn list(&mut self, mut items: Vec<Phrase>, closing: &str) -> Result<Vec<Phrase>> {
        while !self.eat(closing) {
            items.push(self.phrase(Binding::Any)?);
            if !self.eat(",") {
                self.expect(closing)?;
                break;
            }
        }
        Ok(items)
    }

    fn operand(&mut self) -> Result<Phrase> {
        let place = self.place();
        for (sign, operation) in [("-", Operation::Negate), ("!", Operation::Not)] {
            if !self.eat(sign) {
                continue;
            }
            let operand = self.phrase(Binding::Prefix)?;
            if operation == Operation::Negate && operand.binding == Binding::Power {
                return Err(self.unclear(place, "-(a ** b) or (-a) ** b"));
            }
            return self.join(place, Form::Apply(operation), Binding::Prefix, vec![operand]);
        }
        let mut phrase = self.atom()?;
        // x.f(y) is f(x, y), and x.f is f(x).
        while self.eat(".") {
            let place = self.place();
            let name = self.word("a function, as in a.is_even")?;
            let arguments =
                if self.eat("(") { self.list(vec![phrase], ")")? } else { vec![phrase] };
            phrase = self.call(place, name, arguments)?;
        }
        Ok(phrase)
    }

    fn atom(&mut self) -> Result<Phrase> {
        let (place, token) = self.tokens[self.next].clone();
        let source = self.source;
        let refusal = |cause: &str| Err(source.error(place, cause));
        let leaf = |form| {
            let term = Term { place, form, operands: Vec::new() };
            Ok(Phrase { term, binding: Binding::Atom, depth: 1 })
        };
        self.next += 1;
        match token {
            Token::Number(number) => leaf(Form::Constant(number)),
            Token::Quoted(text) => leaf(Form::Quoted(text.to_owned())),
            Token::Word("true") => leaf(Form::Constant(Datum::Truth(true))),
            Token::Word("false") => leaf(Form::Constant(Datum::Truth(false))),
            Token::Word("if") => self.choice(place),
            Token::Word("not") => refusal("write !(...) for not"),
            Token::Word(name) if self.eat("(") => {
                let arguments = self.list(Vec::new(), ")")?;
                self.call(place, name, arguments)
            }
            Token::Word(name) => match self.defined(place, name)? {
                Some(phrase) => Ok(phrase),
                None => leaf(Form::Name(name.to_owned())),
            },
            Token::Sign("(") => {
                let inner = self.block()?;
                self.expect(")")?;
                Ok(Phrase { binding: Binding::Atom, ..inner })
            }
            Token::Sign("*" | "^" | "{" | "+") => {
                refusal("expected a number, a name or (; a game stands in quotes, as in \"{1|*}\"")
            }
            Token::Sign(".") => refusal("a decimal starts with a digit, as in 0.5"),
            Token::Sign(_) | Token::End => refusal("expected a number, a name or ("),
        }
    }

    /// A copy of what `let` has given this name.
    fn defined(&mut self, place: usize, name: &str) -> Result<Option<Phrase>> {
        let Some((_, phrase)) = self.names.iter().rfind(|(known, _)| *known == name) else {
            return Ok(None);
        };
        self.copied_terms += phrase.term.size();
        if self.copied_terms > MAX_COPIED_TERMS {
            let cause = format!("names may stand for {} terms in all", grouped(MAX_COPIED_TERMS));
            return Err(self.source.error(place, cause));
        }
        Ok(Some(phrase.clone()))
    }

    /// What follows `if`.
    fn choice(&mut self, place: usize) -> Result<Phrase> {
        let condition = self.phrase(Binding::Any)?;
        let then = self.branch()?;
        if !self.eat("else") {
            let cause = "expected else; for a claim about some positions only, add else { true }";
            return Err(self.error(cause));
        }
        let otherwise =
            if self.spelling() == "if" { self.phrase(Binding::Atom)? } else { self.branch()? };
        let operands = vec![condition, then, otherwise];
        self.join(place, Form::Apply(Operation::If), Binding::Atom, operands)
    }

    fn branch(&mut self) -> Result<Phrase> {
        self.expect("{")?;
        let inner = self.block()?;
        self.expect("}")?;
        Ok(inner)
    }

    fn call(&self, place: usize, name: &str, arguments: Vec<Phrase>) -> Result<Phrase> {
        use Operation::{Contains, EndsWith, Gcd, Max, Min, OutcomeOf, StartsWith, ValueOf};
        let own =
            FUNCTIONS.iter().find(|(known, _)| *known == name).map(|&(_, operation)| operation);
        let Some(operation) = own.or(Function::named(name).map(Operation::Game)) else {
            return Err(self.source.error(place, unknown_function(name)));
        };
        let (arity, in_words) = match operation {
            Min | Max | Gcd => (2..=usize::MAX, "two arguments or more"),
            Contains | StartsWith | EndsWith => (2..=2, "two arguments"),
            ValueOf | OutcomeOf => (1..=usize::MAX, "the numbers of a position"),
            Operation::Game(function) if function.arity() == 2 => (2..=2, "two arguments"),
            Operation::Game(function) if function.arity() == 3 => (3..=3, "three arguments"),
            _ => (1..=1, "one argument"),
        };
        if !arity.contains(&arguments.len()) {
            return Err(self.source.error(place, format!("{name} takes {in_words}")));
        }
        self.join(place, Form::Apply(operation), Binding::Atom, arguments)
    }

    fn join(
        &self,
        place: usize,
        form: Form,
        binding: Binding,
        parts: Vec<Phrase>,
    ) -> Result<Phrase> {
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        self.check_depth(depth, place)?;
        let operands = parts.into_iter().map(|part| part.term).collect();
        Ok(Phrase { term: Term { place, form, operands }, binding, depth })
    }

    fn check_depth(&self, depth: usize, place: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.source.error(place, format!("a formula may nest {MAX_DEPTH} deep")));
        }
        Ok(())
    }

    fn unclear(&self, place: usize, spellings: &str) -> Error {
        let cause = format!("this can be read in two ways: write it as in {spellings}");
        self.source.error(place, cause)
    }
}

fn unknown_function(name: &str) -> String {
    let names = FUNCTIONS.map(|(name, _)| name);
    let advice = match (name, closest(name, names.into_iter().chain(Function::names()))) {
        ("xor", _) => "XOR is written a ^ b".to_owned(),
        ("log" | "log2" | "ln", _) => "bit_length(n) - 1 is the floor of log2(n)".to_owned(),
        ("int" | "to_int" | "round", _) => "floor and ceil give integers".to_owned(),
        _ if name.len() == 1 => "a product needs its *".to_owned(),
        (_, Some(meant)) => format!("you may mean {meant}"),
        (_, None) => format!("there are {}", listed(names, "and")),
    };
    format!("there is no such function; {advice}")
}
