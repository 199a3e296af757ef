"""Synthetic data sets."""

from collections.abc import Iterator

from sklearn import datasets

from .cases import ROUNDING, Json, case, label


def generator_cases() -> Iterator[Json]:
    jobs: list[tuple[str, Json]] = [
        ("make_moons", dict(n_samples=11, shuffle=False)),
        ("make_moons", dict(n_samples=3, shuffle=False)),
        ("make_moons", dict(n_samples=20, random_state=0)),
        ("make_moons", dict(n_samples=31, noise=0.2, random_state=42)),
        ("make_circles", dict(n_samples=11, shuffle=False)),
        ("make_circles", dict(n_samples=31, noise=0.1, factor=0.4, random_state=42)),
        ("make_blobs", dict(n_samples=20, random_state=0)),
        ("make_blobs", dict(n_samples=13, n_features=3, centers=3, cluster_std=0.5, random_state=1)),
        ("make_blobs", dict(n_samples=9, centers=[[0, 0], [3, 1]], cluster_std=[1, 0.2], random_state=2)),
    ]
    for op, params in jobs:
        X, y = getattr(datasets, op)(**params)
        yield case(f"{op} {label(params)}", op, None, params, dict(X=X, y=y), ROUNDING)
