"""Compares fresh reference values with the committed ones.

The last bits depend on the processor and the BLAS, so each value is held to its case's own tolerance.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .cases import TIE, Json


def agree(got: Any, want: Any, tolerance: float) -> bool:
    """Whether two JSON values have one shape, and numbers within the tolerance of the largest."""
    if isinstance(want, dict):
        return got.keys() == want.keys() and all(agree(got[key], want[key], tolerance) for key in want)
    if got == want:
        return True
    try:
        got, want = np.array(got, dtype=float), np.array(want, dtype=float)
    except (TypeError, ValueError):
        nested = isinstance(want, list) and len(got) == len(want)
        return nested and all(agree(*pair, tolerance) for pair in zip(got, want, strict=True))
    return got.shape == want.shape and np.abs(got - want).max() <= tolerance * max(1, np.abs(want).max())


def differences(fresh: Json, committed: Json) -> Iterator[str]:
    if not agree(fresh["data"], committed["data"], TIE):
        yield "the data differ"
    if len(fresh["cases"]) != len(committed["cases"]):
        yield "the number of cases differs"
        return
    for got, want in zip(fresh["cases"], committed["cases"], strict=True):
        got_values, want_values, limits = got.pop("expected"), want.pop("expected"), want["tolerance"]
        if not agree(got, want, TIE) or got_values.keys() != want_values.keys():
            yield f"the case {want['name']!r} is set up differently"
            continue
        for key, value in want_values.items():
            if not agree(got_values[key], value, limits.get(key, limits["default"])):
                yield f"{key} differs in {want['name']!r}"
