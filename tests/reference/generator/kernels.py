"""Kernel matrices."""

from collections.abc import Iterator

import numpy as np
from numpy.random import RandomState
from scipy.spatial.distance import cdist
from sklearn import metrics

from .cases import Array, Json, case, label
from .data import inline

KERNEL_KEYS = ("gamma", "degree", "coef0")


def gram(A: Array, B: Array, params: Json) -> Array:
    """Kernel matrix; RBF distances come from differences, which avoids cancellation."""
    if params["kernel"] == "rbf":
        return np.exp(-params["gamma"] * cdist(A, B, "sqeuclidean"))
    options = {key: params[key] for key in KERNEL_KEYS if key in params}
    return metrics.pairwise_kernels(A, B, metric=params["kernel"], **options)


def kernel_cases() -> Iterator[Json]:
    X = RandomState(4).normal(size=(10, 3)).round(3)
    data = inline("points", X[:6], np.zeros(6), X[6:])
    settings: list[Json] = [
        dict(kernel="linear"),
        dict(kernel="poly", degree=2, gamma=1.0, coef0=0.0),
        dict(kernel="poly", degree=3, gamma=1 / 3, coef0=1.0),
        dict(kernel="poly", degree=12, gamma=1.0, coef0=1.0),
        *(dict(kernel="rbf", gamma=gamma) for gamma in (0.01, 0.5, 10.0)),
        dict(kernel="laplacian", gamma=0.7),
        dict(kernel="sigmoid", gamma=0.3, coef0=-0.5),
    ]
    for params in settings:
        expected = dict(train=gram(data.X, data.X, params), test=gram(data.X_test, data.X, params))
        yield case(label(params), "kernel_matrix", data, params, expected, 1e-13)
    counts = RandomState(5).poisson(1.0, size=(10, 4)).astype(float)
    counts[2] = 0
    histograms = inline("histograms", counts[:6], np.zeros(6), counts[6:])
    for rows, params in [
        (data, dict(kernel="cosine")),
        (histograms, dict(kernel="cosine")),
        (histograms, dict(kernel="chi2")),
        (histograms, dict(kernel="chi2", gamma=0.3)),
    ]:
        expected = dict(train=gram(rows.X, rows.X, params), test=gram(rows.X_test, rows.X, params))
        yield case(f"{rows.name} {label(params)}", "kernel_matrix", rows, params, expected, 1e-13)
