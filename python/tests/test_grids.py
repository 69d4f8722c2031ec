"""Other sizes and other new tiles, against a naive slide and the engine's own runs."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tfe2048

ID = "TwentyFortyEight-v0"
EIGHTS = {2: 0.8, 4: 0.15, 8: 0.05}
RULES = [
    {"size": "2x4"},
    {"size": (5, 3), "spawns": EIGHTS},
    {"spawns": "4:0.5,64:0.5"},
    {"size": 6},
]


def naive_left(board):
    rows, points = [], 0
    for row in board.tolist():
        tiles, slid = [tile for tile in row if tile], []
        while tiles:
            tile = tiles.pop(0)
            if tiles and tiles[0] == tile:
                tile = tiles.pop(0) + 1
                points += 2**tile
            slid.append(tile)
        rows.append(slid + [0] * (len(row) - len(slid)))
    return np.array(rows), points


def first_legal(_boards, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize("shape", [(2, 2), (3, 5), (6, 4)])
def test_array_functions_follow_the_rule(shape):
    rng = np.random.default_rng(1)
    boards = rng.integers(0, 4, (200, *shape), np.uint8)
    after, points, legal = tfe2048.afterstates(boards, size=shape)
    for number, board in enumerate(boards):
        for action, turns in enumerate([1, 2, 3, 0]):
            slid, scored = naive_left(np.rot90(board, turns))
            assert (np.rot90(slid, -turns) == after[number, action]).all()
            assert scored == points[number, action]
    assert (legal == (after != boards[:, None]).any(axis=(2, 3))).all()

    stepped, rewards, _ = tfe2048.step(boards, 3, rng, size=shape, spawns={8: 1})
    new_tiles = (stepped - after[:, 3]).sum(axis=(1, 2))
    assert (new_tiles == 3 * legal[:, 3]).all()
    assert (rewards == points[:, 3]).all()


def test_spawns_list_every_tile_in_every_empty_cell():
    board = tfe2048.from_tiles([[2, 0, 4], [8, 16, 0]], size="2x3")
    assert (board == tfe2048.parse_board("102/340", size="2x3")).all()
    outcomes, chances = tfe2048.spawns(board, size="2x3", spawns=EIGHTS)
    assert outcomes.shape == (18, 2, 3)
    assert chances.tolist() == [0] * 3 + [0.4, 0.075, 0.025] + [0] * 9 + [0.4, 0.075, 0.025]
    assert outcomes[17].tolist() == [[1, 0, 2], [3, 4, 3]]
    drawn = tfe2048.spawn(board, np.random.default_rng(1), size="2x3", spawns=EIGHTS)
    assert any((drawn == outcome).all() for outcome in outcomes[chances > 0])


@pytest.mark.parametrize("rules", RULES)
def test_a_policy_a_spec_and_an_environment_play_the_same_games(rules, tmp_path):
    by_policy = tfe2048.evaluate(first_legal, 20, seed=1, max_moves=200, **rules)
    by_spec = tfe2048.evaluate("priority:order=urdl", 20, seed=1, max_moves=200, **rules)
    assert by_policy.digest == by_spec.digest
    assert by_policy.stats["cut_off"] == by_spec.stats["cut_off"]

    check_env(gymnasium.make(ID, **rules).unwrapped)
    env = gymnasium.make(ID, **rules)
    board, info = env.reset(seed=1)
    for expected in by_spec.replay(0).boards:
        assert (board == expected).all()
        board, _, _, _, info = env.step(info["action_mask"].argmax())

    by_policy.save(tmp_path / "games.jsonl")
    [loaded] = tfe2048.load(tmp_path / "games.jsonl")
    assert loaded.digest == by_spec.digest
    assert tfe2048.compare([loaded, "random"]).strategies[1].stats["size"] == loaded.stats["size"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("observation", ["exponents", "flat", "one_hot"])
def test_the_vector_environment_equals_many_single_ones(rules, observation):
    options = rules | {"observation": observation, "max_episode_steps": 40}
    native, plain = (
        gymnasium.make_vec(ID, 70, vectorization_mode=mode, **options)
        for mode in ("vector_entry_point", "sync")
    )
    assert (native.reset(seed=3)[0] == plain.reset(seed=3)[0]).all()
    for number, actions in enumerate(np.random.default_rng(1).integers(4, size=(60, 70))):
        native = pickle.loads(pickle.dumps(native)) if number == 30 else native
        found, expected = native.step(actions), plain.step(actions)
        assert all((a == b).all() for a, b in zip(found[:4], expected[:4], strict=True))
        assert (found[4]["action_mask"] == expected[4]["action_mask"]).all()
        assert found[0] in native.observation_space


def test_an_episode_is_truncated_at_the_limit_of_tiles():
    start = np.zeros((6, 6), np.uint8)
    start[0] = [26, 25, 24, 23, 22, 21]
    start[1, :5] = [20, 19, 18, 17, 16]
    options = {"size": 6, "spawns": {65536: 1}, "start_board": start, "render_mode": "rgb_array"}
    single, vector = gymnasium.make(ID, **options), gymnasium.make_vec(ID, 1, **options)
    single.reset(seed=1)
    vector.reset(seed=1)
    assert single.step(tfe2048.DOWN)[2:4] == (False, True)
    assert vector.step([tfe2048.DOWN])[3].tolist() == [True]
    assert single.render().shape == (508, 508, 3)


def test_a_small_board_is_solved_and_played(tmp_path):
    table = tfe2048.solve("2x3", "score", tmp_path / "2x3.table")
    result = tfe2048.evaluate(table.spec(), 3000, seed=1, size=table.size)
    assert result.ci95[0] < table.start < result.ci95[1]
    board = result.replay(0).boards[10]
    hint = tfe2048.hint(board, table.spec(), size="2x3")
    assert hint["action"] == np.nanargmax(table.values(board))


def test_mistakes_in_the_rules_are_named():
    for call, cause in [
        (lambda: tfe2048.afterstates(np.zeros((3, 3), np.uint8)), "the size is 4x4"),
        (lambda: tfe2048.hint("123/000/001"), "3x3"),
        (lambda: tfe2048.evaluate("random", size=7), "from 2x2 to 6x6"),
        (lambda: tfe2048.evaluate("random", spawns={2: 0.5, 4: 0.4}), "add up to 0.9"),
        (lambda: tfe2048.evaluate("random", spawns=EIGHTS, four_chance=0.5), "not both"),
        (lambda: tfe2048.evaluate("expert", size=5), "these can: random"),
        (lambda: gymnasium.make(ID, size=2, start_board="55/00"), "more than any game"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_a_pickle_from_before_there_were_rules_keeps_its_game():
    options = (
        '{"observation":"exponents","four_chance":1.0,"start_board":null,"illegal_reward":0.0,'
        '"end_on_illegal":false,"max_episode_steps":null}'
    )
    game = '{"board":"1100000000000000","score":0,"moves":0,"four_chance":1.0,"spawns":[1,2]}'
    single = tfe2048._native.Single(options)
    single.__setstate__(
        f'{{"options":{options},"stream":{{"seed":1,"next":1}},"game":{game},"steps":0}}'
    )
    assert np.sort(single.step(tfe2048.LEFT)[0].ravel())[-3:].tolist() == [0, 2, 2]
    assert np.sort(single.reset(None, None)[0].ravel())[-3:].tolist() == [0, 2, 2]
