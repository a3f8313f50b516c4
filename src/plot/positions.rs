//! The P-positions in the plane.

use std::ops::ControlFlow;

use super::{
    Axis, Chart, Mark, Series,
    chart::{Body, MAX_SERIES},
    curves::trace,
    partizan::{outcome_series, series_of},
    pen::one_line,
    track::{check_place, nothing_to_draw},
};
use crate::{
    analysis::Family,
    catalog::Wanted,
    engine::{Convention, Outcome},
    formula::Formula,
    support::{Error, Limits, Result, text::abridged},
};

/// The P-positions of a family of two variables, on axes of one scale. The first variable runs
/// across and the second upwards. Draws, if there are any, are a second series.
///
/// No Grundy value is needed, so this may reach further than a [`heatmap`](super::heatmap).
///
/// # Errors
///
/// If the family has another number of variables, a limit is reached, or the rules fail.
pub fn positions(family: &Family, convention: Convention, limits: &Limits) -> Result<Chart> {
    positions_with_lines(family, convention, &[], limits)
}

/// The same as [`positions`], under the line of each [formula](crate::manual::formulas) in the first
/// variable, such as `phi * a`. In these, `/` does not round.
///
/// # Errors
///
/// As for [`positions`]; or if a formula makes no sense, or there are more than five, or in a partizan game
/// three.
pub fn positions_with_lines(
    family: &Family,
    convention: Convention,
    lines: &[&str],
    limits: &Limits,
) -> Result<Chart> {
    let [x_label, y_label] = family.axes()[..] else {
        return Err(Error::invalid(format!(
            "a plot of positions needs two parameters, which {family} has not"
        )));
    };
    let is_partizan = family.is_partizan();
    let mut series = if is_partizan {
        outcome_series()
    } else {
        vec![Series::new("P-position"), Series::new("draw")]
    };
    let check_room = |series: usize| match MAX_SERIES - series {
        most if lines.len() > most => {
            Err(Error::invalid(format!("this plot can tell at most {most} lines apart")))
        }
        _ => Ok(()),
    };
    check_room(series.len() - usize::from(is_partizan))?;
    let variable = family.coordinate_names()[0];
    let formulas = lines.iter().map(|line| Formula::of_variable(line, variable));
    let formulas = formulas.collect::<Result<Vec<_>>>()?;
    let mut lows = [i64::MAX; 2];
    let mut highs = [i64::MIN; 2];
    let mut wanted = None;
    if let Some(lattice) = family.lattice().filter(|_| !is_partizan) {
        for (axis, range) in lattice.extent(limits)?.into_iter().enumerate() {
            (lows[axis], highs[axis]) = (range.start, range.end - 1);
            check_place(highs[axis].unsigned_abs())?;
        }
        wanted = Some(Wanted::Outcome(Outcome::P, convention));
    }
    family.visit_wanted(wanted, limits, &mut |member| {
        for (axis, &coordinate) in member.coordinates.iter().enumerate() {
            check_place(coordinate.unsigned_abs())?;
            lows[axis] = lows[axis].min(coordinate);
            highs[axis] = highs[axis].max(coordinate);
        }
        let point = (member.coordinates[0] as f64, member.coordinates[1] as f64);
        let outcome = family.kind().outcome(member, convention, limits)?;
        match outcome {
            _ if is_partizan => series[series_of(outcome)].points.push(point),
            Outcome::N => {}
            _ => series[usize::from(outcome == Outcome::D)].points.push(point),
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if lows[0] > highs[0] {
        return Err(nothing_to_draw());
    }
    if !is_partizan && series[0].points.is_empty() {
        limits.note(format_args!("{family} has no P-position in {}", convention.title()));
    }

    let axis =
        |label, index: usize| Axis::slots(label, lows[index] as f64, highs[index] as f64, 1.0);
    series.pop_if(|draws| draws.points.is_empty());
    check_room(series.len())?;
    let subject = if is_partizan { "outcomes" } else { "P-positions" };
    let title = format!("{}: {subject} in {}", family.caption(), convention.title());
    let body = Body::Series(Mark::Places, series);
    let mut chart = Chart::new(title, family.to_string(), axis(x_label, 0), axis(y_label, 1), body);
    for (line, formula) in lines.iter().zip(&formulas) {
        let label = abridged(&one_line(line.trim()), 80);
        let curve = trace(&label, formula, lows[0]..=highs[0], limits)?;
        let heights = || curve.points.iter().map(|&(_, y)| y);
        if !heights().any(|y| y >= chart.y.start) || !heights().any(|y| y <= chart.y.end) {
            limits.note(format_args!("the line {label} lies outside the picture"));
        }
        chart.curves.push(curve);
    }
    Ok(chart.on_equal_axes())
}
