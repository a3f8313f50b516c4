//! Games of patterns, with their regions and symmetries, against a plain reading of the same rules.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use grundy::{
    Convention, Game, Limits,
    analysis::{self, Family, Question},
    partizan::Side,
};
use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{
    naive::joined,
    partizan::{loopy::Graph, plain::Trees},
    rng,
};

type Rows = Vec<Vec<char>>;

/// For each player, what is replaced and what replaces it.
type Moves = [Vec<[Rows; 2]>; 2];

/// Each board in reach, with the options of each player.
type Play = BTreeMap<Rows, [BTreeSet<Rows>; 2]>;

fn rows(size: (usize, usize), mut symbol: impl FnMut(usize, usize) -> char) -> Rows {
    (0..size.0).map(|row| (0..size.1).map(|column| symbol(row, column)).collect()).collect()
}

fn text(rows: &Rows) -> String {
    joined(rows.iter().map(String::from_iter), "/")
}

fn images(pattern: &Rows, symmetry: &str) -> Vec<Rows> {
    let turned = |old: &Rows| {
        Some(rows((old[0].len(), old.len()), |row, column| old[old.len() - 1 - column][row]))
    };
    let turns = Vec::from_iter(std::iter::successors(Some(pattern.clone()), turned).take(4));
    let flipped = turns.iter().map(|each| each.iter().rev().cloned().collect()).collect();
    match symmetry {
        "symmetric" => [turns, flipped].concat(),
        "cyclic" => turns,
        _ => vec![pattern.clone()],
    }
}

/// The text of some rules, and their moves.
fn random_rules(rng: &mut impl Rng, is_partizan: bool) -> (String, Moves) {
    let symbols = &['o', '.', 'x', 'y', 'z'][..*[2, 2, 3, 3, 5].choose(rng).unwrap()];
    let symmetry = *["", "cyclic", "symmetric"].choose(rng).unwrap();
    let (mut lines, mut moves) = (vec![symmetry.to_owned()], Moves::default());
    for _ in 0..rng.random_range(1..=3) {
        let size = *[(1, 1), (1, 2), (1, 2), (2, 1), (1, 3), (2, 2), (2, 3)].choose(rng).unwrap();
        let before = rows(size, |row, column| {
            if row + column > 0 && rng.random_bool(0.25) {
                '?'
            } else {
                *symbols.choose(rng).unwrap()
            }
        });
        let after = rows(size, |row, column| match before[row][column] {
            old if old == '?' || row + column > 0 && rng.random_bool(0.3) => old,
            old => **Vec::from_iter(symbols.iter().filter(|&&new| new != old)).choose(rng).unwrap(),
        });
        let mut add = |side: Option<usize>, before: &Rows, after: &Rows| {
            let prefix = side.map_or("", |side| ["left: ", "right: "][side]);
            lines.push(format!("{prefix}{} -> {}", text(before), text(after)));
            for player in (0..2).filter(|&player| side.is_none_or(|side| side == player)) {
                moves[player].extend(
                    images(before, symmetry)
                        .into_iter()
                        .zip(images(after, symmetry))
                        .map(<[_; 2]>::from),
                );
            }
        };
        add(is_partizan.then_some(0), &before, &after);
        // Right's move is an image of Left's, so that the rules often have a symmetry to be found.
        let (turn, swaps) = (rng.random_range(0..8), rng.random_bool(0.5));
        let [before, after] = [before, after].map(|old| {
            let swapped = |symbol| match symbol {
                'o' if swaps => '.',
                '.' if swaps => 'o',
                other => other,
            };
            let image = &images(&old, "symmetric")[turn];
            rows((image.len(), image[0].len()), |row, column| swapped(image[row][column]))
        });
        if is_partizan || rng.random_bool(0.3) {
            add(is_partizan.then_some(1), &before, &after);
        }
    }
    lines.push(format!("start {}", moves[0][0][0][0][0]).replace('?', ""));
    (format!("rules:{}", lines.join(";")), moves)
}

/// Most are small. The others are mostly walls, and are kept in the ways that wide boards are.
fn random_board(rng: &mut impl Rng, moves: &Moves) -> Rows {
    let known = BTreeSet::from_iter(moves.iter().flatten().flatten().flatten().flatten().copied());
    let known = Vec::from_iter(known.into_iter().filter(|&symbol| symbol != '?'));
    let sizes = [(3, 3), (2, 4), (4, 2), (2, 5), (1, 10), (9, 1), (3, 4), (2, 12), (9, 9), (2, 40)];
    let size = *sizes[..if known.len() > 3 { 8 } else { 10 }].choose(rng).unwrap();
    let corner = (rng.random_range(0..size.0), rng.random_range(0..size.1));
    rows(size, |row, column| {
        let is_near =
            size.0 * size.1 <= 12 || row.abs_diff(corner.0) <= 1 && column.abs_diff(corner.1) <= 2;
        if is_near && rng.random_bool(0.9) { *known.choose(rng).unwrap() } else { '#' }
    })
}

fn options(board: &Rows, moves: &[[Rows; 2]]) -> BTreeSet<Rows> {
    let replace = |top: usize, left: usize, [before, after]: &[Rows; 2]| {
        let mut board = board.clone();
        for (row, column) in
            (0..before.len()).flat_map(|row| (0..before[0].len()).map(move |column| (row, column)))
        {
            let square = board.get_mut(top + row)?.get_mut(left + column)?;
            match before[row][column] {
                '?' => {}
                old if old == *square => *square = after[row][column],
                _ => return None,
            }
        }
        Some(board)
    };
    let places = (0..board.len()).flat_map(|top| (0..board[0].len()).map(move |left| (top, left)));
    places
        .flat_map(|(top, left)| moves.iter().filter_map(move |each| replace(top, left, each)))
        .collect()
}

/// `None` if it is too large for a quick test.
fn all_play(start: &Rows, moves: &Moves) -> Option<Play> {
    let (mut play, mut waiting) = (Play::new(), vec![start.clone()]);
    while let Some(board) = waiting.pop().filter(|_| play.len() < 400) {
        play.entry(board).or_insert_with_key(|board| {
            let both = moves.each_ref().map(|moves| options(board, moves));
            waiting.extend(both.iter().flatten().cloned());
            both
        });
    }
    (play.len() < 400).then_some(play)
}

fn results(moves: &[grundy::Move]) -> BTreeSet<String> {
    assert_eq!(BTreeSet::from_iter(moves.iter().map(grundy::Move::name)).len(), moves.len());
    moves.iter().map(|each| each.result().unwrap().parts().next().unwrap().1.to_owned()).collect()
}

/// The plain solver is that of a file of moves, which knows no regions and no symmetry.
#[test]
fn impartial_rules_with_and_without_cycles() {
    let (rng, limits, folder) = (&mut rng(1), &Limits::new(), tempfile::tempdir().unwrap());
    let (mut large, mut infinite) = (0, 0);
    for _ in 0..1500 {
        let (name, moves) = random_rules(rng, false);
        let start = random_board(rng, &moves);
        let Some(play) = all_play(&start, &moves).filter(|play| play.len() > 1) else { continue };
        let vertex = |board: &Rows| format!("v{}", text(board).replace('#', "w"));
        let lines = play.iter().flat_map(|(from, [to, _])| {
            to.iter()
                .map(vertex)
                .chain([String::new()])
                .map(move |to| format!("{},{to}\n", vertex(from)))
        });
        let file = folder.path().join("moves.csv");
        std::fs::write(&file, format!("from,to\n{}", String::from_iter(lines))).unwrap();
        let plain: Game = format!("graph+exact-names:{}", file.display()).parse().unwrap();
        let plain = plain.position(&vertex(&start)).unwrap();
        let position = name.parse::<Game>().unwrap().position(&text(&start)).unwrap();

        let value = position.value(limits).unwrap();
        assert_eq!(value, plain.value(limits).unwrap(), "{position}");
        assert_eq!(
            results(&position.moves(usize::MAX, limits).unwrap()),
            play[&start][0].iter().map(text).collect()
        );
        for convention in [Convention::Normal, Convention::Misere] {
            let [found, expected] =
                [&position, &plain].map(|each| each.outcome(convention, limits).unwrap());
            assert_eq!(found, expected, "{position} {convention}");
        }
        large += u32::from(play.len() > 20);
        infinite += u32::from(value.to_u64().is_none());
    }
    assert!(large > 100 && infinite > 50, "{large} {infinite}");
}

/// `None` if a cycle is in reach.
fn tree<'a>(
    trees: &mut Trees,
    known: &mut HashMap<&'a Rows, Option<usize>>,
    play: &'a Play,
    board: &'a Rows,
) -> Option<usize> {
    if let Some(&tree) = known.get(board) {
        return tree;
    }
    known.insert(board, None);
    let [left, right] = play[board].each_ref().map(|all| {
        all.iter().map(|option| tree(trees, known, play, option)).collect::<Option<_>>()
    });
    let tree = trees.add([left?, right?]);
    known.insert(board, Some(tree));
    Some(tree)
}

#[test]
fn partizan_rules() {
    let (rng, limits) = (&mut rng(2), &Limits::new());
    let mut large = 0;
    for _ in 0..2500 {
        let (name, moves) = random_rules(rng, true);
        let start = random_board(rng, &moves);
        let Some(play) = all_play(&start, &moves) else { continue };
        let position = name.parse::<Game>().unwrap().position(&text(&start)).unwrap();
        for (side, expected) in Side::BOTH.into_iter().zip(&play[&start]) {
            assert_eq!(
                results(&position.moves_of(side, usize::MAX, limits).unwrap()),
                expected.iter().map(text).collect()
            );
        }
        let trees = &mut Trees::default();
        let Some(played) = tree(trees, &mut HashMap::new(), &play, &start) else {
            if play.len() <= 24 {
                let mut boards = Vec::from_iter(play.keys());
                boards.sort_by_key(|&board| (*board != start, board));
                let place = |board| boards.iter().position(|&each| each == board).unwrap();
                let options = |&board: &_| {
                    play[board].each_ref().map(|side| side.iter().map(place).collect())
                };
                Graph(boards.iter().map(options).collect())
                    .assert_has_value(&position.loopy_value(limits).unwrap());
            }
            continue;
        };
        let form = trees.of(&position.partizan_value(limits).unwrap());
        assert_eq!(trees.compare(played, form), Some(Ordering::Equal), "{position}");
        large += u32::from(play.len() > 10);
    }
    assert!(large > 50, "{large}");
}

fn column(
    game: &str,
    pattern: &str,
    question: &Question,
    cell: fn(&analysis::Row<'_>) -> String,
) -> Vec<String> {
    let family = Family::open(game, pattern, &[], &Limits::new()).unwrap();
    analysis::table(&family, question, &Limits::new()).unwrap().iter().map(cell).collect()
}

fn values(game: &str, pattern: &str) -> String {
    column(game, pattern, &Question::new(), |row| row.verdict().value.as_ref().unwrap().to_string())
        .join(" ")
}

#[test]
fn the_files_have_their_known_values() {
    assert_eq!(values("data/rules/trominoes.rules", "2..4x2..5"), "1 2 0 3 2 0 1 2 0 1 0 1");
    // OEIS A286332.
    assert_eq!(values("data/rules/remove-a-square.rules", "2x1..7"), "0 2 2 1 4 3 3");
    assert_eq!(values("data/rules/duotaire.rules", ".xx.xx.xxx."), "2");
    assert_eq!(values("data/rules/duotaire.rules", "x.x/xxx/.xx/x.x"), "3");
    assert_eq!(values("data/rules/fission.rules", "./o/."), "1");
    assert_eq!(values("tests/formats/rules-v1-board.rules", "LR"), "-1");
    for (name, patterns) in
        [("domineering", ["1..4x1..5", "boards:3x3"]), ("clobber", ["1..3x1..4", "boards:2x3"])]
    {
        for pattern in patterns {
            assert_eq!(values(&format!("data/rules/{name}.rules"), pattern), values(name, pattern));
        }
    }
    assert_eq!(
        values("rules:start o; symmetric; oo -> xx", "1..4x1..6"),
        values("cram", "1..4x1..6")
    );
}

/// A formula with `index` in it must see every board.
#[test]
fn the_best_boards_are_found_among_fewer() {
    for (game, size, formula) in [
        ("domineering", "3x3", "temperature"),
        ("domineering", "3x3", "mean"),
        ("domineering", "3x5", "temperature"),
        ("cram", "4x4", "value"),
        ("clobber", "2x2", "mean"),
        ("amazons", "2x2", "mean"),
        ("toads-and-frogs", "1x6", "mean"),
        ("toppling-dominoes", "1x5", "temperature"),
        ("data/rules/fission.rules", "3x3", "mean"),
        ("rules:start o; oo/o? -> xx/x?; o/o -> o/x", "3x3", "value"),
    ] {
        let [quick, plain] =
            [formula.to_owned(), format!("{formula} + 0 * index")].map(|formula| {
                column(game, &format!("boards:{size}"), &Question::new().best(&formula), |row| {
                    row.position().to_owned()
                })
            });
        assert_eq!(quick, plain, "{game} {formula}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("start o; oo -> x", "is 1x1, but the one that it replaces is 1x2"),
        ("start o; oo/o -> xx/x", "rows of one length"),
        ("start q; oo -> xx", "no move has the symbol"),
        ("start o; o? -> xx", "stays as it is"),
        ("start o; oo -> oo", "changes nothing"),
        ("start o; o1 -> xx", "only letters"),
        ("start o; start o; o -> x", "one start"),
        ("start o", "no move"),
    ] {
        let error = format!("rules:{text}").parse::<Game>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let game: Game = "data/rules/trominoes.rules".parse().unwrap();
    for (text, cause) in
        [("oo/oq", "no move has the symbol"), ("oo/o", "no board"), ("12x12", "121 squares")]
    {
        assert!(game.position(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
