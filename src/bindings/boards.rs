//! The parts of a position as JSON, for a notebook to draw.

use serde_json::{Value as Json, json};

use crate::{
    catalog::{Layout, Position},
    play::{Match, Picture},
    support::{Limits, Result},
};

/// Each part has its `game` and `text`, and may have a `diagram` or a number of `tokens`.
pub fn boards(position: &Position) -> String {
    let board = |index| {
        let part = position.part(index);
        let is_heap = part.game.is_built_in() && part.game.layout() == Layout::Heap;
        let tokens = part.text().parse::<u64>().ok().filter(|_| is_heap);
        json!({
            "game": part.game.name(),
            "text": part.text(),
            "diagram": part.diagram(part),
            "tokens": tokens,
        })
    };
    Json::from_iter((0..position.parts().len()).map(board)).to_string()
}

/// The same, where each part has a `label`, and each diagram the `marks` of the moves that were made.
pub fn boards_of_match(game: &Match, limits: &Limits) -> Result<String> {
    let moves = game.moves(limits)?;
    let boards = game.scenes(&moves, limits)?.into_iter().map(|scene| {
        let (diagram, tokens) = match scene.picture {
            Picture::Drawn(drawing) => (Some(drawing), None),
            Picture::Heap(size) => (None, Some(size)),
            Picture::Digits | Picture::Text => (None, None),
        };
        json!({
            "label": scene.label.map(ToString::to_string),
            "game": scene.game.name(),
            "text": scene.text,
            "diagram": diagram,
            "tokens": tokens,
        })
    });
    Ok(Json::from_iter(boards).to_string())
}
