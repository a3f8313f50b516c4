//! The functions of games, by their names. The calculator, formulas and Python all call these.

use super::{
    Answer, Dyadic, Id, Loopy, Pair, Side, Store,
    loopy::{LoopyStore, Sides},
    thermograph::Thermographs,
};
use crate::support::{Error, Limits, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Outcome,
    Temperature,
    Mean,
    Birthday,
    Stop(Side),
    Thermograph,
    Cool,
    Freeze,
    Heat,
    Overheat,
    Reduced,
    AtomicWeight,
    Companion,
    Tiny(Side),
    Norton,
    Product,
    OrdinalSum,
    Pow,
    PowTo,
    IsNumber,
    IsNimber,
    IsAllSmall,
    IsInfinitesimal,
    IsUptimal,
    IsStopper,
    Options(Side),
    Incentives,
    Uptimal,
    Side(Side),
    Sided,
    Upsum,
    Downsum,
    Degree,
}

/// What kind of [`Answer`] a function gives.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gives {
    Game,
    Number,
    Integer,
    Truth,
    Outcome,
    List,
}

/// Each with the number of its arguments.
const FUNCTIONS: [(&str, Function, usize, Gives); 37] = [
    ("outcome", Function::Outcome, 1, Gives::Outcome),
    ("temperature", Function::Temperature, 1, Gives::Number),
    ("mean", Function::Mean, 1, Gives::Number),
    ("birthday", Function::Birthday, 1, Gives::Integer),
    ("left_stop", Function::Stop(Side::Left), 1, Gives::Game),
    ("right_stop", Function::Stop(Side::Right), 1, Gives::Game),
    ("thermograph", Function::Thermograph, 1, Gives::List),
    ("cool", Function::Cool, 2, Gives::Game),
    ("freeze", Function::Freeze, 1, Gives::Game),
    ("heat", Function::Heat, 2, Gives::Game),
    ("overheat", Function::Overheat, 3, Gives::Game),
    ("reduced", Function::Reduced, 1, Gives::Game),
    ("atomic_weight", Function::AtomicWeight, 1, Gives::Game),
    ("companion", Function::Companion, 1, Gives::Game),
    ("tiny", Function::Tiny(Side::Left), 1, Gives::Game),
    ("miny", Function::Tiny(Side::Right), 1, Gives::Game),
    ("norton", Function::Norton, 2, Gives::Game),
    ("product", Function::Product, 2, Gives::Game),
    ("ordinal_sum", Function::OrdinalSum, 2, Gives::Game),
    ("pow", Function::Pow, 2, Gives::Game),
    ("pow_to", Function::PowTo, 2, Gives::Game),
    ("is_number", Function::IsNumber, 1, Gives::Truth),
    ("is_nimber", Function::IsNimber, 1, Gives::Truth),
    ("is_all_small", Function::IsAllSmall, 1, Gives::Truth),
    ("is_infinitesimal", Function::IsInfinitesimal, 1, Gives::Truth),
    ("is_uptimal", Function::IsUptimal, 1, Gives::Truth),
    ("is_stopper", Function::IsStopper, 1, Gives::Truth),
    ("left_options", Function::Options(Side::Left), 1, Gives::List),
    ("right_options", Function::Options(Side::Right), 1, Gives::List),
    ("incentives", Function::Incentives, 1, Gives::List),
    ("uptimal", Function::Uptimal, 1, Gives::List),
    ("onside", Function::Side(Side::Left), 1, Gives::Game),
    ("offside", Function::Side(Side::Right), 1, Gives::Game),
    ("sided", Function::Sided, 2, Gives::Game),
    ("upsum", Function::Upsum, 2, Gives::Game),
    ("downsum", Function::Downsum, 2, Gives::Game),
    ("degree", Function::Degree, 1, Gives::Game),
];

/// A game stays in its store, for whatever is done with it next.
pub(super) enum Found {
    Game(Sides),
    Other(Answer),
}

impl Function {
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        FUNCTIONS.iter().map(|row| row.0)
    }

    pub fn named(name: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    fn row(self) -> (&'static str, Self, usize, Gives) {
        *FUNCTIONS.iter().find(|row| row.1 == self).expect("every function has a row")
    }

    pub fn arity(self) -> usize {
        self.row().2
    }

    pub fn gives(self) -> Gives {
        self.row().3
    }

    /// There must be as many arguments as it takes.
    pub fn of(self, arguments: &[Loopy], limits: &Limits) -> Result<Answer> {
        let store = &mut LoopyStore::new(limits);
        let arguments =
            arguments.iter().map(|each| store.import(each)).collect::<Result<Vec<_>>>()?;
        let found = self.apply(&arguments, store)?;
        found.into_answer(store)
    }

    /// The same for one that gives a game.
    pub fn game_of(self, arguments: &[Loopy], limits: &Limits) -> Result<Loopy> {
        Ok(self.of(arguments, limits)?.into_game().expect("the function gives a game"))
    }

    pub(super) fn apply(self, arguments: &[Sides], store: &mut LoopyStore) -> Result<Found> {
        let (g, h) = (arguments[0], arguments[arguments.len() - 1]);
        let (short, truth) = (g.as_short(), |holds| Ok(Found::Other(Answer::Truth(holds))));
        Ok(Found::Game(match self {
            Self::Outcome => return Ok(Found::Other(Answer::Outcome(store.outcome(g)?))),
            Self::IsNumber => {
                return truth(short.and_then(|g| store.shorts.as_number(g)).is_some());
            }
            Self::IsNimber => {
                return truth(short.and_then(|g| store.shorts.as_nimber(g)).is_some());
            }
            Self::IsAllSmall => return truth(store.is_all_small(g)?),
            Self::IsInfinitesimal => return truth(store.is_infinitesimal(g)?),
            Self::IsUptimal => {
                return truth(short.map_or(Ok(None), |g| store.shorts.uptimal(g))?.is_some());
            }
            Self::IsStopper => return truth(store.is_stopper(g)?),
            Self::Options(side) => {
                let options = store.options_of(g, side)?;
                return Ok(list(store.export_all(options)?));
            }
            Self::Stop(side) => store.stop(g, side)?,
            Self::Tiny(side) => tiny(g, side, store)?,
            Self::OrdinalSum => store.ordinal_sum(g, h)?,
            Self::Pow => store.pow(g, h)?,
            Self::PowTo => store.pow_to(g, h)?,
            Self::Side(draws) => store.stopper_side(g, draws)?,
            Self::Sided => store.sided(g, h)?,
            Self::Upsum => store.side_of_sum(g, h, Side::Left)?,
            Self::Downsum => store.side_of_sum(g, h, Side::Right)?,
            Self::Degree => store.degree(g)?,
            _ => {
                let shorts: Option<Vec<Id>> =
                    arguments.iter().map(|each| each.as_short()).collect();
                let loopy = || {
                    Error::invalid(format!(
                        "{} is for short games, but this is loopy",
                        self.row().0
                    ))
                };
                return self.of_shorts(&shorts.ok_or_else(loopy)?, store);
            }
        }))
    }

    fn of_shorts(self, arguments: &[Id], store: &mut LoopyStore) -> Result<Found> {
        let (g, h, shorts) = (arguments[0], arguments[arguments.len() - 1], &mut store.shorts);
        let game = match self {
            Self::Temperature => {
                shorts.temperature_and_mean(g).map(|both| shorts.number(both.0))?
            }
            Self::Mean => shorts.temperature_and_mean(g).map(|both| shorts.number(both.1))?,
            Self::Birthday => {
                shorts.export(g).map(|own| shorts.number(Dyadic::new(own.birthday(), 0)))?
            }
            Self::Cool => match shorts.as_number(h).cloned() {
                Some(tax) => shorts.cool(g, &tax)?,
                None => return Err(Error::invalid("a game can be cooled only by a number")),
            },
            Self::Freeze => shorts.freeze(g)?,
            Self::Heat => shorts.heat(g, h)?,
            Self::Overheat => shorts.overheat(g, arguments[1], h)?,
            Self::Reduced => shorts.reduced(g)?,
            Self::AtomicWeight => shorts.atomic_weight(g)?,
            Self::Companion => shorts.companion(g)?,
            Self::Norton => shorts.norton_product(g, h)?,
            Self::Product => shorts.conway_product(g, h)?,
            Self::Thermograph => return corners(g, shorts),
            Self::Incentives => {
                let incentives = shorts.incentives(g)?.into_iter().map(Sides::from).collect();
                return Ok(list(store.export_all(incentives)?));
            }
            Self::Uptimal => {
                let none = || Error::invalid("this game is no uptimal; is_uptimal tells which are");
                let terms = shorts.uptimal(g)?.ok_or_else(none)?.into_iter();
                return Ok(list(
                    terms.map(|term| store.export(term.into())).collect::<Result<_>>()?,
                ));
            }
            _ => unreachable!("{self:?} takes loopy games too"),
        };
        Ok(Found::Game(game.into()))
    }
}

impl Found {
    pub fn into_answer(self, store: &mut LoopyStore) -> Result<Answer> {
        match self {
            Self::Game(game) => store.export(game).map(Answer::from),
            Self::Other(answer) => Ok(answer),
        }
    }
}

fn list(games: Vec<Loopy>) -> Found {
    Found::Other(Answer::List(games.into_iter().map(Answer::from).collect()))
}

/// `Tiny` for Left, and `Miny` for Right.
fn tiny(g: Sides, side: Side, store: &mut LoopyStore) -> Result<Sides> {
    let mut tiny = store.negative(g)?;
    for _ in 0..2 {
        tiny = store.game(&Pair([vec![Id::ZERO.into()], vec![tiny]]), &[])?;
    }
    if side == Side::Left { Ok(tiny) } else { store.negative(tiny) }
}

fn corners(g: Id, store: &mut Store) -> Result<Found> {
    let row =
        |row: [Dyadic; 3]| Answer::List(row.map(|number| Answer::Value(number.into())).into());
    let rows = Thermographs::whole().of(store, g)?.corners();
    Ok(Found::Other(Answer::List(rows.into_iter().map(row).collect())))
}
