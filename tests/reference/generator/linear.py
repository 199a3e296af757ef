"""Least squares, ridge, elastic net and logistic regression."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn import linear_model

from .cases import DIRECT, ITERATIVE, Array, Data, Json, case, label
from .data import holdout, inline, moons

EPS = float(np.finfo(float).eps)


def regression_case(op: str, model: Any, data: Data, params: Json, tolerance: float) -> Json:
    model.fit(data.X, data.y)
    expected = dict(coef=model.coef_, intercept=model.intercept_, predict=model.predict(data.X_test))
    if op == "linear_regression":
        expected["rank"] = model.rank_
    return case(f"{op} {data.name} {label(params)}", op, data, params, expected, tolerance)


def elastic_path_case(data: Data, params: Json) -> Json:
    X, y = data.X - data.X.mean(axis=0), data.y - data.y.mean()
    alphas, coefs, _ = linear_model.enet_path(X, y, tol=1e-14, max_iter=100_000, **params)
    expected = dict(alphas=alphas, coefs=coefs.T)
    return case(f"elastic_net_path {label(params)}", "elastic_net_path", data, params, expected, ITERATIVE)


def fit_logistic(X: Array, y: Array, **params: Any) -> Any:
    solver = dict(solver="newton-cholesky", tol=1e-14, max_iter=500)
    return linear_model.LogisticRegression(**solver, **params).fit(X, y)


def logistic_case(data: Data, params: Json) -> Json:
    model = fit_logistic(data.X, data.y, **params)
    expected = dict(
        coef=model.coef_,
        intercept=model.intercept_,
        predict_proba=model.predict_proba(data.X_test),
        predict=model.predict(data.X_test),
    )
    return case(
        f"logistic {data.name} {label(params)}", "logistic_regression", data, params, expected, ITERATIVE
    )


def degenerate_designs() -> list[Data]:
    X = RandomState(6).randint(-9, 10, (24, 12)).astype(float)
    repeated, y = np.c_[X[:, :3], X[:, 0] + X[:, 1]], X[:, 0] + 0.25 * X[:, 11]
    return [inline("collinear", repeated[:20], y[:20], repeated[20:]), inline("wide", X[:6], y[:6], X[6:10])]


def linear_cases() -> Iterator[Json]:
    raw, scaled = holdout("diabetes", False), holdout("diabetes")
    for data, intercept in product([raw, *degenerate_designs()], (True, False)):
        params: Json = dict(fit_intercept=intercept)
        model = linear_model.LinearRegression(tol=max(data.X.shape) * EPS, **params)
        yield regression_case("linear_regression", model, data, params, DIRECT)
    for data, alpha, intercept in product([raw, *degenerate_designs()], (0.1, 50.0), (True, False)):
        params = dict(alpha=alpha, fit_intercept=intercept)
        yield regression_case("ridge", linear_model.Ridge(solver="svd", **params), data, params, DIRECT)
    for params in (dict(alpha=2.0, l1_ratio=1.0), dict(alpha=0.5, l1_ratio=0.5)):
        model = linear_model.ElasticNet(tol=1e-14, max_iter=100_000, **params)
        yield regression_case("elastic_net", model, scaled, params, ITERATIVE)
    for data, params in product(
        [raw, degenerate_designs()[1]],
        [dict(alpha=0.3, l1_ratio=0.0), dict(alpha=0.3, positive=True), dict(alpha=0.3, fit_intercept=False)],
    ):
        model = linear_model.ElasticNet(tol=1e-14, max_iter=1_000_000, **params)
        yield regression_case("elastic_net", model, data, params, ITERATIVE)
    yield elastic_path_case(scaled, dict(l1_ratio=0.9, alphas=12, eps=0.01))
    for params in (dict(C=0.01), dict(C=1.0), dict(C=100.0), dict(C=1.0, class_weight="balanced")):
        yield logistic_case(holdout("breast_cancer"), params)
    yield logistic_case(moons(), dict(C=1.0, fit_intercept=False))
    for name in ("iris", "wine"):
        yield logistic_case(holdout(name), dict(C=1.0))
