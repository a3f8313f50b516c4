//! What the names in a formula mean, for one family of positions and one question.

use super::{Choice, Extended, INDEX, Reading, Vocabulary};
use crate::{
    analysis::{Family, Question, Verdict, question::ONLY_IMPARTIAL_REMOTENESS},
    catalog::{AnyValue, Batch, Frame, Game, Kind, Member, Position},
    engine::{Convention, Remoteness},
    formula::{Datum, Formula, Inputs, Integer, Operation, Type},
    partizan::Loopy,
    support::{
        Error, Limits, Result,
        text::{abridged, joined, listed, quoted},
    },
};

pub(in crate::analysis) struct PositionFormulas {
    pub family: Family,
    pub question: Question,
    vocabulary: Vocabulary,
    /// In the order of the vocabulary.
    inputs: Vec<Input>,
    frames: Vec<Frame>,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Index,
    Variable(usize),
    Position,
    Outcome,
    Value,
    MisereValue,
    Temperature,
    Mean,
    Remoteness,
    /// The number of vertices, or with 1 that of edges.
    GraphSize(usize),
}

/// One position. What its verdict lacks is found when it is asked for.
struct Facts<'a> {
    formulas: &'a PositionFormulas,
    member: &'a Member<'a>,
    verdict: Option<&'a Verdict>,
    index: u64,
    limits: &'a Limits,
}

impl PositionFormulas {
    pub fn new(family: &Family, question: &Question, limits: &Limits) -> Result<Self> {
        question.check_suits(family.kind())?;
        let mut names = vec![("index", Type::Integer, Input::Index)];
        for (place, name) in family.coordinate_names().into_iter().enumerate() {
            // A variable that is called `index` hides the row's number.
            if name == "index" {
                names[0].0 = "row_index";
            }
            names.push((name, Type::Integer, Input::Variable(place)));
        }
        names.extend([
            ("position", Type::Position, Input::Position),
            ("outcome", Type::Outcome, Input::Outcome),
        ]);
        // These give way to a variable or a column of the same name.
        let (is_on_graphs, is_impartial) =
            (family.game().is_on_graphs(), family.kind() == Kind::Impartial);
        for (applies, name, kind, input) in [
            (is_on_graphs, "vertices", Type::Integer, Input::GraphSize(0)),
            (is_on_graphs, "edges", Type::Integer, Input::GraphSize(1)),
            (is_impartial, "remoteness", Type::Grundy, Input::Remoteness),
        ] {
            let is_taken = names.iter().any(|own| own.0 == name)
                || question.columns.iter().any(|own| own.0 == name);
            if applies && !is_taken {
                names.push((name, kind, input));
            }
        }
        let of_games =
            "this is a column of a census, which is of a family of games with no positions";
        let mut withheld =
            Vec::from(["period", "preperiod", "saltus", "status"].map(|name| (name, of_games)));
        withheld.extend((!is_impartial).then_some(("remoteness", ONLY_IMPARTIAL_REMOTENESS)));
        let measures = measures(family.kind());
        for &(name, kind, input) in measures {
            match reason_to_withhold(name, question) {
                Some(reason) => withheld.push((name, reason)),
                None => names.push((name, kind, input)),
            }
        }
        let mut vocabulary = Vocabulary {
            names: names.iter().map(|&(name, kind, _)| (name.to_owned(), kind)).collect(),
            withheld,
            value_type: measures[0].1,
            columns: Vec::new(),
        };
        with_reading(family, question, limits, |reading| {
            vocabulary.add_columns(&question.columns, reading)
        })?;
        Ok(Self {
            family: family.clone(),
            question: question.clone(),
            vocabulary,
            inputs: names.iter().map(|&(.., input)| input).collect(),
            frames: family.frames(),
        })
    }

    pub fn read(&self, text: &str, limits: &Limits) -> Result<Formula> {
        with_reading(&self.family, &self.question, limits, |reading| {
            self.vocabulary.read(text, reading)
        })
    }

    pub fn read_filter(&self, text: &str, limits: &Limits) -> Result<Formula> {
        with_reading(&self.family, &self.question, limits, |reading| {
            self.vocabulary.read_filter(text, reading)
        })
    }

    pub fn uses_misere_value(&self, formula: &Formula) -> bool {
        let place = self.inputs.iter().position(|&input| input == Input::MisereValue);
        place.is_some_and(|place| self.vocabulary.used_by(formula)[place])
    }

    /// A smaller family with all the rows on which a formula is largest, if there is a quick way to one.
    pub fn contenders(&self, best: &Formula, limits: &Limits) -> Result<Option<Family>> {
        let used = Vec::from_iter(
            self.inputs
                .iter()
                .zip(self.vocabulary.used_by(best))
                .filter_map(|(&input, is_used)| is_used.then_some(input)),
        );
        let counts_rows =
            self.vocabulary.columns.iter().chain([best]).any(|formula| formula.uses(INDEX));
        if counts_rows || used.contains(&Input::Position) {
            return Ok(None);
        }
        let ignores_sides = used == [Input::Temperature] && self.question.selection.is_none();
        self.family.sifted_boards(ignores_sides, limits, &|batch: Batch<'_>, limits| {
            // The rows with no score stay, so that the note can count them.
            let (mut choice, mut kept) = (Choice::new(None)?, Vec::new());
            batch(&mut |number, member| {
                if self.question.selects(self.family.kind(), member, limits)? {
                    match self.at(member, None, 0, limits, |row| row.evaluate(best))? {
                        Datum::Missing(_) => kept.push(number),
                        score => choice.rank(score, member.text, || Ok(number), limits)?,
                    }
                }
                Ok(())
            })?;
            kept.extend(choice.into_best(limits));
            Ok(kept)
        })
    }

    /// Asks about one position, which has `index` rows before it. An error names the position.
    #[inline]
    pub fn at<T>(
        &self,
        member: &Member<'_>,
        verdict: Option<&Verdict>,
        index: u64,
        limits: &Limits,
        ask: impl FnOnce(&Extended<'_>) -> Result<T>,
    ) -> Result<T> {
        let facts = Facts { formulas: self, member, verdict, index, limits };
        ask(&self.vocabulary.extend(&facts, limits))
            .map_err(|error| error.at(format_args!("at the position {}", quoted(member.text))))
    }
}

fn with_reading<T>(
    family: &Family,
    question: &Question,
    limits: &Limits,
    read: impl FnOnce(Reading<'_>) -> Result<T>,
) -> Result<T> {
    let functions = |operation, arguments| {
        if operation == Operation::Exists {
            return Ok(Type::Truth);
        }
        family.check_frame(arguments)?;
        match (operation, question.convention) {
            (Operation::OutcomeOf, _) => Ok(Type::Outcome),
            (_, Convention::Misere) => Err(Error::invalid(
                "in misère play a position has two values: use outcome_of, or value_of in normal play",
            )),
            _ => match reason_to_withhold("value", question) {
                Some(reason) => Err(Error::invalid(reason)),
                None => Ok(measures(family.kind())[0].1),
            },
        }
    };
    read(Reading {
        quoted: &|text, kind| read_quoted(text, kind, family, limits),
        functions: &functions,
    })
}

impl Facts<'_> {
    fn value(&self) -> Result<AnyValue> {
        match self.verdict.and_then(|verdict| verdict.value.as_ref()) {
            Some(value) => Ok(value.clone()),
            None => self.formulas.family.kind().value(self.member, self.limits),
        }
    }

    fn temperature_and_mean(&self) -> Result<[Datum; 2]> {
        if let Some(Verdict { temperature: Some(temperature), mean: Some(mean), .. }) = self.verdict
        {
            return Ok([temperature, mean].map(Datum::number));
        }
        let AnyValue::Partizan(game) = self.value()? else {
            return Ok([(); 2]
                .map(|()| Datum::Missing("a loopy game has no temperature and no mean".into())));
        };
        let (temperature, mean) = game.temperature_and_mean(self.limits)?;
        Ok([&temperature, &mean].map(Datum::number))
    }

    fn outcome_of(&self, member: &Member<'_>) -> Result<Datum> {
        let PositionFormulas { family, question, .. } = self.formulas;
        Ok(Datum::Outcome(
            family.kind().outcome(member, question.convention, self.limits)?.letter(),
        ))
    }
}

impl Inputs for Facts<'_> {
    fn get(&self, place: usize) -> Result<Datum> {
        let Self { formulas, member, verdict, index, limits } = *self;
        Ok(match formulas.inputs[place] {
            Input::Index => Datum::integer(index),
            Input::Variable(_) if formulas.family.is_of_heaps() => {
                Datum::integer(member.coordinates[0].cast_unsigned())
            }
            Input::Variable(variable) => Datum::integer(member.coordinates[variable]),
            Input::Position => Datum::Text(member.text.into()),
            Input::Outcome => match verdict {
                Some(verdict) => Datum::Outcome(verdict.outcome.letter()),
                None => self.outcome_of(member)?,
            },
            Input::Value => match member.known_value() {
                Some(value) => Datum::integer(value),
                None => datum_of(&self.value()?),
            },
            Input::MisereValue => {
                let value = match verdict.and_then(Verdict::misere_value) {
                    Some(value) => value,
                    None => member.position(limits)?.genus(limits)?.exponents()[0].clone().into(),
                };
                datum_of(&value.into())
            }
            Input::Temperature => self.temperature_and_mean()?[0].clone(),
            Input::Mean => self.temperature_and_mean()?[1].clone(),
            Input::Remoteness => {
                match member.position(limits)?.remoteness(formulas.question.convention, limits)? {
                    Remoteness::Moves(moves) => Datum::integer(u64::from(moves)),
                    Remoteness::Endless => Datum::Infinite("inf".into()),
                }
            }
            Input::GraphSize(place) => match member.position(limits)?.graph_size() {
                Some(size) => Datum::integer(size[place].clone()),
                None => Datum::Missing("a part of the sum is no graph".into()),
            },
        })
    }

    fn look_up(&self, operation: Operation, numbers: &[Integer]) -> Result<Datum> {
        let mut frames = self.formulas.frames.iter();
        let frame =
            frames.find(|frame| frame.len() == numbers.len()).expect("typing counts the numbers");
        let numerals = Vec::from_iter(numbers.iter().map(Integer::to_string));
        let position = match frame.read(&numerals, self.member, self.limits)? {
            Ok(position) => position,
            Err(cause) => {
                let numbers = abridged(&joined(numerals, ", "), 60);
                return Ok(Datum::Missing(
                    format!("the game has no position ({numbers}): {cause}").into(),
                ));
            }
        };
        let other = Member::of(&position, "", &[]);
        if operation == Operation::OutcomeOf {
            return self.outcome_of(&other);
        }
        Ok(datum_of(&self.formulas.family.kind().value(&other, self.limits)?))
    }
}

/// What takes more work to find than the outcome. The first is `value`.
fn measures(kind: Kind) -> &'static [(&'static str, Type, Input)] {
    match kind {
        Kind::Impartial => &[
            ("value", Type::Grundy, Input::Value),
            ("normal_value", Type::Grundy, Input::Value),
            ("misere_value", Type::Grundy, Input::MisereValue),
        ],
        Kind::Partizan => &[
            ("value", Type::Game, Input::Value),
            ("normal_value", Type::Game, Input::Value),
            ("temperature", Type::Real, Input::Temperature),
            ("mean", Type::Real, Input::Mean),
        ],
    }
}

fn reason_to_withhold(name: &str, question: &Question) -> Option<&'static str> {
    match name {
        "misere_value" => None,
        _ if question.is_outcome_only => {
            Some("only the outcome was asked for, so the value is not known")
        }
        "value" if question.convention == Convention::Misere => {
            Some("in misère play a position has two values: write normal_value or misere_value")
        }
        _ => None,
    }
}

/// Whatever has several spellings is read, so that no comparison turns on the spelling.
fn read_quoted(text: &str, kind: Type, family: &Family, limits: &Limits) -> Result<Datum> {
    match kind {
        Type::Outcome => read_outcome(text, family),
        Type::Status => Err(Error::invalid("only a census has a status")),
        Type::Position => Ok(Datum::Text(read_position(text, family, limits)?.text().into())),
        Type::Grundy if text == "inf" => Ok(Datum::Infinite(text.into())),
        _ => family.kind().read_value(text, limits).map(|value| datum_of(&value)),
    }
}

/// As in a table, a sum of different games names each of them.
fn read_position(text: &str, family: &Family, limits: &Limits) -> Result<Position> {
    let own = std::slice::from_ref(family.game());
    let open = &mut |name: &str| Game::among(own, name, limits);
    match Position::read_in_game(family.game(), text, open, limits) {
        Err(Error::Invalid(_)) if text.contains(" + ") => Position::read_with(text, open, limits),
        read => read,
    }
}

fn read_outcome(text: &str, family: &Family) -> Result<Datum> {
    let letters = Vec::from_iter(family.outcomes().iter().map(|outcome| outcome.letter()));
    let advice = match letters.iter().find(|letter| letter.eq_ignore_ascii_case(text.trim())) {
        Some(&letter) if letter == text => return Ok(Datum::Outcome(letter)),
        Some(letter) => format!("you may mean \"{letter}\""),
        None => format!("its outcomes are {}", listed(letters, "and")),
    };
    Err(Error::invalid(format!("{} is no outcome of this game; {advice}", quoted(text))))
}

fn datum_of(value: &AnyValue) -> Datum {
    match (value, value.to_u64()) {
        (_, Some(small)) => Datum::integer(small),
        (AnyValue::Partizan(game), _) => Loopy::from(game.clone()).into(),
        (AnyValue::Loopy(game), _) => game.clone().into(),
        (AnyValue::Grundy(value), _) => match value.to_biguint() {
            Some(finite) => Datum::integer(finite),
            None => Datum::Infinite(value.to_string().into()),
        },
    }
}
