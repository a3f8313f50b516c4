//! What theory says of a match. It is asked for apart from the view, so play never waits for it.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::view::SHOWN_LENGTH;
use crate::{
    analysis::limit_in,
    catalog::{AnyValue, Value},
    engine::Outcome,
    play::{Appraisal, Blunder, Match},
    support::{Limits, Result},
};

/// Filled in from the top, as far as the limits allow.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Analysis {
    parts: Vec<PartValues>,
    value: Option<AnyValue>,
    /// For the player to move.
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partizan: Option<Json>,
    /// What each move of the view leaves.
    moves: Vec<MoveVerdict>,
    /// The limit that was reached, if any.
    cut_short: Option<String>,
}

#[derive(Clone, Default, Serialize)]
struct PartValues {
    value: Option<AnyValue>,
    /// For digits, the value of the string from each digit on.
    suffixes: Vec<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveVerdict {
    value: AnyValue,
    outcome: Outcome,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_slow_win: bool,
}

impl Analysis {
    pub fn of(game: &Match, limits: &Limits) -> Result<Self> {
        let parts = vec![PartValues::default(); game.position().parts().len()];
        let mut analysis = Self { parts, ..Self::default() };
        // A limit is news for the player, not a failure.
        analysis.cut_short = limit_in(analysis.fill(game, limits))?.map(|limit| limit.to_string());
        Ok(analysis)
    }

    fn fill(&mut self, game: &Match, limits: &Limits) -> Result<()> {
        let position = game.position();
        let places = position.parts_by_effort();
        // At first each part gets only a share of the time, so that a hard one hides no easy one.
        for &place in places.iter().filter(|_| places.len() > 1) {
            limits.check()?;
            limit_in(self.value_part(game, place, &limits.share(2 * places.len())))?;
        }
        places.iter().try_for_each(|&place| self.value_part(game, place, limits))?;
        if position.is_partizan() {
            let value = position.loopy_value(limits)?;
            let short = value.as_short().map(|short| short.temperature_and_mean(limits));
            let (temperature, mean) = short.transpose()?.unzip();
            let outcome = position.partizan_outcome(game.mover().convention, limits)?;
            self.partizan =
                Some(json!({ "outcome": outcome, "temperature": temperature, "mean": mean }));
            self.value = Some(value.into());
        } else {
            self.value = Some(AnyValue::Grundy(position.value(limits)?));
        }
        self.outcome = Some(game.mover().outcome(position, limits)?);
        let verdict = |Appraisal { value, outcome, is_slow_win, .. }| MoveVerdict {
            value,
            outcome,
            is_slow_win,
        };
        self.moves = game.appraise_moves(limits)?.into_iter().map(verdict).collect();
        Ok(())
    }

    fn value_part(&mut self, game: &Match, place: usize, limits: &Limits) -> Result<()> {
        let position = game.position();
        if self.parts[place].value.is_none() {
            let value = Some(game.mover().part_value(position.part(place), limits)?);
            self.parts[place] =
                PartValues { value, suffixes: position.suffix_values(place, limits)? };
        }
        Ok(())
    }
}

/// The blunders of a match, as JSON. `unreviewed` is how many turns at the start were too hard.
pub(super) fn review(game: &Match, limits: &Limits) -> Result<String> {
    let review = game.review(limits)?;
    let lost_wins = review.blunders.iter().map(|blunder| (blunder, "win"));
    let mut blunders = Vec::new();
    for (&Blunder { turn, ref better }, lost) in
        lost_wins.chain(review.lost_draws.iter().map(|blunder| (blunder, "draw")))
    {
        let to = game.left_by(turn, better, None, SHOWN_LENGTH, &limits.afresh())?;
        blunders.push(
            json!({ "turn": turn, "lost": lost, "better": game.describe(turn, better), "to": to }),
        );
    }
    let (unreviewed, limit) = review.cut_short.unzip();
    let unreviewed = unreviewed.unwrap_or(0);
    let limit = limit.map(|limit| limit.to_string());
    Ok(json!({ "blunders": blunders, "cutShort": limit, "unreviewed": unreviewed }).to_string())
}
