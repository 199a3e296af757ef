"""The data sets that several topics share."""

import csv
from functools import cache
from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn import datasets, model_selection

from .cases import FOLDER, Array, Data, Fold


def inline(name: str, X: Array, y: Array, X_test: Array, y_test: Array | None = None) -> Data:
    arrays = dict(X=X, y=y, X_test=X_test, y_test=y_test)
    return Data(name, X, y, X_test, y_test, {k: v for k, v in arrays.items() if v is not None})


@cache
def table(name: str) -> Data:
    with (FOLDER.parents[1] / "datasets" / f"{name}.csv").open(newline="") as stream:
        cells = np.array(list(csv.reader(stream))[1:])
    X, target = cells[:, :-1].astype(float), cells[:, -1]
    y = target.astype(float) if name == "diabetes" else np.unique(target, return_inverse=True)[1]
    return Data(name, X, y, X, y, {"csv": f"{name}.csv"})


def standardize(X: Array, basis: Array) -> Array:
    return (X - basis.mean(axis=0)) / basis.std(axis=0)


@cache
def holdout(name: str, scaled: bool = True) -> Data:
    full = table(name)
    train, test = split(np.arange(len(full.y)), test_size=30, random_state=0)
    X = standardize(full.X, full.X[train]) if scaled else full.X
    spec = dict(full.spec, train_rows=train, test_rows=test, standardize=scaled)
    key = f"{name}_{'scaled' if scaled else 'raw'}"
    return Data(key, X[train], full.y[train], X[test], full.y[test], spec)


@cache
def moons() -> Data:
    X, y = datasets.make_moons((70, 40), noise=0.25, random_state=3)
    X = X.round(4)
    return inline("moons", X[:80], y[:80], X[80:], y[80:])


@cache
def wave() -> Data:
    rng = RandomState(5)
    X = rng.uniform(-3, 3, (80, 2)).round(4)
    y = (2 + np.sin(X[:, 0]) + 0.3 * X[:, 1] + rng.normal(0, 0.2, 80)).round(4)
    return inline("wave", X[:60], y[:60], X[60:], y[60:])


def split(rows: Array, **params: Any) -> Fold:
    train, test = model_selection.train_test_split(rows, **params)
    return train, test


def folds(kind: str, y: Array, **params: Any) -> list[Fold]:
    splitter = {"kfold": model_selection.KFold, "stratified_kfold": model_selection.StratifiedKFold}
    return list(splitter[kind](**params).split(y, y))
