"""Lesson 3: kernel regression and classification."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import mpmath
import numpy as np
from numpy.random import RandomState
from sklearn import linear_model

from .cases import DIRECT, ROUNDING, Array, Data, Json, case
from .data import inline
from .kernel_logistic import kernel_feature_logistic_case, kernel_logistic_case
from .kernel_ridge import kernel_ridge_predict
from .kernels import gram
from .lesson_features import probe_grid
from .support_vectors import binary_svc_case

mpmath.mp.dps = 60


def signal(x: Array) -> Array:
    return np.exp(np.cos(3 * x)) + 4 * np.cos(2 * x) + np.sin(x) + np.cos(x) / 2


@cache
def curve_and_spiral() -> tuple[Data, Data]:
    """Both come from one stream, so the spiral depends on the curve being drawn first."""
    rng = RandomState(0)
    x, probe = rng.uniform(-5, 5, 100), np.linspace(-5, 5, 100)
    curve = inline("curve", x[:, None], signal(x) + rng.normal(size=100), probe[:, None], signal(probe))
    angle = np.r_[np.linspace(0, 4, 100), np.linspace(4, 8, 100)] + rng.normal(0, 0.4, 200)
    X = np.tile(np.linspace(0, 1, 100), 2)[:, None] * np.c_[np.sin(angle), np.cos(angle)]
    return curve, inline("spiral", X, np.repeat([0, 1], 100), np.r_[probe_grid(X, 0.1, 7), X[5::10].round(2)])


def exact_polynomial(data: Data, degree: int, gamma: float, alpha: float) -> Array:
    """One-dimensional kernel ridge with kernel (gamma x z + 1)^degree, in 60-digit arithmetic."""
    weights = [mpmath.sqrt(mpmath.binomial(degree, k) * mpmath.mpf(gamma) ** k) for k in range(degree + 1)]

    def features(X: Array) -> Any:
        return mpmath.matrix([[w * mpmath.mpf(x) ** k for k, w in enumerate(weights)] for x in X[:, 0]])

    F = features(data.X)
    coef = mpmath.lu_solve(F.T * F + alpha * mpmath.eye(degree + 1), F.T * mpmath.matrix(data.y))
    return np.array([float(value) for value in features(data.X_test) * coef])


def curve_case(
    name: str, op: str, params: Json, predict: Array, tolerance: float, note: str | None = None, **extra: Any
) -> Json:
    data = curve_and_spiral()[0]
    expected = dict(predict=predict, test_rmse=np.sqrt(np.mean((predict - data.y_test) ** 2)), **extra)
    return case(f"2 {name}", op, data, params, expected, tolerance, note)


def kernel_least_squares_case(
    name: str, kernel: Json, jitter: float, note: str, intercept: bool = True
) -> Json:
    data, options = curve_and_spiral()[0], dict(tol=1e-6, fit_intercept=intercept)
    K = gram(data.X, data.X, kernel) + jitter * np.eye(len(data.y))
    model = linear_model.LinearRegression(**options).fit(K, data.y)
    predict, params = model.predict(gram(data.X_test, data.X, kernel)), dict(kernel, jitter=jitter, **options)
    return curve_case(name, "least_squares_on_kernel_matrix", params, predict, 1e-8, note, rank=model.rank_)


def curve_cases() -> Iterator[Json]:
    data = curve_and_spiral()[0]
    line = linear_model.LinearRegression().fit(data.X, data.y)
    yield curve_case(
        "line",
        "linear_regression",
        {},
        line.predict(data.X_test),
        DIRECT,
        coef=line.coef_,
        intercept=line.intercept_,
    )
    linear, rbf = dict(kernel="linear"), dict(kernel="rbf", gamma=1.0)
    yield kernel_least_squares_case(
        "linear kernel, classic",
        linear,
        1e-10,
        "With tol near 1e-14 the jitter is fitted and predictions move by about 1e-2.",
    )
    yield kernel_least_squares_case(
        "linear kernel, sound", linear, 0.0, "Equals the line for any tol from 1e-14 to 1e-6."
    )
    poly = dict(kernel="poly", degree=12, gamma=1.0, coef0=1.0)
    yield kernel_least_squares_case(
        "polynomial kernel, classic", poly, 1e-10, "Set by the cutoff; this is not the degree-12 fit."
    )
    features = dict(input_scale=0.2, degree=12, include_bias=False, fit_intercept=True)
    yield curve_case(
        "polynomial features, sound",
        "polynomial_least_squares",
        features,
        exact_polynomial(data, 12, 1.0, 0.0),
        1e-8,
    )
    scaled = dict(poly, gamma=0.04, alpha=1e-6)
    yield curve_case(
        "polynomial kernel, sound", "kernel_ridge", scaled, exact_polynomial(data, 12, 0.04, 1e-6), 1e-4
    )
    yield kernel_least_squares_case(
        "rbf kernel, classic", rbf, 1e-2, "The same for any tol from 1e-14 to 1e-6."
    )
    yield kernel_least_squares_case(
        "rbf kernel, no intercept", rbf, 1e-2, "Equals kernel ridge.", intercept=False
    )
    ridge = dict(rbf, alpha=0.01)
    yield curve_case("rbf kernel ridge", "kernel_ridge", ridge, kernel_ridge_predict(data, ridge)[1], DIRECT)


def spiral_cases() -> Iterator[Json]:
    data = curve_and_spiral()[1]
    for gamma, C in ((1000.0, 1.0), (10.0, 1.0), (100.0, 1000.0)):
        params, title = dict(kernel="rbf", gamma=gamma, C=C), f"2 logistic gamma={gamma:g} C={C:g}"
        yield kernel_feature_logistic_case(f"{title}, classic but converged", data, params)
        yield kernel_logistic_case(f"{title}, sound", data, params)
    for gamma, C in ((10.0, 10.0), (100.0, 1000.0)):
        yield binary_svc_case(f"2 svc gamma={gamma:g} C={C:g}", data, dict(kernel="rbf", gamma=gamma, C=C))


def illustration_cases() -> Iterator[Json]:
    x = np.linspace(-4, 4, 17)
    losses = dict(logistic_base_2=np.logaddexp(0, -x) / np.log(2), hinge=np.maximum(0, 1 - x))
    yield case("2 loss curves", "margin_losses", None, dict(margin=x), losses, ROUNDING)
    gammas = np.array([0.01, 0.1, 1, 10])
    profiles = dict(similarity=np.exp(-np.outer(gammas, x**2)))
    yield case("2 rbf profiles", "rbf_profiles", None, dict(distance=x, gammas=gammas), profiles, ROUNDING)
