"""Games whose rules are Python's functions."""

import functools
import itertools
import random
import threading
from dataclasses import dataclass
from fractions import Fraction

import grundy
import pytest
from grundy import Game, Position, Sum, Sums


def kayles(pins):
    """Knock down one pin, or two neighbours."""
    return [Sum(a, left - a) for left in (pins - 1, pins - 2) for a in range(left + 1)]


def wythoff(position):
    a, b = position
    for k in range(1, max(a, b) + 1):
        options = [(a - k, b), (a, b - k), (a - k, b - k)]
        yield from (option for option in options if min(option) >= 0)


@dataclass(frozen=True)
class Hidden:
    """All of these print alike."""

    number: int

    def __repr__(self):
        return "?"


FORMS = [
    lambda n: n,
    lambda n: -n,
    lambda n: n << 200,
    lambda n: (n,),
    lambda n: (n, 0),
    lambda n: (0,) * n,
    lambda n: (n % 2, 250 + n // 2, 0, 1, 2, 3, 255),
    lambda n: (2**29 - 6 + n, n - 3),
    lambda n: "0" * (n % 3) + str(n // 3),
    lambda n: frozenset(range(n)),
    lambda n: [n, str(n - 1), f"'{n - 1}'", (n, n), f"{n - 1},{n - 1}", f"a + \n{n}"][n % 6],
    lambda n: "x" * 5000 * n,
    Hidden,
]


@pytest.mark.parametrize("seed", range(3 * len(FORMS)))
def test_random_games_agree_with_the_definition(seed):
    rng = random.Random(seed)
    form = FORMS[seed % len(FORMS)]
    moves = [[]] + [
        [rng.choices(range(n), k=rng.choice([0, 1, 1, 1, 2])) for _ in range(rng.randrange(5))]
        for n in range(1, 12)
    ]
    listed = {form(n): [Sum(*map(form, sum_)) for sum_ in sums] for n, sums in enumerate(moves)}

    @functools.cache
    def options(total):
        return {
            tuple(sorted([*total[:i], *sum_, *total[i + 1 :]]))
            for i, part in enumerate(total)
            for sum_ in moves[part]
        }

    @functools.cache
    def value(total):
        reached = set(map(value, options(total)))
        return min(set(range(len(reached) + 1)) - reached)

    @functools.cache
    def wins_misere(total):
        return not options(total) or not all(map(wins_misere, options(total)))

    game = Game.from_options(listed.__getitem__)
    assert game.values(listed).tolist() == [value((n,)) for n in range(12)]
    assert len(set(game.table(listed)["position"])) == 12
    numbers = {form(n): n for n in range(12)}
    for total in [(rng.randrange(8), rng.randrange(8, 12)) for _ in range(5)]:
        position = game.position(*map(form, total))
        assert (position.outcome(misere=True) == "N") == wins_misere(total)
        mixed = position + Position("kayles 0")
        assert (mixed.outcome(misere=True) == "N") == wins_misere(total)
        left = {
            tuple(sorted(numbers[part] for _, part in move.result.parts))
            for move in position.winning_moves()
        }
        assert left == {option for option in options(total) if value(option) == 0}


@pytest.mark.parametrize("length", range(10))
def test_a_rule_is_given_the_very_position(length):
    rng = random.Random(length)
    numbers = [2**bits + offset for bits in range(66) for offset in (-1, 0)]
    positions = {
        tuple(rng.choices(numbers[: rng.randrange(1, len(numbers))], k=length)) for _ in range(2000)
    }
    positions |= set(numbers)
    seen = []
    Game.from_options(lambda position: seen.append(position) or []).values(positions)
    assert seen == list(positions)


def test_sums_in_bulk():
    def mock_turtles(n):
        return [Sum(), *range(n), Sums(itertools.combinations(range(n), 2))]

    def in_bulk(pins):
        return Sums(option.parts for option in kayles(pins))

    odious = [n for n in range(80) if n.bit_count() % 2]
    assert Game.from_options(mock_turtles).values(to=39).tolist() == odious
    own = Game.from_options(in_bulk)
    assert own.table(to=12, genus=True) == Game("kayles").table(to=12, genus=True)
    assert own.values([5, own.position(5, 1), Sum(5, 2)]).tolist() == [4, 5, 6]
    assert list(in_bulk(4)) == kayles(4)

    remembered = Game.from_options(functools.cache(in_bulk))
    with pytest.raises(ValueError, match="used up"):
        remembered.table(to=5, max_moves=1)
    for wrong in [Sums([1]), Sums(5), Sums([(Sum(),)]), [Sum(Sums([]))]]:
        with pytest.raises(TypeError):
            Game.from_options(lambda n, wrong=wrong: wrong).position(3).value()


def test_they_get_every_verb():
    own, known = Game.from_options(kayles), Game("kayles")
    assert (own.name, own.rules) == ("kayles", "Knock down one pin, or two neighbours.")
    assert own != known
    assert own.values(to=200).tolist() == known.values(to=200).tolist()
    assert own.table(to=12, genus=True, misere=True) == known.table(to=12, genus=True, misere=True)
    assert own.stats(to=99) == known.stats(to=99)
    period = own.period(limit=400)
    assert (period.status, period.preperiod, period.period) == ("apparent", 71, 12)
    assert own.compare(known, to=100) and known.compare(own, to=14, misere=True)
    assert own.check(to=50, that="value > 0 || a == 0") and own.check(
        to=50, that=lambda value: value < 9
    )
    assert (
        own.quotient(to=9).order == known.quotient(to=9).order == own.position(9).quotient().order
    )
    assert own.position(9).genus() == known.position(9).genus()
    assert grundy.census([own, known], limit=400)["period"] == [12, 12]
    assert own.plot("wrap", to=60).render().startswith(b"<svg")
    assert "mex" in own.position(4).explain()
    assert (own.position(5) + Position("domineering 2x2")).value() == grundy.partizan("+-1 + *4")
    match = grundy.Match(own.position(7), level="tough", first="computer").reply()
    assert match.position.outcome() == "P"
    match.save("match.json")
    assert grundy.Match.load("match.json", [own]).position == match.position


def test_patterns_give_tuples():
    own = Game.from_options(wythoff)
    assert own.grid("0..9,0..9") == Game("wythoff").grid("0..9,0..9")
    assert own.position((3, 6)).winning_moves()[0].result.parts == [(own, (3, 5))]


def test_digit_strings_stay_strings():
    def shorten(digits):
        return [digits[:k] for k in range(len(digits))]

    assert Game.from_options(shorten).table(["007", "12", ""])["position"] == ["007", "'12'", "''"]
    table = Game.from_options(shorten, parse=str).table("08..10")
    assert (table["position"], table["value"]) == (["08", "09", "10"], [2, 2, 2])


def test_there_is_no_recursion_limit():
    game = Game.from_options(lambda n: [n - 1] if n else [])
    assert game.position(300_001).value() == 1
    assert game.position(300_001).outcome(misere=True) == "P"


def test_a_cycle_is_a_draw():
    game = Game.from_options({"a": ["b"], "b": ["a"], "c": ["a", "end"], "end": []}.get)
    assert game.table(["a", "c", "end"])["outcome"] == ["D", "N", "P"]
    assert game.values(["c", "end"]).tolist() == ["inf(0)", 0]


def test_a_partizan_game():
    def cuts(length):
        return [(cut, length - cut) for cut in range(1, length)]

    cutcake = Game.from_sides(
        lambda cake: [Sum((cake[0], a), (cake[0], b)) for a, b in cuts(cake[1])],
        lambda cake: [Sum((a, cake[1]), (b, cake[1])) for a, b in cuts(cake[0])],
    )
    assert cutcake.values([(2, 8), (8, 2), (4, 7)]).tolist() == [3, -3, 0]
    assert cutcake.position((2, 4)).value().temperature() == Fraction(-1)
    assert {move.player for move in cutcake.position((2, 4)).winning_moves()} == {"left"}
    seesaw = Game.from_sides(lambda _: ["up"], lambda _: ["down"])
    assert (str(seesaw.position("up").value()), seesaw.position("up").outcome()) == ("dud", "D")


class Fault(Exception):
    pass


@pytest.mark.parametrize("fault", [Fault("own"), ValueError("own"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    "ask",
    [
        lambda game: game.position(9).value(),
        lambda game: game.position(9).outcome(misere=True),
        lambda game: game.position(9).winning_moves(),
        lambda game: game.position(3).moves(),
        lambda game: game.position(9).genus(),
        lambda game: game.values([9]),
        lambda game: game.table(to=9),
        lambda game: game.period(),
        lambda game: game.quotient(),
        lambda game: game.plot("values", to=9),
        lambda game: grundy.census([game]),
        lambda game: grundy.Match(game.position(9), level="tough").reply(),
    ],
)
def test_an_exception_reaches_the_caller_and_spoils_nothing(ask, fault):
    is_broken = True

    def options(n):
        if n == 3 and is_broken:
            raise fault
        return reversed(range(n))

    game = Game.from_options(options)
    with pytest.raises(type(fault)) as caught:
        ask(game)
    assert caught.value is fault
    is_broken = False
    assert game.position(9).value() == 9


@pytest.mark.parametrize(
    "options, cause",
    [
        (lambda n: None, "gave None for 3"),
        (lambda n: n - 1, "not iterable"),
        (lambda n: [[n - 1]], "unhashable"),
        (lambda n: [Sum(Sum(1, 1), 0)], "not a Sum"),
    ],
)
def test_a_faulty_rule_is_a_type_error(options, cause):
    with pytest.raises(TypeError, match=cause):
        Game.from_options(options).position(3).value()


def test_a_rule_runs_on_the_callers_thread_and_may_ask_its_own_game():
    threads = set()

    def options(n):
        threads.add(threading.get_ident())
        return [k for k in range(n) if game.position(k).value() != 2]

    game = Game.from_options(options)
    assert game.values(to=5).tolist() == [0, 1, 2, 2, 2, 2]
    assert threads == {threading.get_ident()}


def test_what_another_process_could_misread_is_not_saved():
    with pytest.raises(ValueError, match="no checkpoints"):
        Game.from_options(kayles).position(9).value(checkpoint="run.ckpt")
    hidden = Game.from_options(lambda position: map(Hidden, range(position.number)))
    with pytest.raises(ValueError, match="pickle the match"):
        grundy.Match(hidden.position(Hidden(3))).save("match.json")


def test_endless_play_is_shown_with_its_depth():
    falling = Game.from_options(lambda n: [n - 100, n - 200])
    with pytest.raises(grundy.LimitReached, match=r"moves, far below 0.*: 0 -> ... -> -1"):
        falling.position(0).value()
    climbing = Game.from_options(lambda pair: [(pair[0] + 1, 0)])
    with pytest.raises(grundy.LimitReached, match=r"may never end: 5,0 -> ") as caught:
        climbing.position((5, 0)).value(memory_limit="30M")
    assert "memory_limit" not in str(caught.value)


def test_a_tuple_reaches_a_script_as_an_array(tmp_path):
    path = tmp_path / "lengths.rhai"
    path.write_text("fn options(p) { if p.len() > 0 { let q = p; q.pop(); [q] } else { [] } }")
    game = Game(path)
    tuples = [(), (1,), [2], (1, 2), (1, 2, 3)]
    assert game.values(tuples).tolist() == [0, 1, 1, 0, 1]
    assert [game.position(each).value() for each in tuples] == [0, 1, 1, 0, 1]
    with pytest.raises(ValueError, match="takes positions such as"):
        game.position(1).value()


def test_a_list_is_read_as_its_members_are():
    game = Game("data/rules/wythoff.rhai")
    pairs = list(itertools.product(range(9), repeat=2))
    one_by_one = [game.position(pair) for pair in pairs]
    assert game.table(pairs)["position"] == game.table(one_by_one)["position"]
    assert game.values(pairs).tolist() == Game("wythoff").values(pairs).tolist()


def test_a_start_has_the_shape_of_the_rules_or_is_asked_for():
    drawn = grundy.Match(Game("data/rules/three-heaps.rhai"), seed=1).position
    assert str(drawn).count(",") == 2
    with pytest.raises(ValueError, match="needs a position to start from"):
        grundy.Match(Game.from_options(wythoff))
