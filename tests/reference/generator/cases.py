"""What a reference case is, and the tolerances that cases choose from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Json = dict[str, Any]
Fold = tuple[Array, Array]
FOLDER = Path(__file__).resolve().parents[1]
EXACT = 0.0
ROUNDING = 1e-14
DIRECT = 1e-9
ITERATIVE = 1e-6
TIE = 1e-12


@dataclass(frozen=True)
class Data:
    """Training and test arrays, with the JSON that lets a reader rebuild them."""

    name: str
    X: Array
    y: Array
    X_test: Array
    y_test: Array | None
    spec: Json


def case(
    name: str,
    op: str,
    data: Data | None,
    params: Json,
    expected: Json,
    tolerance: float,
    note: str | None = None,
    **overrides: float,
) -> Json:
    limits = {"default": tolerance, **overrides}
    body = dict(name=name, op=op, data=data, params=params, expected=expected)
    return {k: v for k, v in dict(body, tolerance=limits, note=note).items() if v is not None}


def label(params: Json) -> str:
    return " ".join(f"{key}={value}" for key, value in params.items()) or "defaults"


def without(params: Json, *keys: str) -> Json:
    return {key: value for key, value in params.items() if key not in keys}


def require_close(got: Array, want: Array, tolerance: float) -> None:
    """Stop unless two independent routes to the same answer agree."""
    error = np.abs(np.asarray(got) - want).max() / max(1.0, np.abs(want).max())
    if not error <= tolerance:
        raise AssertionError(f"cross-check error {error:.2e} exceeds {tolerance:.0e}")


def accuracy(decision: Array, y: Array, threshold: float = 0.0) -> float:
    return float(np.mean((decision > threshold) == y))
