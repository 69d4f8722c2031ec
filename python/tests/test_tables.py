"""Exact tables, and odds."""

import _thread
import pickle
import signal
import threading

import numpy as np
import pytest
from support import assert_same, command

import tfe2048

NAMES = "up", "right", "down", "left"
OWN, OTHER = "0012013487659abc", "1200000000000000"
CROWDED = "fedc89ab76540012"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return tfe2048.solve("44", 32, tmp_path_factory.mktemp("tables") / "44.table")


def interrupt_when(condition):
    def watch():
        while not condition():
            threading.Event().wait(0.005)
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=watch, daemon=True).start()


def test_a_table_is_the_command_lines(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    table = tfe2048.solve("44", 16, ours, four_chance=0.25, threads=1)
    problem = "--formation", "44", "--target", "16", "--four-chance", "0.25"
    expected = command("solve", *problem, "--out", str(theirs))
    assert ours.read_bytes() == theirs.read_bytes()
    for key in "formation", "target", "four_chance", "positions", "start":
        assert getattr(table, key) == expected[key]


def test_a_table_plays_under_its_own_rules(tmp_path):
    spec = tfe2048.solve("2x3", 32, tmp_path / "small", four_chance=0.25).spec()
    expected = command("run", "-s", spec, "-c", "20", "--seed", "1")["digest"]
    assert tfe2048.evaluate(spec, 20, seed=1).stats["digest"] == expected
    assert tfe2048.evaluate(spec, 20, seed=1, size="2x3").stats["digest"] == expected
    compared = tfe2048.compare(["greedy", spec], 20, seed=1)
    assert compared.stats["strategies"][1]["digest"] == expected
    assert tfe2048.hint("123/010", spec)["moves"] == command("hint", "123/010", "-s", spec)["moves"]
    with pytest.raises(ValueError, match="was solved for"):
        tfe2048.evaluate(spec, 20, four_chance=0.1)
    with pytest.raises(ValueError, match="the option size=2x3"):
        tfe2048.hint("123/010")


def test_values_are_the_hints_in_action_order(table):
    forms = tfe2048.symmetries(tfe2048.parse_board(OWN))
    hints = [tfe2048.hint(board, table.spec())["moves"] for board in forms]
    expected = np.array(
        [[(hint[name] or {}).get("value") for name in NAMES] for hint in hints], float
    )
    assert np.nanmax(expected) > 0.9
    many = np.stack([forms] * 40)
    found = pickle.loads(pickle.dumps(table)).values(many, threads=3)
    np.testing.assert_allclose(found, np.stack([expected] * 40), 1e-6)
    assert_same(table.values(many, threads=1), found)
    assert_same(table.values(forms[0]), found[0, 0])
    assert table.values(forms[:0]).shape == (0, 4)


def test_a_board_without_the_formation_is_named_or_gets_nan(table):
    boards = np.stack([tfe2048.parse_board(OWN)] * 300)
    boards[[170, 290]] = tfe2048.parse_board(OTHER)
    with pytest.raises(ValueError, match=f"index 170.*{OTHER}"):
        table.values(boards, threads=3)
    unknown = np.isnan(table.values(boards, strict=False)).all(axis=1)
    assert np.flatnonzero(unknown).tolist() == [170, 290]


def test_a_file_is_kept_replaced_or_refused_as_asked(table, tmp_path):
    with pytest.raises(FileExistsError, match="resume=True"):
        tfe2048.solve("44", 32, table.path)
    with pytest.raises(ValueError, match="it is for"):
        tfe2048.solve("44", 16, table.path, resume=True)
    assert tfe2048.solve("44", 32, table.path, resume=True).start == table.start
    with open(table.path, "rb") as file:
        damaged = bytearray(file.read())
    damaged[len(damaged) // 2] ^= 1
    (tmp_path / "damaged").write_bytes(damaged)
    with pytest.raises(ValueError, match="damaged"):
        tfe2048.Table(tmp_path / "damaged").check()
    assert tfe2048.solve("44", 16, tmp_path / "damaged", overwrite=True).target == 16
    with pytest.raises(FileNotFoundError, match="nowhere"):
        tfe2048.Table(tmp_path / "nowhere")
    with pytest.raises(ValueError, match="L33"):
        tfe2048.solve("L33", 32, tmp_path / "new")


def test_ctrl_c_stops_solving_so_that_it_resumes(tmp_path):
    path = tmp_path / "stopped"
    with pytest.raises(KeyboardInterrupt):
        interrupt_when(lambda: any(entry.is_dir() for entry in tmp_path.iterdir()))
        tfe2048.solve("44", 256, path, threads=1)
    with pytest.raises(FileExistsError, match="unfinished"):
        tfe2048.solve("44", 256, path)
    tfe2048.solve("44", 256, path, resume=True)
    tfe2048.solve("44", 256, tmp_path / "whole")
    assert path.read_bytes() == (tmp_path / "whole").read_bytes()


def test_odds_are_the_command_lines():
    found = tfe2048.odds(CROWDED, budget=50_000, four_chance=0.2)
    assert NAMES[found.pop("action")] == found["best"] and found["target"] == 65536
    flags = "--target", "65536", "--budget", "50000", "--four-chance", "0.2"
    assert found == command("hint", CROWDED, *flags)
    assert {*found, "action"} == set(tfe2048.Odds.__annotations__)
    assert tfe2048.odds("1212212112122121", 2048)["action"] is None


def test_odds_answer_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        tfe2048.odds(OTHER, 65536, seconds=3600)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": 1000}, "tile"),
        ({"target": 4}, "from 8"),
        ({"budget": 9, "seconds": 1}, "not both"),
        ({"seconds": 0}, "seconds"),
        ({"memory": 500}, "bytes"),
    ],
)
def test_a_bad_question_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        tfe2048.odds(CROWDED, **arguments)
