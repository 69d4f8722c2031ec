"""Which files a policy has consulted, so that shards can tell if it met different contents."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_noted: ContextVar[dict[str, str] | None] = ContextVar("fingerprints", default=None)


@contextmanager
def collected() -> Iterator[dict[str, str]]:
    """By path, the first fingerprint that this thread notes within the block."""
    fingerprints: dict[str, str] = {}
    outer = _noted.set(fingerprints)
    try:
        yield fingerprints
    finally:
        _noted.reset(outer)


def note(path: str, fingerprint: str) -> None:
    if (fingerprints := _noted.get()) is not None:
        fingerprints.setdefault(path, fingerprint)
