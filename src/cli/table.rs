//! `grundy table`

use super::{
    family::{FamilyArgs, advised, plane_advice},
    rows::{QuestionArgs, write_family},
    session::{Session, TABLE_FORMATS},
};
use crate::{
    analysis::{Family, GridTable, Question, Selection, stream_table},
    catalog::Game,
    engine::Convention,
    export::{Cell, Format, answers},
    support::{Error, Result, text::quoted},
};

/// A Grundy table: the value and outcome of every position in a family
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy table kayles --to 100
  grundy table chomp 3x1..12
  grundy table cram '{k}x{k+1}' --for k=1..4 --outcome-only
  grundy table wythoff 0..20,0..20 --only 3
  grundy table wythoff --to 9 --grid -o wythoff.tex
  grundy table 0.07 --from 1 --to 1e4 --format bfile
  grundy table deletions --length 1..3 --only P --misere
  grundy table kayles --to 20 --genus
  grundy table deletions --prefix --to 20")]
pub(super) struct Args {
    #[command(flatten)]
    family: FamilyArgs,
    #[command(flatten)]
    question: QuestionArgs,
    /// For Digital Deletions: the value of each digit before a string of each value up to --to
    #[arg(long, requires = "to", conflicts_with_all = ["only", "outcome_only", "max_moves", "genus", "definitions"])]
    prefix: bool,
    /// With two variables: a row for each of the first and a column for each of the second. The cells hold
    /// values, or outcomes with --outcome-only or --misere
    #[arg(long, conflicts_with_all = ["max_moves", "genus", "column"])]
    grid: bool,
    /// For a b-file: the column that it holds [default: value]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["prefix", "only", "outcome_only"])]
    column: Option<Column>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Column {
    Value,
    #[value(name = "misere_value", alias = "misere-value")]
    MisereValue,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    if let Some(suffixes) = args.family.range().filter(|_| args.prefix) {
        session.note_idle_flags(&["--misere"]);
        let game = Game::open(&args.family.game, &session.limits)?;
        let title = format!("{game}: the prefix table, in normal play");
        if args.grid {
            return write_grid(&GridTable::of_prefixes(&game, suffixes)?, &title, session);
        }
        let format = session.format(TABLE_FORMATS)?;
        let sheet = answers::of_prefixes(&game, suffixes, &session.limits);
        return session.write(|out| out.sheet(format, &title, sheet));
    }
    let family = args.family.family(&session.limits)?;
    if args.grid {
        let question = args.question.about(&family, session)?;
        let grid = GridTable::new(&family, &question, &session.limits).map_err(|error| {
            if family.axes().len() == 2 {
                error
            } else {
                advised(error, plane_advice(family.game()))
            }
        })?;
        let title = format!("{}, {}", family.game_name(), session.convention().title());
        return write_grid(&grid, &title, session);
    }
    family.count_rows().map_err(|error| match family.lengths() {
        Some(_) => advised(error, "`grundy stats` counts the values without listing them"),
        None => error,
    })?;
    match session.format(&[TABLE_FORMATS, &[Format::Bfile]].concat())? {
        Format::Bfile => write_bfile(&family, &args, session),
        _ if args.column.is_some() => {
            Err(Error::invalid("--column chooses what a b-file holds: add --format bfile"))
        }
        format => write_family(&family, &args.question, format, session),
    }
}

/// A b-file needs consecutive indices. A heap or a lone variable is its own, and other rows are
/// counted from 1. A selection of rows is the sequence of its positions.
fn write_bfile(family: &Family, args: &Args, session: &Session) -> Result<()> {
    let flags = &args.question;
    let refusal = |what: &str| {
        Err(Error::invalid(format!(
            "a b-file holds one integer a row, not {what}: use --format csv"
        )))
    };
    if family.is_partizan() {
        return refusal("a partizan value");
    }
    if flags.max_moves.is_some() {
        return refusal("winning moves");
    }
    if flags.outcome_only && flags.only.is_none() {
        return refusal("an outcome");
    }
    if flags.genus && args.column != Some(Column::MisereValue) {
        session.note("--genus has no effect on a b-file, unless --column misere_value is given");
    }
    let mut question = Question::new().convention(session.convention());
    let mut comment = "";
    match (&flags.only, args.column) {
        (Some(only), _) => {
            let selection = Selection::read(only, family, &session.limits)
                .map_err(|error| error.at("--only"))?;
            question = question.only(selection).outcome_only();
        }
        (None, Some(Column::MisereValue)) => question = Question::new().genus(),
        (None, _) if session.convention() == Convention::Misere => {
            comment =
                "These are normal-play values; --column misere_value gives those of misère play.";
            session.note(comment);
            question = Question::new();
        }
        (None, _) => {}
    }
    let mut index = 0;
    session.write(|out| {
        out.table(Format::Bfile, comment, &["index", "term"], |emit| {
            stream_table(family, &question, &session.limits, |row| {
                index += 1;
                let own_number = match row.coordinates() {
                    &[variable] => Some(Cell::Signed(variable)),
                    _ => is_integer(row.position()).then(|| Cell::Text(row.position())),
                };
                let is_indexed = family.heaps().is_some() || row.coordinates().len() == 1;
                let misere_value = row.verdict().misere_value();
                match (misere_value.as_ref().or(row.verdict().value.as_ref()), own_number) {
                    (None, Some(number)) => emit(&[Cell::Number(index), number]),
                    (None, None) => refusal(&format!("the position {}", quoted(row.position()))),
                    (Some(value), _) if !value.is_finite() => {
                        refusal(&format!("the value {value}"))
                    }
                    (Some(value), Some(number)) if is_indexed => {
                        emit(&[number, Cell::Value(value)])
                    }
                    (Some(value), _) => emit(&[Cell::Number(index), Cell::Value(value)]),
                }
            })
        })
    })
}

/// A string of digits with leading zeros is not one: a b-file would lose them.
fn is_integer(text: &str) -> bool {
    let is_numeral = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_numeral && (text == "0" || !text.starts_with('0'))
}

fn write_grid(grid: &GridTable, title: &str, session: &Session) -> Result<()> {
    let format = session.format(TABLE_FORMATS)?;
    let mut sheet = answers::of_grid(grid, &session.limits);
    if format == Format::Json {
        sheet.columns[0].clone_from(&grid.variables()[0]);
    }
    session.write(|out| out.sheet(format, title, sheet))
}
