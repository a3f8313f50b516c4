"""Each verb gives what the command gives."""

import csv
import io
import json
import shlex
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import grundy
import numpy as np
import pytest
from grundy import Game, Position


def test_the_fixed_names():
    assert Position("deletions 314159 + kayles 20").value() == 12 ^ 1
    assert Position("nim 3 4 5").outcome(misere=True) == "N"
    assert Position("nim 3 4 5").winning_moves()[0].result == Position("nim 1 4 5")
    values = Game("officers").values(to=10**5)
    assert (values.dtype, len(values)) == (np.int64, 10**5 + 1)
    assert np.flatnonzero(values == 0)[-1] == 408
    assert list(Game("chomp").table("3x1..30").to_pandas()) == ["position", "value", "outcome", "a"]
    assert Game("0.56").period().period == 144

    def options(n):
        return [grundy.Sum(a, n - 1 - a) for a in range(n)]

    assert Game.from_options(options).position(30).value() == 0


TABLES = {
    "table kayles --from 3 --to 40": lambda: Game("kayles").table(start=3, to=40),
    "table chomp 3x1..8 --max-moves 2": lambda: Game("chomp").table("3x1..8", max_moves=2),
    "table 0.07 0..20 --genus --misere": lambda: Game("0.07").table(
        "0..20", genus=True, misere=True
    ),
    "table cram {n}x{n+1} --for n=1..3 --outcome-only": lambda: Game("cram").table(
        "{n}x{n+1}", variables={"n": range(1, 4)}, outcome_only=True
    ),
    "table deletions --length 1..2 --only 3": lambda: Game("deletions").table(
        length=[1, 2], only=3
    ),
    "table graph:data/examples/moves.csv": lambda: Game("graph:data/examples/moves.csv").table(),
    "table domineering 2..3x1..4 --max-moves 1": lambda: Game("domineering").table(
        "2..3x1..4", max_moves=1
    ),
    "value deletions --input data/examples/positions.csv": lambda: Game("deletions").table(
        input="data/examples/positions.csv"
    ),
    "table wythoff --to 5 --grid": lambda: Game("wythoff").grid(to=5),
    "table domineering 1..2x1..4 --grid": lambda: Game("domineering").grid("1..2x1..4"),
    "table deletions --prefix --to 4": lambda: Game("deletions").prefix_table(to=4),
    "table deletions --prefix --to 4 --grid": lambda: Game("dd").prefix_table(to=4, grid=True),
    "period deletions --format csv": lambda: Game("deletions").prefix_periods(),
    "stats officers --to 1e4": lambda: Game("officers").stats(to=1e4),
    "stats kayles --to 50 --outcomes --misere": lambda: Game("kayles").stats(
        to=50, outcomes=True, misere=True
    ),
    "stats deletions --length 30": lambda: Game("deletions").stats(length=30),
    "stats deletions --length 1..5 --outcomes": lambda: Game("deletions").stats(
        length=range(1, 6), outcomes=True
    ),
    "stats wythoff 0..9,0..9": lambda: Game("wythoff").stats("0..9,0..9"),
    "stats domineering 1..2x1..5": lambda: Game("domineering").stats("1..2x1..5"),
    "stats snort path:1..5 --outcomes": lambda: Game("snort").stats("path:1..5", outcomes=True),
    "census 0.1x --limit 500 --distinct": lambda: grundy.census("0.1x", limit=500, distinct=True),
    "census 0.7x --limit 20 --misere --steps 1e5 --shard 2/3": lambda: grundy.census(
        "0.7x", limit=20, misere=True, steps=1e5, shard=(2, 3)
    ),
    "games --format csv": grundy.games,
}


@pytest.mark.parametrize("line", TABLES)
def test_a_table_has_the_cells_of_the_csv(line, command):
    expected = command(*shlex.split(line))
    table = TABLES[line]()
    assert table.to_csv() == expected
    head, *rows = csv.reader(io.StringIO(expected))
    frame = table.to_pandas()
    assert (list(frame), len(frame)) == (head, len(rows))


RECORDS = {
    "period kayles": lambda: Game("kayles").period(),
    "period kayles --misere": lambda: Game("kayles").period(misere=True),
    "period cram 1x1..120": lambda: Game("cram").period("1x1..120"),
    "compare 0.137 0.07 --shift 1 --to 500": lambda: Game("0.137").compare("0.07", shift=1, to=500),
    "compare kayles nim --to 9": lambda: Game("kayles").compare(Game("nim"), to=9),
    "compare kayles nim --to 9 --misere": lambda: Game("kayles").compare("nim", to=9, misere=True),
    "compare kayles file:data/examples/kayles-bfile.txt": lambda: Game("kayles").compare(
        Path("data/examples/kayles-bfile.txt")
    ),
    "check nim '0..5 0..5' --that 'value == a + b'": lambda: Game("nim").check(
        "0..5 0..5", "value == a + b"
    ),
    "check nim --to 5 --that 'value == a'": lambda: Game("nim").check(to=5, that="value == a"),
    "genus kayles 9": lambda: Position("kayles 9").genus(),
    "quotient 0.123": lambda: Game("0.123").quotient(),
    "quotient 0.07 --to 15": lambda: Game("0.07").quotient(to=15),
    "quotient cram 2x3 + nim 2": lambda: Position("cram 2x3 + nim 2").quotient(),
    "verify data/certificates/0.1005.json --shard 1/2": lambda: grundy.verify(
        "data/certificates/0.1005.json", shard=(1, 2)
    ),
}


@pytest.mark.parametrize("line", RECORDS)
def test_a_record_has_the_keys_of_the_json(line, command):
    record = RECORDS[line]()
    expected = json.loads(command(*shlex.split(line), "--format", "json", status=int(not record)))
    assert list(record.to_dict().items()) == list(expected.items())


@pytest.mark.parametrize(
    "text", ["deletions 314159 + kayles 5 7", "chomp 3x4", "snort path:4 + nim 1"]
)
def test_winning_moves_have_the_keys_of_the_json(text, command):
    expected = json.loads(command("value", text, "--format", "json", "--explain"))
    position = Position(text)
    assert (str(position.value()), position.outcome()) == (
        str(expected["value"]),
        expected["outcome"],
    )
    assert position.explain() == "\n".join(expected["explanation"])
    moves = position.winning_moves()
    assert len(moves) == len(expected["winning_moves"]) > 0
    for move, keys in zip(moves, expected["winning_moves"], strict=True):
        assert {key: getattr(move, key) for key in keys} == keys
        assert move in position.moves()


def test_values_have_any_size():
    huge = 10**5000 + 1
    assert Game("nim").position(huge, 3).value() == huge ^ 3
    assert Game("nim").values([5, 2**70, 1]).tolist() == [5, 2**70, 1]
    assert Game("nim").values(start=2**63 - 1, to=2**63).tolist() == [2**63 - 1, 2**63]
    assert Game("nim").table([huge, 2]).to_pandas()["value"].tolist() == [huge, 2]
    assert sum(Game("deletions").stats(length=400)["count"]) == 10**400
    assert Position("nim [w+1] 1").value() == grundy.Nimber("w")


def test_a_share_too_small_for_a_float_is_not_zero():
    shares = Game("deletions").stats(length=400)["share"]
    assert 0 < min(shares) < Decimal("1e-330")


def test_a_frame_keeps_strings_and_integers():
    frame = Game("deletions").table(length=3).to_pandas()
    assert frame["position"][7] == "007"
    assert frame["value"].dtype == np.int64
    periods = grundy.census(["kayles", "officers"], limit=500).to_pandas()["period"]
    assert (str(periods.dtype), periods[0], periods.isna()[1]) == ("Int64", 12, True)
    row = Game("domineering").table(["2x2"]).to_pandas().iloc[0]
    assert (row["value"], row["temperature"]) == (grundy.PartizanValue("+-1"), Fraction(1))


def test_a_table_is_rows_and_columns(folder):
    table = Game("kayles").table("0..4")
    assert table[4] == list(table)[-1] == {"position": "4", "value": 1, "outcome": "N", "a": 4}
    assert table[1:3]["value"] == [1, 2]
    table.save("rows.tex")
    assert (folder / "rows.tex").read_text() == table.to_latex()
    assert Game("kayles").table([]).to_pandas().shape == (0, 3)


def test_positions_come_in_many_forms():
    wythoff = Game("wythoff")
    assert wythoff.values(np.array([[1, 2], [2, 2]])).tolist() == [0, 1]
    assert wythoff.position((3, 5)) == wythoff.position("3,5") == Position("Wythoff 3 5")
    assert sum(Game("nim").position(n) for n in np.arange(1, 4)) == Position("nim 1 2 3")
    assert Game("domineering").values("2x1..2").tolist() == [1, grundy.PartizanValue("+-1")]
    assert Game("nim").table([Position("nim 1 + snort path:1")])["value"] == [0]


def test_a_long_list_of_moves_is_cut_with_a_warning():
    position = Position("kayles 1e30")
    with pytest.warns(grundy.GrundyWarning, match="first 10,000"):
        assert len(position.winning_moves()) == 10_000
    assert len(position.winning_moves(max_moves=3)) == 3


def test_a_conjecture_may_be_a_function():
    nim = Game("nim")
    assert nim.check(to=20, that=lambda a, value: value == a).checked == 21
    trial = nim.check("0..5 0..5", lambda a, b, value: value == a + b)
    assert trial == nim.check("0..5 0..5", "value == a + b")
    assert Game("domineering").check("1..3x{a}", lambda value: value == -value)
    with pytest.raises(ValueError, match="position, value, outcome, a; but not n"):
        nim.check(to=5, that=lambda n: True)


@pytest.mark.parametrize(
    "conjecture",
    [
        lambda value: (value > n for n in range(3)),
        lambda value: [False],
        lambda value: "False",
        lambda value: value + 1,
        lambda outcome: outcome != "p",
        lambda outcome: outcome != "L",
        lambda outcome: outcome != 0,
        lambda position: position != 5,
        lambda value: value != "3",
    ],
)
def test_a_function_cannot_pass_by_accident(conjecture):
    with pytest.raises(TypeError):
        Game("kayles").check(to=20, that=conjecture)


def test_a_function_names_the_value_that_it_means():
    nim = Game("nim")
    with pytest.raises(ValueError, match="normal_value, or with genus=True misere_value"):
        nim.check(to=5, that=lambda value: True, misere=True)
    with pytest.raises(ValueError, match="has no value"):
        nim.check(to=5, that=lambda value: value != 1, outcome_only=True)
    trial = nim.check(to=5, that=lambda normal_value: normal_value != 2, misere=True)
    assert trial.counterexample.normal_value == 2
    assert nim.check(start=2**63, to=2**63, that=lambda a, value: a == value)
    assert nim.check(to=5, that=lambda value, outcome: {0: "P"}.get(value, "N") == outcome)
    assert nim.table(to=5, misere=True).columns == ["position", "normal_value", "outcome"]


def test_certificates_checkpoints_and_shards(command):
    Game("kayles").period(certificate="proof.json", checkpoint="run.ckpt")
    assert grundy.verify("proof.json").period == 12
    assert "proved" in command("period", "kayles", "--checkpoint", "run.ckpt")
    with pytest.warns(grundy.GrundyWarning, match="no certificate"):
        Game("officers").period(limit=100, certificate="none.json")
    assert Position("cram 3x4").value(checkpoint="cram.ckpt") == Position("cram 3x4").value()
    for job in (1, 2):
        grundy.census("0.1x", limit=99, shard=(job, 2), checkpoint=f"{job}.ckpt")
    assert grundy.census("0.1x", limit=99, join=["1.ckpt", "2.ckpt"]) == grundy.census(
        "0.1x", limit=99
    )


@pytest.mark.parametrize("extension", ["svg", "png", "pdf"])
@pytest.mark.parametrize(
    "line, draw",
    [
        ("values kayles --to 50", lambda: Game("kayles").plot("values", to=50)),
        ("heatmap deletions", lambda: Game("deletions").plot("heatmap")),
        (
            "outcomes deletions --length 9 --log",
            lambda: Game("dd").plot("outcomes", length=9, log=True),
        ),
        (
            "positions wythoff --to 9 --misere --no-title --size 300x300 --greyscale",
            lambda: Game("wythoff").plot(
                "positions", to=9, misere=True, title="", size=(300, 300), greyscale=True
            ),
        ),
        ("thermograph domineering 2x3", lambda: Position("domineering 2x3").thermograph()),
    ],
)
def test_a_plot_is_that_of_the_command(line, draw, extension, command):
    command("plot", *line.split(), "-o", f"theirs.{extension}")
    draw().save(f"ours.{extension}")
    assert Path(f"ours.{extension}").read_bytes() == Path(f"theirs.{extension}").read_bytes()


def test_a_match_is_played_saved_and_taken_back(command):
    match = grundy.Match("kayles 5 7", level="tough", first="computer", seed=1)
    match.reply().play(match.moves()[0]).reply()
    assert match.position.outcome() == "P"
    match.save("match.json")
    assert grundy.Match.load("match.json").history == match.history
    assert len(match.undo().history) == 1
    while not match.winner:
        match.play("#1") if match.to_move == "human" else match.reply()
    assert match.winner == "computer"
    assert len(grundy.Match(Game("deletions"), digits=6).position.text) == 6
    with pytest.raises(ValueError, match="no move"):
        grundy.Match("nim 3").play(Position("kayles 9").moves()[0])


@pytest.mark.parametrize(
    "ask, cause",
    [
        (lambda: Game("kayle"), "Did you mean 'kayles'"),
        (lambda: Position("nim x"), "nim"),
        (lambda: Game("nim").values(to=-1), "to must be"),
        (lambda: Game("nim").values(to=2.5), "whole number"),
        (lambda: Game("nim").position(1e30), "may not be exact"),
        (lambda: Game("nim").values(start=3), "start= needs to="),
        (lambda: Game("nim").values(start=3, to=2), "empty|after|first"),
        (lambda: Game("nim").table("1..3", to=2), "only one of"),
        (lambda: Game("nim").table(), "give a pattern"),
        (lambda: Game("nim").table("{value}", variables={"value": range(3)}), "value"),
        (lambda: Game("nim").table("{n}", variables={"n": range(0, 9, 2)}), "step of 1"),
        (lambda: Game("nim").stats(to=5, misere=True), "misere= needs outcomes"),
        (lambda: Game("nim").plot("values", to=5, log=True), "log= is for"),
        (lambda: Game("nim").plot("pie", to=5), "none of the plots"),
        (lambda: Game("nim").plot("values", to=5).save("plot.gif"), "svg, png or pdf"),
        (lambda: Game("nim").compare("kayles"), "to=1000"),
        (lambda: Game("cram").values(to=5), "single heaps"),
        (lambda: Game("cram").quotient(), "single heaps"),
        (lambda: Position("domineering 2x2").genus(), "mis"),
        (lambda: Position("partizan 1").outcome(misere=True), "mis"),
        (lambda: Position("nim 1").value(time_limit=-1), "time_limit"),
        (lambda: Position("nim 1").value(memory_limit="lots"), "not a size"),
        (lambda: grundy.Match("nim 3", level="hard"), "easy, medium, tough"),
        (lambda: grundy.census("0.1x", hunt=5), "at least limit"),
        (lambda: grundy.census("0.1x", scout=5), "scout= must be at least limit"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


def test_other_faults_have_their_usual_exceptions():
    with pytest.raises(FileNotFoundError, match="missing.csv"):
        Game("nim").table(input="missing.csv")
    with pytest.raises(TypeError, match="'time_limt'"):
        Position("nim 1").value(time_limt=1)
    with pytest.raises(TypeError, match="variables must be a dict"):
        Game("nim").table("{n}", variables="n=1..3")
    with pytest.raises(TypeError, match="a match starts from"):
        grundy.Match(5)


def test_notes_are_warnings_on_the_callers_line(folder):
    (folder / "heaps.txt").write_text("3\n4\n")
    assert Game("nim").values(input="heaps.txt", header=True).tolist() == [4]
    with pytest.warns(grundy.GrundyWarning, match="header= has no effect") as caught:
        Game("nim").values(to=3, header=True)
    assert caught[0].filename == __file__


def test_periods_of_outcomes_and_of_rows():
    game = Game("subtraction:4,6,11,14")
    assert (game.period().period, game.period(outcome_only=True).period) == (34, 17)
    found = Game("subtraction:1,2/1,3").period(outcome_only=True)
    assert (found.status, found.theorem, found.preperiod) == ("proved", "bounded moves", 4)
    sets = grundy.census("subtraction:1,{a}/2,3", variables={"a": range(2, 4)}, outcome_only=True)
    assert sets["period"] == [4, 1]
    assert grundy.census("wythoff", rows="0..4,0..300")["period"] == [1, 3, 3, 6, 12]
    assert grundy.check_census("wythoff", "period == saltus", rows="0..4,0..300").holds
    with pytest.raises(ValueError, match="limit"):
        grundy.census("wythoff", rows="0..4,0..300", limit=9)
    with pytest.raises(ValueError, match="certificate"):
        game.period(outcome_only=True, certificate="never.json")


def test_a_partizan_game_has_outcomes_with_no_value_and_in_misere_play():
    assert Position("domineering 7x7").outcome() == "N"
    assert Position("domineering 1x2").outcome(misere=True) == "L"
    own = Game.from_sides(lambda n: range(n)[-1:], lambda n: range(n)[-2:])
    assert own.position(50).outcome(misere=True) == "R"
