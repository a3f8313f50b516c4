//! `grundy table`

mod bfile;

use super::{
    family::{FamilyArgs, advised, plane_advice},
    formulas::{AddArgs, ChoiceArgs, WhereArgs},
    rows::{QuestionArgs, write_family},
    session::{Session, TABLE_FORMATS},
};
use crate::{
    analysis::Question,
    catalog::Game,
    export::{Format, Sheet, answers, grid},
    support::{Error, Result},
};

/// A Grundy table: the value and outcome of every position in a family
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy table kayles --to 100
  grundy table chomp 3x1..12
  grundy table cram '{k}x{k+1}' --for k=1..4 --outcome-only
  grundy table wythoff 0..20,0..20 --only 3
  grundy table wythoff --to 99 --where 'a <= b && value == 0' --add 'gap=b-a' --first 10
  grundy table domineering boards:3x3 --best temperature
  grundy table chomp partitions:1..12 --only P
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
    #[command(flatten)]
    filter: WhereArgs,
    #[command(flatten)]
    added: AddArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// For Digital Deletions: the value of each digit before a string of each value up to --to
    #[arg(long, requires = "to", conflicts_with_all = ["only", "outcome_only", "max_moves", "genus", "remoteness", "reduced", "definitions", "condition", "columns", "first", "best"])]
    prefix: bool,
    /// With two variables: a row for each of the first and a column for each of the second. The cells hold
    /// values, or outcomes with --outcome-only or --misere
    #[arg(long, conflicts_with_all = ["max_moves", "genus", "first", "best"])]
    grid: bool,
    /// For a b-file or a grid: the column that it holds [default: value, which --misere has not]
    #[arg(long, value_name = "NAME", conflicts_with = "prefix")]
    column: Option<String>,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    if let Some(suffixes) = args.family.range().filter(|_| args.prefix) {
        session.refuse_misere("the prefix table")?;
        let game = Game::open(&args.family.game, &session.limits)?;
        let title = format!("{game}: the prefix table, in normal play");
        if args.grid {
            return write_grid(
                grid::of_prefixes(&game, suffixes, &session.limits)?,
                &title,
                session,
            );
        }
        let format = session.format(TABLE_FORMATS)?;
        let sheet = answers::of_prefixes(&game, suffixes, &session.limits);
        return session.write(|out| out.sheet(format, &title, sheet));
    }
    let family = args.family.family(&session.limits)?;
    let question = Question {
        columns: args.added.columns.clone(),
        first: args.choice.first,
        best: args.choice.best.clone(),
        ..args.question.about(&family, session)?
    };
    let family = args.filter.filter(family, &question, &session.limits)?;
    let column = args.column.as_deref();
    let may_use_columns = column.is_some() || family.is_filtered() || question.best.is_some();
    if args.grid {
        args.added.check_used(may_use_columns)?;
        let grid = match column {
            Some(name) => grid::of_column(&family, &question, name, &session.limits),
            None => grid::of_family(&family, &question, &session.limits),
        };
        let grid = match grid {
            Err(error) if family.axes().len() != 2 => {
                return Err(advised(error, plane_advice(family.game())));
            }
            grid => grid?,
        };
        let title = format!("{}, {}", family.game_name(), session.convention().title());
        return write_grid(grid, &title, session);
    }
    if question.wanted().is_none() || !family.game().has_tables() {
        family.count_rows().map_err(|error| match family.lengths() {
            Some(_) => advised(error, "`grundy stats` counts the values without listing them"),
            None => error,
        })?;
    }
    match session.format(&[TABLE_FORMATS, &[Format::Bfile]].concat())? {
        Format::Bfile => {
            args.added.check_used(may_use_columns)?;
            bfile::write(&family, question, column, session)
        }
        _ if column.is_some() => Err(Error::invalid(
            "--column chooses what a b-file or a grid holds: add --format bfile, or --grid",
        )),
        format => write_family(&family, &question, format, session),
    }
}

fn write_grid(mut grid: Sheet<'_>, title: &str, session: &Session) -> Result<()> {
    let format = session.format(TABLE_FORMATS)?;
    // A key names only the variable of the rows.
    if let (Format::Json, Some(end)) = (format, grid.columns[0].find('\\')) {
        grid.columns[0].truncate(end);
    }
    session.write(|out| out.sheet(format, title, grid))
}
