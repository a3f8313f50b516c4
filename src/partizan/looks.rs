//! Which of its notations each form is printed in.

use hashbrown::HashMap;

use super::{
    Dyadic, Pair, Side,
    names::{Name, names},
    simple::Simple,
    value::Form,
};

pub(super) enum Look<'a> {
    Simple(&'a Simple),
    Named(Name),
    /// A number plus `Tiny` for Left, or `Miny` for Right.
    Tiny(&'a Dyadic, Side, Threat),
    /// Left's options, whose negatives are Right's.
    Switch(&'a [usize]),
    Braces(&'a Pair<Vec<usize>>),
}

/// The argument of `Tiny` or `Miny`.
pub(super) enum Threat {
    Written(String),
    /// The difference between the number and the short form at this place.
    Beyond(usize),
}

/// Without `has_names`, only simple values, switches and tinies of simple values are not spelt out.
pub(super) fn looks(forms: &[Form], has_names: bool) -> Vec<Look<'_>> {
    let names = if has_names { names(forms) } else { vec![None; forms.len()] };
    let stops = if has_names { stops(forms) } else { vec![None; forms.len()] };
    let negatives = negatives(forms);
    let look = |place: usize| match (&forms[place], &names[place]) {
        (Form::Simple(simple), _) => Look::Simple(simple),
        (_, Some(name)) => Look::Named(Name::clone(name)),
        (Form::Tree(options), _) if negatives[place] == Some(place) => {
            Look::Switch(&options[Side::Left])
        }
        (Form::Tree(options), _) => {
            let as_tiny = |side| {
                let (base, end) = shape_of_tiny(forms, options, side)?;
                let threat =
                    threat(base, side, &forms[end], names[end].as_ref()).map(Threat::Written);
                let is_beyond = |stops: Pair<&Dyadic>| side.sees(stops[side].cmp(base)).is_lt();
                let beyond = stops[end].is_some_and(is_beyond).then_some(Threat::Beyond(end));
                Some(Look::Tiny(base, side, threat.or(beyond)?))
            };
            Side::BOTH.into_iter().find_map(as_tiny).unwrap_or(Look::Braces(options))
        }
    };
    (0..forms.len()).map(look).collect()
}

/// For each form, the place of its negative, if that is among the forms too. A form with a long cycle has none.
fn negatives(forms: &[Form]) -> Vec<Option<usize>> {
    const PASS: usize = usize::MAX;
    let renumbered = |options: &[usize], own: usize, turn: &dyn Fn(usize) -> Option<usize>| {
        let turned =
            options.iter().map(|&option| if option == own { Some(PASS) } else { turn(option) });
        let mut turned: Vec<usize> = turned.collect::<Option<_>>()?;
        turned.sort_unstable();
        Some(turned)
    };
    let key = |place: usize, sides: [Side; 2], turn: &dyn Fn(usize) -> Option<usize>| {
        Some(match &forms[place] {
            Form::Simple(simple) if sides == Side::BOTH => Form::Simple(simple.clone()),
            Form::Simple(simple) => Form::Simple(simple.negative()),
            Form::Tree(options) => {
                let [first, second] = sides.map(|side| renumbered(&options[side], place, turn));
                Form::Tree(Pair([first?, second?]))
            }
        })
    };
    let keyed = |place| Some((key(place, Side::BOTH, &Some)?, place));
    let places: HashMap<Form, usize> = (0..forms.len()).filter_map(keyed).collect();
    let mut negatives: Vec<Option<usize>> = Vec::new();
    for place in 0..forms.len() {
        let negative = key(place, [Side::Right, Side::Left], &|option| *negatives.get(option)?);
        negatives.push(negative.and_then(|negative| places.get(&negative).copied()));
    }
    negatives
}

/// Those of each form that is short.
fn stops(forms: &[Form]) -> Vec<Option<Pair<&Dyadic>>> {
    let mut stops: Vec<Option<Pair<&Dyadic>>> = Vec::new();
    for form in forms {
        let best = |options: &[usize], side: Side| {
            let after = options.iter().map(|&option| Some((*stops.get(option)?)?[side.other()]));
            after.collect::<Option<Vec<_>>>()?.into_iter().max_by(|a, b| side.sees(a.cmp(b)))
        };
        stops.push(match form {
            Form::Simple(simple) => Some(Pair([&simple.number; 2])),
            Form::Tree(options) => {
                Pair::try_from_fn(|side| best(&options[side], side).ok_or(())).ok()
            }
        });
    }
    stops
}

/// For Left, x + Tiny(t) is {x || x | x - t}. This gives x, and the place of x - t.
fn shape_of_tiny<'a>(
    forms: &'a [Form],
    options: &Pair<Vec<usize>>,
    side: Side,
) -> Option<(&'a Dyadic, usize)> {
    let only = |options: &[usize]| if let &[only] = options { Some(only) } else { None };
    let (Form::Simple(base), Form::Tree(threat)) =
        (&forms[only(&options[side])?], &forms[only(&options[side.other()])?])
    else {
        return None;
    };
    let end = only(&threat[side.other()])?;
    (base.is_number() && threat[side] == options[side]).then_some((&base.number, end))
}

/// That t, if it is simple or a pseudonumber, and no less than `over`.
fn threat(base: &Dyadic, side: Side, end: &Form, name: Option<&Name>) -> Option<String> {
    let size = |number: &Dyadic| (base - number).towards(side);
    let zero = Dyadic::default();
    match (end, name) {
        (Form::Simple(end), _) if size(&end.number) > zero => Some(
            Simple { number: size(&end.number), ups: -end.ups * side.sign(), star: end.star }
                .to_string(),
        ),
        (_, Some(&Name::On(owner))) if owner != side => Some(Name::On(Side::Left).to_string()),
        (_, Some(Name::Over(number, owner))) => {
            let leaning = if *owner == side { Side::Right } else { Side::Left };
            let is_threat = (size(number), leaning.sign()) > (zero, 0);
            is_threat.then(|| Name::Over(size(number), leaning).to_string())
        }
        _ => None,
    }
}
