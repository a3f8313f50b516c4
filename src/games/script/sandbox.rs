//! Runs a script with no way out, and within limits.

use std::{io::Write, sync::Arc};

use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, OptimizationLevel, Scope,
    module_resolvers::DummyModuleResolver,
};

use super::{
    bounded,
    compiled::{Program, Unsupported},
    escape::{escaped, escaped_except},
    parameters::with_parameters,
    position::Position,
    size::{Fallible, MAX_ELEMENTS, MAX_STRING_BYTES, Size},
    watch::{self, Stop},
};
use crate::{
    input::Source,
    partizan::Side,
    support::{Error, Limits, Result, text::abridged},
};

const MAX_CALL_DEPTH: usize = 200;
const MAX_SCRIPT_BYTES: usize = 1 << 20;

/// A longer message from a script is abridged.
const MAX_MESSAGE: usize = 1000;

/// What `sum([a, b])` makes: the parts of an option, or what was found in place of one. Rhai does
/// not count what it holds, so its copies share that.
#[derive(Clone)]
pub(super) struct Sum(pub Arc<Result<Vec<Position>, String>>);

pub(super) struct Sandbox {
    pub name: String,
    engine: Engine,
    ast: AST,
    /// Those of the top level, or none if it fails.
    constants: Option<Scope<'static>>,
}

impl Sandbox {
    pub fn new(source: &Source, parameters: &str, limits: &Limits) -> Result<Self> {
        let name = escaped(&source.name);
        if source.text.len() > MAX_SCRIPT_BYTES {
            return Err(Error::invalid(format!(
                "{name} is larger than 1 MB, the most for a script"
            )));
        }
        let mut engine = sandboxed_engine();
        // A lone carriage return would not end a comment.
        let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
        let parse = |text: &str| {
            engine.compile(text).map_err(|error| {
                Error::invalid(escaped(&error.err_type().to_string()))
                    .at(place(&name, error.position()))
            })
        };
        let mut ast = parse(&text)?;
        if !parameters.is_empty() {
            let (text, _) =
                watch::watched(limits, || with_parameters(&text, &ast, parameters, &engine));
            ast = parse(&text.map_err(|error| error.at(&name))?)?;
        }
        let constants = share_constants(&mut engine, &ast, limits);
        let sandbox = Self { name, engine, ast, constants };
        let [left, right] = Side::BOTH.map(|side| sandbox.defines(side.name()));
        if sandbox.defines("options") || left && right {
            return Ok(sandbox);
        }
        Err(Error::invalid(format!(
            "{} must define `fn options(p)`, which gives an array of positions; or for a partizan game both `fn left(p)` and `fn right(p)`",
            sandbox.name
        )))
    }

    /// A function of the script as compiled code, or a note that says why it must be interpreted.
    pub fn compile(&self, function: &str) -> Result<Program, String> {
        let constants =
            self.constants.as_ref().ok_or_else(|| format!("{}: its top level fails", self.name))?;
        Program::new(&self.ast, function, constants).map_err(
            |Unsupported { what, place: position }| {
                format!(
                    "{}: {} is not compiled, so the script runs in the slower interpreter",
                    place(&self.name, position),
                    escaped(&what)
                )
            },
        )
    }

    pub fn defines(&self, function: &str) -> bool {
        self.ast.iter_functions().any(|each| each.name == function && each.params.len() == 1)
    }

    /// Calls a function. An error names the line, and the argument as `subject` shows it.
    pub fn call(
        &self,
        function: &str,
        argument: Dynamic,
        subject: impl Fn() -> String,
        limits: &Limits,
    ) -> Result<Dynamic> {
        let call =
            || self.engine.call_fn::<Dynamic>(&mut Scope::new(), &self.ast, function, (argument,));
        let subject = || format!("in {function}({})", subject());
        result_of(watch::watched(limits, call), &self.name, subject, limits)
    }
}

/// What a watched call gave, or an error that names the line of the source `name`, and the `subject`.
pub(super) fn result_of(
    (returned, stop): (Fallible<Dynamic>, Option<Stop>),
    name: &str,
    subject: impl Fn() -> String,
    limits: &Limits,
) -> Result<Dynamic> {
    let place = || {
        let position = returned.as_ref().err().map(|error| error.unwrap_inner().position());
        let place = place(name, position.unwrap_or_default());
        format!("{place}, {}", subject())
    };
    match (stop, &returned) {
        (Some(Stop::Limit(error)), _) => Err(error),
        (Some(Stop::Allowance(most)), _) => Err(Error::out_of_reach(format!(
            "{}: the limit of {most} for one call was reached",
            place()
        ))),
        (None, Err(error)) => Err(explain(error.unwrap_inner(), &place())),
        (None, Ok(_)) => limits.check().map(|()| returned.unwrap_or_default().flatten()),
    }
}

/// Works out the constants of the top level, and lets every function read them by their plain names.
/// In Rhai itself only the function that is called first could.
fn share_constants(engine: &mut Engine, ast: &AST, limits: &Limits) -> Option<Scope<'static>> {
    let mut scope = Scope::new();
    let declares = |statement: &rhai::Stmt| matches!(statement, rhai::Stmt::Var(..));
    if ast.statements().iter().any(declares) {
        let (ran, stop) = watch::watched(limits, || engine.run_ast_with_scope(&mut scope, ast));
        ran.ok().filter(|()| stop.is_none())?;
    }
    let mut module = rhai::Module::new();
    for (name, _, value) in scope.iter().filter(|&(_, is_constant, _)| is_constant) {
        module.set_var(name, value.flatten());
    }
    engine.register_global_module(module.into());
    Some(scope)
}

fn explain(error: &EvalAltResult, place: &str) -> Error {
    let too_large = || {
        Error::out_of_reach(format!("{place}: the script builds too large an array, map or string"))
    };
    match error {
        EvalAltResult::ErrorDataTooLarge(..) => too_large(),
        EvalAltResult::ErrorRuntime(thrown, _) if Size::default().add(thrown, 1).is_err() => {
            too_large()
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            Error::out_of_reach(format!("{place}: the script's calls nest too deeply"))
        }
        EvalAltResult::ErrorFunctionNotFound(call, _)
            if matches!(call.split_once(' '), Some(("^" | "&" | "|", "(bool, i64)"))) =>
        {
            let advice = "a comparison is worked out before ^, & and |, so write x == (a ^ b)";
            Error::invalid(format!("Function not found: {call}; {advice}")).at(place)
        }
        _ => {
            let message = error.to_string();
            let message =
                message.strip_suffix(&format!(" ({})", error.position())).unwrap_or(&message);
            Error::invalid(escaped(&abridged(message, MAX_MESSAGE))).at(place)
        }
    }
}

pub(super) fn sandboxed_engine() -> Engine {
    // Standard output is for results.
    let log =
        |text: &str| drop(writeln!(std::io::stderr(), "{}", escaped_except(text, &['\n', '\t'])));
    let refuse_sleep = || -> Fallible<()> { Err("a rule script cannot sleep".into()) };
    let mut engine = Engine::new();
    engine
        .set_module_resolver(DummyModuleResolver::new())
        // The optimiser expands constants with no limit: forty of them can fill any memory.
        .set_optimization_level(OptimizationLevel::None)
        .disable_symbol("import")
        .disable_symbol("eval")
        .register_fn("sleep", move |_: i64| refuse_sleep())
        .register_fn("sleep", move |_: f64| refuse_sleep())
        .register_type_with_name::<Sum>("sum")
        .register_fn("sum", sum)
        .on_print(log)
        .on_debug(move |text, _, _| log(text))
        .set_max_array_size(MAX_ELEMENTS)
        .set_max_map_size(MAX_ELEMENTS)
        .set_max_string_size(MAX_STRING_BYTES)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(200, 200)
        .on_progress(|_| watch::count_operation().then_some(Dynamic::UNIT));
    bounded::register(&mut engine);
    engine
}

fn sum(parts: Array) -> Fallible<Sum> {
    if parts.iter().any(Dynamic::is::<Sum>) {
        return Err("a sum cannot hold another sum".into());
    }
    Size::default().add_each(&parts, 1)?;
    Ok(Sum(Arc::new(parts.into_iter().map(Position::from_script).collect())))
}

pub(super) fn place(name: &str, position: rhai::Position) -> String {
    match (position.line(), position.position()) {
        (Some(line), Some(column)) => format!("{name}, line {line}, column {column}"),
        (Some(line), None) => format!("{name}, line {line}"),
        _ => name.to_owned(),
    }
}
