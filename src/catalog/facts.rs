//! What the searches of a sum have found, for a checkpoint to save and give back.

use super::{Game, Position};
use crate::{
    engine::Fact,
    support::{Limits, Result},
};

impl Position {
    pub(crate) fn is_searched(&self) -> bool {
        self.parts.iter().any(|part| part.game.analyst().findings().is_some())
    }

    /// Shows `listen` each fact, with the index of the part that it is kept for.
    pub(crate) fn tell_facts(
        &self,
        listen: &mut dyn FnMut(usize, Fact) -> Result<()>,
    ) -> Result<()> {
        self.games().iter().try_for_each(|game| self.tell_facts_of(game, listen))
    }

    fn tell_facts_of(
        &self,
        game: &Game,
        listen: &mut dyn FnMut(usize, Fact) -> Result<()>,
    ) -> Result<()> {
        let Some(findings) = game.analyst().findings() else { return Ok(()) };
        let own = self.parts.iter().enumerate().filter(|(_, part)| part.game == *game);
        let (indices, states): (Vec<_>, Vec<_>) =
            own.map(|(index, part)| (index, &part.state)).unzip();
        findings.tell(&states, &mut |index, fact| listen(indices[index], fact))
    }

    /// Takes in the facts that were told for a part. Call it for every part before a search whose
    /// facts will be wanted, even if there are none yet.
    pub(crate) fn learn_facts(
        &self,
        part: usize,
        facts: &mut dyn Iterator<Item = Fact>,
        limits: &Limits,
    ) -> Result<()> {
        let part = &self.parts[part];
        let findings = part.game.analyst().findings();
        findings.map_or(Ok(()), |findings| findings.learn(&part.state, facts, limits))
    }
}
