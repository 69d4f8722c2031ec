import pytest

import tfe2048

BLUNDER = b"edc29ab112100010\n1000edc09ab21221\n"


def test_a_blunder_is_found_in_bytes_and_in_a_file(tmp_path):
    (tmp_path / "game.txt").write_bytes(BLUNDER)
    review = tfe2048.review(BLUNDER)
    assert review.stats == tfe2048.review(tmp_path / "game.txt", threads=1).stats
    assert review.mistakes == review.steps
    assert (review.steps[0]["played"], review.steps[0]["grade"]) == ("down", "blunder")
    assert review.accuracy == 0
    review.report(tmp_path / "game.html")
    for text in str(review), (tmp_path / "game.html").read_text(encoding="utf-8"):
        assert "move 1, blunder: down" in text


def test_a_small_board_is_judged_exactly():
    review = tfe2048.review(b"110/000\n200/001\n", size="2x3")
    assert review.steps[0]["basis"] == "exact"


def test_faults_name_their_cause(tmp_path):
    with pytest.raises(ValueError, match="move 2, to line 3"):
        tfe2048.review(BLUNDER + b"1100000000000005\n")
    with pytest.raises(FileNotFoundError):
        tfe2048.review(tmp_path / "missing.txt")
    with pytest.raises(ValueError, match="no values"):
        tfe2048.review(BLUNDER, "random")
