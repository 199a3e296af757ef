"""Scaling, polynomial features, PCA and correlation."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn import preprocessing
from sklearn.decomposition import PCA

from .cases import DIRECT, ROUNDING, Data, Json, case, label
from .data import holdout, inline, table


def scaler_case(data: Data, tolerance: float) -> Json:
    model = preprocessing.StandardScaler().fit(data.X)
    expected = dict(mean=model.mean_, scale=model.scale_, transform_head=model.transform(data.X_test[:5]))
    return case(f"scaler {data.name}", "standard_scaler", data, {}, expected, tolerance)


def min_max_case(data: Data, **params: Any) -> Json:
    model = preprocessing.MinMaxScaler(**params).fit(data.X)
    scaled = model.transform(data.X_test[:5])
    names = ("data_min", "data_max", "data_range", "scale", "min")
    expected = {name: getattr(model, f"{name}_") for name in names}
    expected |= dict(transform_head=scaled, inverse_transform_head=model.inverse_transform(scaled))
    return case(f"min-max {data.name} {label(params)}", "min_max_scaler", data, params, expected, 1e-12)


def pca_case(data: Data, n_components: int) -> Json:
    model = PCA(n_components, svd_solver="full").fit(data.X)
    scores = model.transform(data.X_test[:5])
    expected = dict(
        components=model.components_,
        explained_variance=model.explained_variance_,
        explained_variance_ratio=model.explained_variance_ratio_,
        transform_head=scores,
        inverse_transform_head=model.inverse_transform(scores),
    )
    return case(f"pca {data.name}", "pca", data, dict(n_components=n_components), expected, DIRECT)


def polynomial_cases() -> Iterator[Json]:
    X = np.array([[2.0, 3.0, 5.0], [-0.5, 0.0, 1.5]])
    data = inline("primes", X, np.zeros(2), X)
    for degree, bias, interactions in [
        (1, False, False),
        (2, True, False),
        (4, False, False),
        (3, True, True),
    ]:
        params = dict(degree=degree, include_bias=bias, interaction_only=interactions)
        model = preprocessing.PolynomialFeatures(**params).fit(X)
        expected = dict(powers=model.powers_, transform=model.transform(X))
        yield case(label(params), "polynomial_features", data, params, expected, ROUNDING)


def preprocessing_cases() -> Iterator[Json]:
    X = np.c_[np.full(7, 0.1), 1e8 + np.arange(7.0), np.arange(7.0) ** 2]
    yield scaler_case(inline("constant_and_offset", X, np.zeros(7), X), 1e-12)
    yield scaler_case(holdout("breast_cancer", False), 1e-12)
    flat = np.c_[np.full(4, 7.0), np.arange(4) * 1e-16, [3, -1, 2, 0]]
    beyond = inline("flat_and_beyond", flat, np.zeros(4), np.array([[9, 1, 5], [0, -1, -4], [7, 0, 1.5]]))
    for data in (beyond, holdout("breast_cancer", False)):
        yield min_max_case(data)
        yield min_max_case(data, feature_range=(-1, 2), clip=True)
    yield from polynomial_cases()
    wide = RandomState(2).normal(size=(6, 10)).round(3)
    yield pca_case(inline("wide", wide, np.zeros(6), wide), 3)
    for data, k in [(table("iris"), 4), (table("breast_cancer"), 2), (holdout("wine"), 5)]:
        yield pca_case(data, k)
    for data in (table("iris"), table("breast_cancer")):
        expected = dict(matrix=np.corrcoef(data.X, rowvar=False))
        yield case(f"correlation {data.name}", "correlation", data, {}, expected, 1e-12)
