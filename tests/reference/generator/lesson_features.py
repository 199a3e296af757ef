"""Lesson 2: from nonlinear features to kernel ridge."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.random import RandomState
from sklearn import datasets, linear_model, preprocessing

from .cases import DIRECT, ITERATIVE, Array, Json, accuracy, case
from .data import inline
from .kernel_ridge import kernel_ridge_predict


def plane_sample(name: str, seed: int) -> tuple[Array, Array]:
    rng = RandomState(seed)
    X = rng.uniform(-1, 1, (256, 2))
    if name == "moons":
        return datasets.make_moons(256, random_state=rng)
    u, v = X.T
    positive = (u > 0) != (v > 0) if name == "xor" else np.sin(2 * np.pi * u) * np.cos(2 * np.pi * v) > 0
    return X, positive.astype(int)


def probe_grid(X: Array, margin: float, steps: int) -> Array:
    axes = np.linspace(X.min(axis=0) - margin, X.max(axis=0) + margin, steps).round(3)
    return np.array(list(product(*axes.T)))


def plane_cases(name: str) -> Iterator[Json]:
    X, y = plane_sample(name, 42)
    data = inline(name, X, y, probe_grid(X, 0.1, 7))
    expand = preprocessing.PolynomialFeatures(10).fit_transform
    ridge = linear_model.Ridge(0.1, fit_intercept=False, solver="svd").fit(expand(X), y)
    kernel = dict(kernel="rbf", gamma=5.0, alpha=0.1)
    features = dict(degree=10, include_bias=True, fit_intercept=False, alpha=0.1)
    models: list[tuple[str, Json, Callable[[Array], Array], float]] = [
        (
            "polynomial_ridge",
            features,
            lambda Z: ridge.predict(expand(Z)),
            ITERATIVE if name == "moons" else DIRECT,
        ),
        ("kernel_ridge", kernel, lambda Z: kernel_ridge_predict(replace(data, X_test=Z), kernel)[1], DIRECT),
    ]
    for op, params, predict, tolerance in models:
        expected = dict(predict=predict(data.X_test), train_accuracy=accuracy(predict(X), y, 0.5))
        if name != "moons":
            fresh_X, fresh_y = plane_sample(name, 43)
            expected["seed_43_accuracy"] = accuracy(predict(fresh_X), fresh_y, 0.5)
        yield case(f"1 {op} {name}", op, data, dict(params, threshold=0.5), expected, tolerance)
