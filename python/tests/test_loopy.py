"""The rest of the partizan theory, loopy games, and remoteness."""

import pickle
from fractions import Fraction

import grundy
import pytest
from grundy import PartizanValue, Surreal


def test_methods_give_what_the_calculator_does():
    hot, up = PartizanValue("{3||2*|1*}"), PartizanValue("^")
    assert str(hot.reduced()) == "{3||2|1}"
    assert str(hot.freeze()) == "9/4*"
    assert str(PartizanValue(Fraction(1, 2)).norton(up)) == "{^^*|v*}"
    assert str(PartizanValue("*4").product("*4")) == "*6"
    assert PartizanValue("7/16").overheat(0, 0) == up.pow_to(3) == up + up.pow(2) + up.pow(3)
    assert up.pow_to(3).uptimal() == [0, 1, 1, 1]
    assert PartizanValue("*").ordinal_sum(1) == up.companion()
    assert up.incentives() == [PartizanValue("^*")] == grundy.partizan("incentives(^)")
    assert PartizanValue("+-1").corners() == [(-1, 2, -2), (1, 0, 0)]
    assert up.is_all_small() and up.is_infinitesimal() and up.is_uptimal() and up.is_stopper()
    assert not (up.is_number() or up.is_nimber() or hot.is_infinitesimal())


def test_loopy_values_add_compare_and_pickle():
    over = PartizanValue("{0|pass}")
    difference = over - over
    assert (str(difference), difference.outcome()) == ("over & under", "D")
    assert difference.onside() == over.upsum(-over) == over.degree() == over.stop("left")
    assert difference.offside() == over.downsum(-over) == -over
    assert 0 < over < Fraction(1, 1024) and not over.is_short()
    assert over.options("right") == [over]
    assert pickle.loads(pickle.dumps(difference)) == difference
    with pytest.raises(ValueError, match="loopy"):
        over.temperature()
    with pytest.raises(grundy.LimitReached, match="no stopper"):
        PartizanValue("a{0,{1|1,{*,{1*|1*,a}|*}}|0}")


def test_a_python_rule_may_go_round():
    def left(state):
        return {"tis": ["tisn"]}.get(state, [])

    def right(state):
        return {"tisn": ["tis"]}.get(state, [])

    game = grundy.Game.from_sides(left, right)
    assert str(game.position("tis").value()) == "1 & 0"
    assert game.position("tis").outcome() == "PHat"


def test_remoteness_and_reduced_forms_are_columns():
    nim = grundy.Game("nim")
    assert nim.position("3 4 5").remoteness() == 11
    assert nim.table(to=3, misere=True, remoteness=True)["remoteness"] == [0, 1, 2, 2]
    table = grundy.Game("domineering").table("2x4..5", reduced=True)
    assert table["reduced"] == [0, Fraction(1, 2)]


def test_surreal_numbers_have_roots_and_birthdays():
    w = Surreal("w")
    assert Surreal.between([w - 1], [w]) == w - Fraction(1, 2)
    assert (w * w + 2 * w + 1).sqrt() == w + 1
    assert w.sqrt().birthday() == w**2
