import re

import pytest
from support import ROOT

BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_blocks_run(page):
    blocks, names = BLOCK.findall((ROOT / page).read_text("utf-8")), {}
    assert blocks
    for block in blocks:
        exec(block, names)  # noqa: S102
