//! The plots of a partizan family. A canonical form has no place on an axis, but its mean and its
//! temperature have.

use std::collections::BTreeMap;

use super::{
    Axis, Chart, Mark, Scale, Series,
    chart::{Body, extent},
    track::{BY_TURN, drawable, note_unplaced, nothing_to_draw},
};
use crate::{
    analysis::{Family, Question, Share, Verdict, stream_rows, stream_table},
    engine::Convention,
    partizan::{Dyadic, Outcome},
    support::{Error, Limits, Result, text::grouped},
};

/// More would be too heavy as shapes.
const MOST_POSITIONS: usize = 10_000;
const MOST_BARS: f64 = 400.0;

/// An axis, and each member's place on it with its verdict. The place is its one variable, or else its
/// turn in the family.
fn verdicts(
    family: &Family,
    question: &Question,
    limits: &Limits,
) -> Result<(Axis, Vec<(f64, Verdict)>)> {
    let variable = if let [name] = family.coordinate_names()[..] { Some(name) } else { None };
    let mut verdicts = Vec::new();
    stream_rows(family, usize::from(variable.is_some()), question, limits, |row| {
        if verdicts.len() == MOST_POSITIONS {
            let most = grouped(MOST_POSITIONS);
            return Err(Error::invalid(format!(
                "this plot shows at most {most} partizan positions"
            )));
        }
        let place = variable.map_or(verdicts.len() as i64 + 1, |_| row.coordinates()[0]);
        let mut verdict = row.verdict().clone();
        verdict.value = None;
        verdicts.push((drawable(&place.into())?, verdict));
        Ok(())
    })?;
    let (first, last) = verdicts.first().zip(verdicts.last()).ok_or_else(nothing_to_draw)?;
    Ok((Axis::slots(variable.unwrap_or(BY_TURN), first.0, last.0, 1.0).padded(), verdicts))
}

pub(super) fn values(family: &Family, limits: &Limits) -> Result<Chart> {
    let (x, verdicts) = verdicts(family, &Question::new(), limits)?;
    let mut series = vec![Series::new("mean"), Series::new("temperature")];
    for (place, Verdict { mean, temperature, .. }) in &verdicts {
        for (series, number) in series.iter_mut().zip(mean.iter().chain(temperature)) {
            series.points.push((*place, drawable(number)?));
        }
    }
    if series[0].points.is_empty() {
        return Err(nothing_to_draw());
    }
    note_unplaced((verdicts.len() - series[0].points.len()) as u64, limits);
    let (low, high) = extent(&series);
    let y = Axis::real("mean and temperature", low - 0.5, high + 0.5).padded();
    let title = format!("{}: means and temperatures", family.caption());
    Ok(Chart::new(title, family.to_string(), x, y, Body::Series(Mark::Dots, series)))
}

pub(super) fn distribution(family: &Family, scale: Scale, limits: &Limits) -> Result<Chart> {
    let mut counts = BTreeMap::<Dyadic, u64>::new();
    let mut unplaced = 0;
    stream_table(family, &Question::new(), limits, |row| {
        match &row.verdict().temperature {
            Some(temperature) => *counts.entry(temperature.clone()).or_default() += 1,
            None => unplaced += 1,
        }
        Ok(())
    })?;
    note_unplaced(unplaced, limits);
    let hottest = drawable(counts.keys().last().ok_or_else(nothing_to_draw)?)?;
    let places = counts.keys().map(Dyadic::exponent).max().unwrap_or(0);
    let width = (-(places as f64)).max(((hottest + 2.0) / MOST_BARS).log2().ceil()).exp2();
    let mut bars = BTreeMap::<i64, u64>::new();
    for (temperature, count) in counts {
        *bars.entry((temperature.to_f64() / width).round() as i64).or_default() += count;
    }
    let points = bars.iter().map(|(&bar, &count)| (bar as f64 * width, scale.of_count(count)));
    let series = Series { label: "positions".to_owned(), points: points.collect() };
    Ok(Chart::of_series(
        format!("{}: distribution of temperatures", family.caption()),
        format!("{family}, in bars of width {width}"),
        Axis::real("temperature", -1.0 - width, hottest + width),
        "positions",
        scale,
        Mark::Bars(width),
        vec![series],
    ))
}

pub(super) fn outcomes(
    family: &Family,
    convention: Convention,
    scale: Scale,
    limits: &Limits,
) -> Result<Chart> {
    let question = Question::new().convention(convention).outcome_only();
    let (x, verdicts) = verdicts(family, &question, limits)?;
    let mut series = outcome_series();
    series.pop_if(|_| {
        verdicts.iter().all(|(_, verdict)| Outcome::PARTIZAN.contains(&verdict.outcome))
    });
    for (index, series) in series.iter_mut().enumerate() {
        let mut count = 0;
        for (total, (place, verdict)) in (1..).zip(&verdicts) {
            count += u64::from(series_of(verdict.outcome) == index);
            series.points.push((*place, scale.of_share(Share::of_counts(count, total))));
        }
    }
    let title = format!("{}: outcomes in {}", family.caption(), convention.title());
    let y_label = scale.share_label("the positions so far");
    Ok(Chart::of_series(title, family.to_string(), x, &y_label, scale, Mark::Lines, series))
}

/// One for each outcome of a short game, and last one for all those with a draw.
pub(super) fn outcome_series() -> Vec<Series> {
    [
        "L: Left wins",
        "R: Right wins",
        "N: the first wins",
        "P: the second wins",
        "a draw for some starter",
    ]
    .map(Series::new)
    .into()
}

pub(super) fn series_of(outcome: Outcome) -> usize {
    Outcome::PARTIZAN.iter().take_while(|&&each| each != outcome).count()
}
