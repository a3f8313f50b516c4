//! The single answers of `value`, `check`, `compare` and `verify`.

use serde_json::{Value as Json, json};

use super::{
    Cell::{self, Missing, Number, Text, Truth},
    MoveRecord, Sheet,
};
use crate::{
    analysis::{
        CensusRow, Certificate, Comparison, Term, Trial, Verdict, Verification, value_name,
    },
    catalog::{Kind, Position},
    engine::Convention,
};

pub(crate) fn value_json(position: &Position, convention: Convention, verdict: &Verdict) -> Json {
    let mut record = json!({
        "game": position.game_names(),
        "position": position.text(),
        "convention": convention,
        value_name(convention): verdict.value,
        "outcome": verdict.outcome,
        "winning_moves": Vec::from_iter(verdict.winning_moves.iter().map(MoveRecord::of)),
        "moves_truncated": verdict.moves_truncated,
    });
    if position.kind() == Kind::Partizan {
        record["temperature"] = json!(verdict.temperature);
        record["mean"] = json!(verdict.mean);
    }
    if let Some(reduced) = &verdict.reduced {
        record["reduced"] = json!(reduced);
    }
    if let Some(remoteness) = verdict.remoteness {
        record["remoteness"] = json!(remoteness);
    }
    if let Some(lines) = &verdict.explanation {
        record["explanation"] = json!(lines);
    }
    if let Some(genus) = &verdict.genus {
        record["genus"] = json!(genus.to_string());
        record["class"] = json!(genus.class().to_string());
        record["misere_value"] = json!(verdict.misere_value());
    }
    record
}

pub(crate) fn trial_json(trial: &Trial, convention: Convention) -> Json {
    let found = trial.counterexample.as_ref().map(|row| {
        let Verdict { value, outcome, .. } = row.verdict();
        json!({ "position": row.position(), value_name(convention): value, "outcome": outcome })
    });
    json!({ "holds": found.is_none(), "checked": trial.checked, "counterexample": found })
}

pub(crate) fn census_trial_json(trial: &Trial<CensusRow>) -> Json {
    let found = trial.counterexample.as_ref().map(|row| {
        let pattern = row.periodicity.pattern();
        json!({
            "game": row.game,
            "status": row.periodicity.status(),
            "preperiod": pattern.map(|pattern| pattern.preperiod),
            "period": pattern.map(|pattern| pattern.period),
            "saltus": pattern.map(|pattern| pattern.saltus),
        })
    });
    json!({ "holds": found.is_none(), "checked": trial.checked, "counterexample": found })
}

pub fn of_trial(trial: &Trial, convention: Convention) -> Sheet<'_> {
    let row = trial.counterexample.as_ref();
    let value = row.and_then(|row| row.verdict().value.as_ref());
    Sheet::of_record(vec![
        ("holds", Truth(row.is_none())),
        ("checked", Number(trial.checked)),
        ("position", row.map_or(Missing, |row| Text(row.position()))),
        (value_name(convention), Cell::of_value(value)),
        ("outcome", row.map_or(Missing, |row| Text(row.verdict().outcome.letter()))),
    ])
}

pub fn of_comparison(comparison: &Comparison) -> Sheet<'static> {
    let difference = comparison.difference;
    let cell = |term| match term {
        Term::Value(value) => Number(value),
        Term::Outcome(outcome) => Text(outcome.letter()),
    };
    Sheet::of_record(vec![
        ("equal", Truth(difference.is_none())),
        ("first_difference", difference.map_or(Missing, |first| Number(first.heap))),
        ("left", difference.map_or(Missing, |first| cell(first.left))),
        ("right", difference.map_or(Missing, |first| cell(first.right))),
        ("heaps_compared", Number(comparison.heaps_compared)),
    ])
}

pub fn of_verification<'a>(
    certificate: &'a Certificate,
    shard: &'a str,
    found: &'a Verification,
) -> Sheet<'a> {
    Sheet::of_record(vec![
        ("game", Text(certificate.game())),
        ("holds", Truth(found.fault.is_none())),
        ("preperiod", Number(certificate.preperiod())),
        ("period", Number(certificate.period())),
        ("shard", Text(shard)),
        ("first_heap", found.heaps.clone().next().map_or(Missing, Number)),
        ("last_heap", found.heaps.clone().next_back().map_or(Missing, Number)),
        ("period_checked", Truth(found.has_checked_period)),
        ("fault", found.fault.as_deref().map_or(Missing, Text)),
        ("nothing_checked", Truth(found.is_idle())),
    ])
}
