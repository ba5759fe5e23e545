"""Run by `cargo test`, which names the program and the checkout in the environment."""

import json
import multiprocessing
import os
import signal
import subprocess
import threading
import time
import typing
from pathlib import Path
from xml.etree import ElementTree

import pytest
from sheshbesh import Engine, Error, Match, Position, answers

CHECKOUT = Path(os.environ["CHECKOUT"])
MATCH = CHECKOUT / "tests/fuzz/seeds/matches/match.mat"
RACE = "XGID=-ABC------------------cba-:0:0:1:00:0:0:0:0:10"
ENGINE = Engine()


def command(*words):
    printed = subprocess.check_output([os.environ["SHESHBESH"], *words, "--json"])
    return json.loads(printed.splitlines()[0])


def has_type(value, kind):
    arguments = typing.get_args(kind)
    origin = typing.get_origin(kind)
    if origin is list:
        return isinstance(value, list) and all(has_type(item, arguments[0]) for item in value)
    if origin is typing.Union:
        return any(has_type(value, choice) for choice in arguments)
    if origin is typing.Literal:
        return value in arguments
    if issubclass(kind, dict):
        fields = typing.get_type_hints(kind)
        has_keys = kind.__required_keys__ <= value.keys() <= fields.keys()
        return has_keys and all(has_type(item, fields[name]) for name, item in value.items())
    return type(value) is kind


def test_the_answers_are_those_of_the_program():
    assert Position("start 66").legal_plays() == command("moves", "start", "66")["plays"]
    assert ENGINE.plays("start 43") == command("hint", "start", "43")["plays"]
    assert ENGINE.cube(Position(RACE)) == command("hint", RACE)["cube"]
    assert ENGINE.hints(["start 43", RACE]) == [command("hint", "start", "43"), command("hint", RACE)]
    assert ENGINE.rollout("start 43", trials=36) == command("rollout", "start", "43", "--trials", "36")
    assert {**ENGINE.analyze(Match.read(MATCH)), "file": str(MATCH)} == command("analyze", MATCH)
    assert ENGINE.bench()["fingerprint"] == command("bench")["fingerprint"]


def test_a_rollout_leaves_races_to_the_network_if_the_engine_does():
    assert Engine(bearoff=False).rollout(RACE, trials=36) != ENGINE.rollout(RACE, trials=36)


def test_the_answers_have_the_types_that_they_are_said_to():
    match = Match.read(MATCH)
    assert has_type(Position("start 31").facts(), answers.Facts)
    assert has_type(Engine(deep=True).hints(["start 43", RACE]), list[answers.Hint])
    assert has_type(ENGINE.rollout("start", trials=2), answers.Rollout)
    assert has_type(match.summary(), answers.Summary)
    assert has_type(ENGINE.analyze(match), answers.Analysis)
    assert has_type(ENGINE.bench(), answers.Bench)
    assert not has_type(match.summary(), answers.Facts)


def test_other_weights_are_taken_as_a_name_a_path_or_bytes():
    path = CHECKOUT / "weights/tiny.sbw"
    expected = command("hint", "start", "43", "--weights", "tiny")["plays"]
    for weights in ["tiny", path, str(path), path.read_bytes()]:
        assert Engine(weights).plays("start 43") == expected


def test_a_position_is_a_value_that_a_notebook_can_draw():
    position = Position("start", "31")
    assert {position, Position(position.xgid), Position().roll("13")} == {position}
    assert eval(repr(position)) == position
    drawing = ElementTree.fromstring(position._repr_svg_())
    assert len(drawing.findall("{http://www.w3.org/2000/svg}circle")) == 30
    assert position.diagram("8/5 6/5").count('class="arrow best"') == 2
    assert sorted(position.play("8/5 6/5").facts()["pips"]) == [163, 167]


def test_a_match_is_played_by_hand_and_written():
    match = Match(5, names=("Zoë", "Ben"), real_dice=True)
    match.roll("31")
    match.play("8/5 6/5")
    match.double()
    match.take()
    assert match.undo()
    match.drop()
    match.next_game()
    match.roll("12")
    match.resign("gammon")
    assert match.summary()["score"] == [2, 1]
    assert Match.from_bytes(match.to_mat().encode("utf-16")).summary() == match.summary()


@pytest.mark.parametrize(
    "attempt, kind, words",
    [
        (lambda: Position("nonsense"), Error, "bad Position ID"),
        (lambda: Position("start", "71"), Error, "bad dice"),
        (lambda: Position("start 31").play("24/18"), Error, "cannot play"),
        (lambda: ENGINE.plays("start"), Error, "dice are missing"),
        (lambda: ENGINE.plays(7), TypeError, "Position"),
        (lambda: ENGINE.hints(["start", "x"]), Error, r"positions\[1\]: bad"),
        (lambda: ENGINE.hints("start"), TypeError, "in a list"),
        (lambda: ENGINE.rollout("start", trials=1), Error, "trials must be"),
        (lambda: ENGINE.act(Match(), level="god"), Error, "the levels are"),
        (lambda: Engine(ply=4), Error, "from 0 to 3"),
        (lambda: Engine("missing.sbw"), FileNotFoundError, "missing.sbw"),
        (lambda: Engine(CHECKOUT / "weights/gomoku.sbw"), Error, "gomoku"),
        (lambda: Engine(CHECKOUT / "weights/tiny.safetensors"), Error, "quantize"),
        (lambda: Match(7, jacoby=True), Error, "for money"),
        (lambda: Match(seed="s").roll("31"), Error, "fixed by its seed"),
        (lambda: Match.read(CHECKOUT / "LICENSE-MIT"), Error, "LICENSE-MIT"),
    ],
)
def test_bad_input_raises_an_exception_that_names_it(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()


def test_another_thread_runs_during_endless_work_and_can_interrupt_it():
    def interrupt():
        time.sleep(0.3)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        ENGINE.rollout("start", trials=1_000_000_000)


def best(position):
    return ENGINE.hints([position], top=1)


def test_a_forked_process_has_threads_of_its_own():
    expected = best("start 31")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(best, ["start 31"]).get(timeout=90) == expected
