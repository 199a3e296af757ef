"""Streams of NumPy's legacy RandomState."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import RandomState

from .cases import EXACT, ROUNDING, Array, Json, case


def draw(rng: RandomState, call: str, args: Sequence[float]) -> Array:
    if call == "uint32":
        return rng.randint(0, 2**32, int(args[0]), dtype=np.uint32)
    return getattr(rng, call)(*args)


def random_cases() -> Iterator[Json]:
    scripts: dict[str, list[tuple[str, list[float]]]] = {
        "uint32": [("uint32", [8])],
        "random_sample": [("random_sample", [8])],
        "uniform": [("uniform", [-3.0, 7.1, 8])],
        "normal": [("normal", [2.0, 0.3, 9])],
        "permutation": [("permutation", [n]) for n in (1, 2, 16, 17, 100)],
        "randint": [("randint", [0, 1, 2]), ("randint", [-5, 12, 12])],
        "spare normal survives other draws": [
            ("normal", [0, 1, 3]),
            ("random_sample", [2]),
            ("permutation", [5]),
            ("normal", [0, 1, 2]),
        ],
    }
    jobs = [(seed, *item) for seed in (0, 1, 42, 2**32 - 1) for item in scripts.items()]
    for seed, name, calls in [*jobs, (42, "two state refills", [("uint32", [1300])])]:
        rng = RandomState(seed)
        params = dict(seed=seed, calls=[dict(call=call, args=args) for call, args in calls])
        expected = {f"{i}_{call}": draw(rng, call, args) for i, (call, args) in enumerate(calls)}
        loose = {key: ROUNDING for key in expected if key.endswith("normal")}
        yield case(f"{name} seed={seed}", "random_state", None, params, expected, EXACT, None, **loose)
