//! All that the page needs to draw a match. `assets/types.js` describes the same shapes.

use serde::Serialize;

use crate::{
    catalog::{Action, Game, Gap, Layout, Move, heading},
    engine::Convention,
    partizan::Side,
    play::{Drawing, Label, Level, Match, Picture, Player, Scene, moves_in},
    support::{Limits, Result, text::joined},
};

/// A position beside a move is cut to this length, since there may be thousands.
pub(super) const SHOWN_LENGTH: usize = 48;
/// JavaScript counts exactly only below this.
const MAX_TOKENS: u64 = 1 << 53;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View<'a> {
    saved: String,
    title: String,
    rules: Vec<String>,
    convention: Convention,
    goal: &'static str,
    level: Level,
    first: Player,
    /// The human's, in a partizan game.
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    seed: String,
    start: String,
    /// The start as the dialog for a new match has it: its first game, and the rest.
    start_game: String,
    start_position: String,
    position: String,
    parts: Vec<PartView>,
    scenes: Vec<SceneView<'a>>,
    to_move: Player,
    winner: Option<Player>,
    /// Empty unless the human is to move.
    moves: Vec<Candidate>,
    turns: Vec<TurnView>,
    /// False if the computer has just had to guess.
    is_sure: bool,
}

#[derive(Serialize)]
struct PartView {
    board: Layout,
    game: String,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SceneView<'a> {
    label: Option<String>,
    game: String,
    /// Its place among the `parts`, unless it has gone.
    part: Option<usize>,
    text: &'a str,
    board: &'static str,
    diagram: Option<Box<Drawing<'a>>>,
    has_changed: bool,
    shows_last_move: bool,
}

#[derive(Serialize)]
struct MoveView {
    part: usize,
    text: String,
    action: Action,
    to: String,
}

#[derive(Serialize)]
struct Candidate {
    #[serde(flatten)]
    view: MoveView,
    /// Without the part.
    name: String,
    ways: Vec<Way>,
}

/// One way to make a move on its board.
#[derive(Clone, Serialize)]
struct Way {
    /// The digits, tokens or elements to click, from 0.
    picks: Vec<u64>,
    /// In a row of tokens, how many stay to the left of those taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<u64>,
}

#[derive(Serialize)]
struct TurnView {
    by: Player,
    #[serde(flatten)]
    played: MoveView,
    gap: Option<u64>,
    /// The part as it was before the move.
    was: PartView,
    /// How many parts took its place.
    pieces: usize,
}

impl<'a> View<'a> {
    pub fn of(game: &'a Match, is_sure: bool, limits: &Limits) -> Result<Self> {
        let setup = game.setup();
        let position = game.position();
        let moves = game.moves(limits)?;
        let scenes = game.scenes(&moves, limits)?;
        let turns = game.turns().iter().enumerate().map(|(index, turn)| {
            let before = game.position_before(index);
            let was = before.part(turn.played.part());
            TurnView {
                by: turn.by,
                played: MoveView::of(game, index, &turn.played),
                gap: turn.gap,
                was: PartView::of((&was.game, was.text())),
                pieces: turn.after().parts().len() + 1 - before.parts().len(),
            }
        });
        let games = setup.start.games();
        let (start_game, start_position) = setup.start.game_and_rest();
        Ok(Self {
            saved: game.to_json(),
            title: joined(games.iter().map(|game| heading(game.name())), " + "),
            rules: games.iter().map(Game::rules_for_players).collect(),
            convention: setup.convention,
            goal: setup.goal(),
            level: setup.level,
            first: setup.first,
            side: setup.mover(Player::Human).side,
            seed: setup.seed.to_string(),
            start: setup.start.to_string(),
            start_game,
            start_position,
            position: position.to_string(),
            parts: position.parts().map(PartView::of).collect(),
            to_move: game.to_move(),
            winner: game.winner(limits)?,
            moves: match game.to_move() {
                Player::Human => candidates(game, &scenes, &moves, limits)?,
                Player::Computer => Vec::new(),
            },
            scenes: scenes.into_iter().map(SceneView::of).collect(),
            turns: turns.collect(),
            is_sure,
        })
    }
}

fn candidates(
    game: &Match,
    scenes: &[Scene<'_>],
    moves: &[Move],
    limits: &Limits,
) -> Result<Vec<Candidate>> {
    let mut ways_by_part = vec![Vec::new().into_iter(); game.position().parts().len()];
    for scene in scenes {
        if let Some(place) = scene.place {
            ways_by_part[place] =
                ways(scene, moves_in(scene.place, moves), game.side_to_move(), limits)?.into_iter();
        }
    }
    let candidate = |each: &Move| Candidate {
        view: MoveView::of(game, game.turns().len(), each),
        name: each.name().to_owned(),
        ways: ways_by_part[each.part()].next().unwrap_or_default(),
    };
    Ok(moves.iter().map(candidate).collect())
}

/// For each move of a part, the ways to make it.
fn ways(
    scene: &Scene<'_>,
    moves: &[Move],
    side: Option<Side>,
    limits: &Limits,
) -> Result<Vec<Vec<Way>>> {
    let by_picking = |picks: Vec<usize>| {
        let picks: Vec<u64> = picks.into_iter().map(|pick| pick as u64).collect();
        Vec::from_iter((!picks.is_empty()).then_some(Way { picks, gap: None }))
    };
    let on_digit = |each: &Move| match *each.action() {
        Action::Lower { index, .. } | Action::Erase { index } => by_picking(vec![index]),
        _ => Vec::new(),
    };
    let in_row = |gaps: Vec<Gap>| {
        gaps.into_iter().map(|gap| Way { picks: vec![gap.token], gap: Some(gap.start) }).collect()
    };
    Ok(match &scene.picture {
        Picture::Digits => moves.iter().map(on_digit).collect(),
        &Picture::Heap(size) if size < MAX_TOKENS => {
            scene.game.gaps(moves).into_iter().map(in_row).collect()
        }
        Picture::Drawn(drawing) => {
            drawing.picks(side, limits)?.into_iter().map(by_picking).collect()
        }
        _ => Vec::new(),
    })
}

impl PartView {
    fn of((game, text): (&Game, &str)) -> Self {
        let board = match game.layout() {
            Layout::Heap if !text.parse().is_ok_and(|size: u64| size < MAX_TOKENS) => Layout::List,
            board => board,
        };
        Self { board, game: heading(game.name()), text: text.to_owned() }
    }
}

impl<'a> SceneView<'a> {
    fn of(scene: Scene<'a>) -> Self {
        let Scene { text, has_changed, shows_last_move, .. } = scene;
        let (board, diagram) = match scene.picture {
            Picture::Digits => ("digits", None),
            Picture::Heap(size) if size < MAX_TOKENS => ("heap", None),
            Picture::Drawn(drawing) => ("diagram", Some(drawing)),
            _ => ("list", None),
        };
        let label = scene.label.map(Label::to_string);
        let game = heading(scene.game.name());
        Self { label, game, part: scene.place, text, board, diagram, has_changed, shows_last_move }
    }
}

impl MoveView {
    fn of(game: &Match, turn: usize, played: &Move) -> Self {
        Self {
            part: played.part(),
            text: game.describe(turn, played),
            action: played.action().clone(),
            to: game.position_before(turn).change_by(played, SHOWN_LENGTH),
        }
    }
}
