"""A Python value function inside the search."""

import itertools
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from support import FIXTURE, assert_same, some_boards

import tfe2048


def room(boards):
    return 10.0 * (boards == 0).sum(axis=(1, 2)) + boards[:, 0, 0]


def plain_values(board, search, depth, four_chance):
    values = np.full(4, np.nan)
    afterstates, points, legal = tfe2048.afterstates(board)
    for action in np.flatnonzero(legal):
        if depth == 1:
            future = search.value(afterstates[action][None])[0]
        else:
            future = 0
            for outcome, chance in zip(
                *tfe2048.spawns(afterstates[action], four_chance), strict=True
            ):
                if chance:
                    following = plain_values(outcome, search, depth - 1, four_chance)
                    is_lost = np.isnan(following).all()
                    future += chance * (search.game_over if is_lost else np.nanmax(following))
        reward = search.reward_per_point * points[action] + search.reward_per_move
        values[action] = reward + search.discount * future
    return values


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_values_are_those_of_a_plain_search_with_the_callers_objective(depth):
    objective = {"reward_per_point": 0.5, "reward_per_move": 2, "game_over": -300, "discount": 0.9}
    search = tfe2048.Search(room, depth, prune=False, **objective)
    texts = "3456789a12342110", "1234567812345600", "1212212112122121"
    boards = np.stack([tfe2048.parse_board(text) for text in texts])
    expected = [plain_values(board, search, depth, 0.3) for board in boards]
    np.testing.assert_allclose(tfe2048.move_values(boards, search, four_chance=0.3), expected, 1e-5)


@pytest.mark.filterwarnings("ignore::tfe2048.ValueBelowGameOverWarning")
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_network_called_from_python_gives_the_values_and_games_of_rust(depth):
    network, boards = tfe2048.Network(FIXTURE), some_boards(100) % 8
    search, spec = tfe2048.Search(network.values, depth), network.spec(depth)
    assert_same(tfe2048.move_values(boards, search), tfe2048.move_values(boards, spec))
    games = {"seed": 1, "four_chance": 0.3, "until": 128}
    assert tfe2048.evaluate(search, 8, **games).digest == tfe2048.evaluate(spec, 8, **games).digest


def test_batches_are_large_bounded_and_without_duplicates():
    sizes = []

    def counting(boards):
        assert boards.dtype == np.uint8 and len(np.unique(tfe2048.pack(boards))) == len(boards)
        sizes.append(len(boards))
        return room(boards)

    tfe2048.evaluate(tfe2048.Search(counting, 2, batch_size=3000), 300, seed=1, until=32)
    assert np.median(sizes) > 2000 and max(sizes) <= 3000


def test_a_model_that_learns_never_meets_an_old_value():
    weight, boards = [1], some_boards(20)
    search = tfe2048.Search(lambda boards: weight[0] * room(boards), 2, reward_per_point=0)
    before = tfe2048.move_values(boards, search)
    weight[0] = 2
    assert_same(tfe2048.move_values(boards, search), 2 * before)

    # Within one run: each move of a single game takes one call.
    calls = itertools.count()
    search = tfe2048.Search(lambda boards: np.full(len(boards), next(calls)), 2, reward_per_point=0)
    [game] = tfe2048.trajectories(search, 1, seed=1, until=16)
    np.testing.assert_allclose(np.nanmax(game.values, axis=1), range(game.lengths[0]), 1e-5)


def test_a_search_is_a_policy_like_any_other():
    search = tfe2048.Search(room, 2)
    expected = tfe2048.evaluate(search, 6, seed=1, until=128)
    assert expected.stats["strategy"] == "room at depth 2"
    wrapped = tfe2048.evaluate(lambda boards, masks: search(boards, masks), 6, seed=1, until=128)
    with ProcessPoolExecutor(2) as pool:
        spread = tfe2048.evaluate(search, 6, seed=1, until=128, executor=pool, shards=2)
    assert wrapped.digest == spread.digest == expected.digest


@pytest.mark.parametrize(
    ("value", "error", "cause"),
    [
        (lambda boards: 1 / 0, ZeroDivisionError, "zero"),
        (lambda boards: 1.0, ValueError, "one for each board"),
        (lambda boards: room(boards)[1:], ValueError, "one for each board"),
        (lambda boards: [None] * len(boards), ValueError, "one for each board"),
        (lambda boards: room(boards) * np.nan, ValueError, r"returned nan for \[\["),
        (lambda boards: room(boards) + np.inf, ValueError, "returned inf"),
    ],
)
def test_a_fault_of_the_function_reaches_the_caller(value, error, cause):
    with pytest.raises(error, match=cause):
        tfe2048.evaluate(tfe2048.Search(value, 3), 10, seed=1)


def test_values_below_a_lost_game_get_a_warning():
    with pytest.warns(tfe2048.ValueBelowGameOverWarning, match="set game_over"):
        tfe2048.evaluate(tfe2048.Search(lambda boards: -room(boards)), 1, until=8)


@pytest.mark.parametrize(
    "setting", [{"depth": 0}, {"discount": 1.5}, {"game_over": -np.inf}, {"batch_size": 1}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        tfe2048.Search(room, **setting)
