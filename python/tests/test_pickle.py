"""Everything pickles, so that processes can share the work."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import grundy
import pytest
from grundy import Game, Position


def take_one(items):
    return [items - {item} for item in items]


def own():
    return Game.from_options(take_one)


def copied(thing):
    return pickle.loads(pickle.dumps(thing))


def long_value():
    value = grundy.PartizanValue("*")
    for heat in range(2, 12):
        gain = 10 ** (40 * heat)
        value = grundy.PartizanValue.from_options([value + gain], [value - 2 * gain])
    assert "abbreviated" in str(value)
    return value


@pytest.mark.parametrize(
    "make",
    [
        lambda: Game("0.07"),
        lambda: Game("data/rules/three-heaps.rhai:k=3"),
        lambda: Game("graph:data/examples/moves.csv").position("mill"),
        own,
        lambda: Position("deletions 007 + cram 3x4 + nim 1e30"),
        lambda: Position("nim 1").moves()[0],
        lambda: own().position(frozenset("abc")) + Position("kayles 4"),
        lambda: own().table([frozenset("abc")], max_moves=2),
        lambda: Game("domineering").table("2x1..5", max_moves=1),
        lambda: Game("kayles").period(),
        lambda: Game("0.123").quotient(),
        lambda: Game("nim").compare("kayles", to=9),
        lambda: Game("nim").check(to=9, that="value < 3"),
        lambda: Position("kayles 9").genus(),
        lambda: grundy.Sum(1, (2, 3)),
        lambda: grundy.Nimber(2**99_999),
        lambda: grundy.Nimber("[w^w + 3]"),
        lambda: grundy.PartizanValue("{3||2|1*}"),
        long_value,
        lambda: grundy.Surreal("1/(w^w - w)"),
        lambda: grundy.Surreal("w + 1") ** 900,
    ],
)
def test_a_copy_is_equal(make):
    thing = make()
    assert copied(thing) == thing


def test_plots_matches_and_limits():
    plot = Game("kayles").plot("values", to=20)
    assert copied(copied(plot)).render("pdf") == plot.render("pdf")
    for start in ["cram 3x3", own().position(frozenset("abcd"))]:
        match = grundy.Match(start).play("#2").reply()
        assert copied(match).position == match.position
    with pytest.raises(grundy.LimitReached) as caught:
        Game("cram").table(["1x2", "7x9"], time_limit=0.3)
    assert (copied(caught.value).limit, len(copied(caught.value).partial)) == ("time", 1)


def test_a_changed_script_is_refused(folder):
    script = folder / "rule.rhai"
    script.write_text("fn options(n) { [] }")
    stored = pickle.dumps(Game(script))
    script.write_text("fn options(n) { if n > 0 { [0] } else { [] } }")
    with pytest.raises(ValueError, match="not the one"):
        pickle.loads(stored)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_of_processes_spreads_a_family(method):
    positions = [Game("cram").position(f"3x{n}") for n in range(1, 7)]
    positions += [own().position(frozenset(range(n))) for n in range(4)]
    games = [Game(f"0.1{digit}") for digit in (1, 2, 3)]
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(Position.value, positions)) == [each.value() for each in positions]
        moves = list(pool.map(Position.winning_moves, positions))
        assert list(pool.map(Game.period, games)) == [game.period() for game in games]
    assert {move.result.value() for some in moves for move in some} == {0}
