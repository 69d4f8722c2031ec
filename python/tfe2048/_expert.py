"""The optional tables of the strategy `expert`."""

import os

from tfe2048 import _checks, _native


def build_expert_tables(
    path: str | os.PathLike[str],
    *,
    rounds: int | None = None,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> str:
    """Builds the tables as `tfe expert-tables` does, and gives the spec that plays with them.

    After Ctrl-C or a kill, `resume` finishes the work; it checks and keeps a finished file.
    """
    if resume and overwrite:
        raise ValueError("give resume or overwrite, not both")
    if rounds is not None:
        rounds = _checks.whole(rounds, "rounds", 1, 10**15)
    path = os.path.abspath(path)
    _native.build_expert_tables(
        path, rounds, _checks.threads(threads), bool(resume), bool(overwrite)
    )
    return f"expert:tables={path}"
