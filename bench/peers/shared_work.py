"""The headline searches and surfaces in NumPy and LAPACK, sharing work as the library does."""

from functools import partial

import numpy as np
from models import Array
from scipy.linalg import cho_factor, cho_solve, lapack
from scipy.special import expit
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import KFold, StratifiedKFold

Grid = dict[str, list[float]]


def ridge_path(K: Array, y: Array, alphas: list[float]) -> Array:
    """A column of dual coefficients for each alpha, from one reduction K = Q T Q' with T tridiagonal."""
    lwork = 64 * len(y)
    packed, diagonal, beside, tau, _ = lapack.dsytrd(K.T, lower=1, lwork=lwork, overwrite_a=1)
    rotate = partial(lapack.dormqr, "L", a=np.asfortranarray(packed[1:, :-1]), tau=tau, lwork=lwork)
    right = y[:, None].copy()
    right[1:] = rotate("T", c=right[1:])[0]
    duals = np.hstack([lapack.dptsv(diagonal + alpha, beside, right)[2] for alpha in alphas])
    duals[1:] = rotate("N", c=duals[1:])[0]
    return duals


def ridge_search(X: Array, y: Array, grid: Grid, folds: int) -> Array:
    scores = np.zeros((len(grid["alpha"]), len(grid["gamma"])))
    for column, gamma in enumerate(grid["gamma"]):
        K = rbf_kernel(X, gamma=gamma)
        for train, test in KFold(folds).split(X):
            duals = ridge_path(K[train][:, train], y[train], grid["alpha"])
            errors = K[test][:, train] @ duals - y[test, None]
            scores[:, column] += 1 - np.mean(errors**2, axis=0) / y[test].var()
    return scores.ravel() / folds


def descent_search(X: Array, y: Array, grid: Grid, folds: int) -> Array:
    """A column of weights for each candidate, so that an epoch of them all is two matrix products."""
    l1, rates = (values.ravel() for values in np.meshgrid(grid["l1"], grid["learningRate"], indexing="ij"))
    start = np.random.RandomState(42).normal(0, 0.01, (X.shape[1], 1))
    scores, shrink = np.zeros(len(rates)), rates * l1
    for train, test in StratifiedKFold(folds).split(X, y):
        rows, labels, steps = X[train], y[train, None], rates / len(train)
        W, b = np.tile(start, len(rates)), np.zeros(len(rates))
        for _ in range(500):
            errors = expit(rows @ W + b) - labels
            W -= steps * (rows.T @ errors)
            W -= np.clip(W, -shrink, shrink)
            b -= steps * errors.sum(axis=0)
        scores += np.mean((X[test] @ W + b > 0) == y[test, None], axis=0)
    return scores / folds


def ridge_surface(X: Array, y: Array, axis: Array, gamma: float, alpha: float) -> Array:
    K = rbf_kernel(X, gamma=gamma)
    K.flat[:: len(y) + 1] += alpha
    dual = cho_solve(cho_factor(K.T, overwrite_a=True, check_finite=False), y, check_finite=False)
    across, up = (np.exp(-gamma * (axis[:, None] - feature) ** 2) for feature in X.T)
    return ((up * dual) @ across.T).ravel()
