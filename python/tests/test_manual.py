import re
import runpy

import pytest
from support import ROOT

BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    "README.md",
    "docs/python.md",
    "docs/python-experiments.md",
    "docs/python-learning.md",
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
