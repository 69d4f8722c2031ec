import re
import runpy

import pytest
from support import ROOT

import tfe2048

BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    "README.md",
    "python/README.md",
    "docs/python.md",
    "docs/python-experiments.md",
    "docs/python-learning.md",
    "docs/review.md",
    "docs/sizes.md",
]


@pytest.mark.parametrize("page", PAGES)
def test_the_python_blocks_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, names = BLOCK.findall((ROOT / page).read_text("utf-8")), {}
    assert blocks
    for block in blocks:
        exec(block, names)  # noqa: S102


def test_the_distilled_model_gains_from_depth():
    example = runpy.run_path(ROOT / "python/examples/distil.py")
    comparison = example["depths"](example["train"](rounds=1), games=4)
    means = [one.mean for one in comparison.strategies]
    assert 2000 < means[0] < means[2]


def test_the_small_papers_score_and_regret_add_up_to_the_optimum(tmp_path):
    example = runpy.run_path(ROOT / "python/examples/small_paper.py")
    table = tfe2048.solve("2x3", "score", tmp_path / "table")
    few, many = (example["measure"]("012,0134", games, table, tmp_path) for games in (10, 3000))
    assert many.regret[0] < few.regret[0]
    for _, (score, margin), (regret, other_margin) in few, many:
        assert score + regret == pytest.approx(table.start, abs=2 * (margin + other_margin))
    example["plot"]({"one": [few, many]}, table.start).savefig(tmp_path / "figure.png")
