//! A formula that should hold for every position of a family.

use rhai::{AST, Dynamic, Engine, Scope};

use super::{
    game_terms,
    sandbox::{place, result_of, sandboxed_engine},
    watch,
};
use crate::{
    partizan::Value,
    support::{
        Error, Limits, Result,
        text::{listed, quoted},
    },
};

const NAME: &str = "the formula";

pub(crate) struct Conjecture {
    engine: Engine,
    ast: AST,
}

/// What a name in a formula stands for.
pub(crate) enum Term<'a> {
    Integer(i64),
    Text(&'a str),
    Game(Value),
}

impl Conjecture {
    /// Fails if the formula has a name that is not among these.
    pub fn new<'a>(formula: &str, names: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        Self::compile(sandboxed_engine(), formula, names)
    }

    /// The same for a formula in which some terms are games.
    pub fn about_games<'a>(
        formula: &str,
        names: impl IntoIterator<Item = &'a str>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut engine = sandboxed_engine();
        game_terms::register(&mut engine, limits);
        Self::compile(engine, formula, names)
    }

    fn compile<'a>(
        mut engine: Engine,
        formula: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self> {
        engine.set_strict_variables(true);
        let names: Vec<&str> = names.into_iter().collect();
        let mut scope = Scope::new();
        for &name in &names {
            scope.push(name, ());
        }
        let ast = engine.compile_with_scope(&scope, formula).map_err(|error| {
            let hint = match error.err_type() {
                rhai::ParseErrorType::VariableUndefined(_) => {
                    format!(". It may use {}", listed(&names, "and"))
                }
                _ => String::new(),
            };
            Error::invalid(format!("{}{hint}", error.err_type())).at(place(NAME, error.position()))
        })?;
        Ok(Self { engine, ast })
    }

    /// `position` is for messages.
    pub fn holds<'a>(
        &self,
        terms: impl Iterator<Item = (&'a str, Term<'a>)>,
        position: &str,
        limits: &Limits,
    ) -> Result<bool> {
        let mut scope = Scope::new();
        for (name, term) in terms {
            match term {
                Term::Integer(integer) => scope.push(name, integer),
                Term::Text(text) => scope.push(name, text.to_owned()),
                Term::Game(game) => scope.push(name, game),
            };
        }
        let subject = || format!("at the position {}", quoted(position));
        let run = || self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, &self.ast);
        let result = result_of(watch::watched(limits, run), NAME, subject, limits)?;
        result.as_bool().map_err(|found| {
            Error::invalid(format!(
                "{NAME} must be true or false, but gives {found} {}; `==` compares",
                subject()
            ))
        })
    }
}
