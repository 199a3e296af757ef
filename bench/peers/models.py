"""The library's models that scikit-learn lacks, as one would write them in NumPy."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import pairwise_kernels
from sklearn.model_selection import StratifiedKFold

Array = NDArray[np.float64]


class KernelFeatures(TransformerMixin, BaseEstimator):
    def __init__(self, kernel: str, gamma: float) -> None:
        self.kernel, self.gamma = kernel, gamma

    def fit(self, X: Array, y: Any = None) -> Self:
        self.rows_ = X
        return self

    def transform(self, X: Array) -> Array:
        return pairwise_kernels(X, self.rows_, metric=self.kernel, gamma=self.gamma)


class KernelRidgeClassifier(ClassifierMixin, BaseEstimator):
    """For more than two classes: one regression for each, on targets of -1 and 1."""

    def __init__(self, kernel: str, gamma: float, alpha: float) -> None:
        self.kernel, self.gamma, self.alpha = kernel, gamma, alpha

    def fit(self, X: Array, y: Array) -> Self:
        self.classes_ = np.unique(y)
        targets = np.where(y[:, None] == self.classes_, 1.0, -1.0)
        self.ridge_ = KernelRidge(**self.get_params()).fit(X, targets)
        return self

    def predict(self, X: Array) -> Array:
        return self.classes_[self.ridge_.predict(X).argmax(axis=1)]


class KernelLogisticRegression:
    """Minimises C sum(log loss) + a'Ka / 2 by Newton's method, with one Cholesky factor a step."""

    def __init__(self, kernel: str, gamma: float, C: float) -> None:
        self.features, self.C = KernelFeatures(kernel, gamma), C

    def fit(self, X: Array, y: Array) -> Self:
        K = self.features.fit_transform(X)
        self.dual, self.intercept = np.zeros(len(y)), 0.0
        for _ in range(100):
            decision = K @ self.dual + self.intercept
            p = expit(decision)
            if np.abs(self.C * (y - p) - self.dual).max() < 1e-7 * self.C:
                return self
            # The step solves (K + 1 / w) a + b = decision + C (y - p) / w with sum(a) = 0.
            weight = self.C * p * (1 - p)
            system = K.copy()
            system.flat[:: len(y) + 1] += 1 / weight
            factor = cho_factor(system.T, overwrite_a=True, check_finite=False)
            right = np.c_[decision + self.C * (y - p) / weight, np.ones(len(y))]
            free, ones = cho_solve(factor, right, check_finite=False).T
            self.intercept = free.sum() / ones.sum()
            self.dual = free - self.intercept * ones
        raise RuntimeError("Newton's method did not converge")

    def decision_function(self, X: Array) -> Array:
        return self.features.transform(X) @ self.dual + self.intercept


def descend(X: Array, y: Array, learning_rate: float, l1: float) -> tuple[Array, float]:
    """500 epochs of proximal gradient descent on the mean log loss. Keeps no loss curve."""
    w, b = np.random.RandomState(42).normal(0, 0.01, X.shape[1]), 0.0
    rate, shrink = learning_rate / len(y), learning_rate * l1
    for _ in range(500):
        error = expit(X @ w + b) - y
        w -= rate * (error @ X)
        w -= np.minimum(np.maximum(w, -shrink), shrink)
        b -= rate * error.sum()
    return w, b


def descent_search(X: Array, y: Array, grid: dict[str, list[float]], folds: int) -> Array:
    parts = [(X[train], y[train], X[test], y[test]) for train, test in StratifiedKFold(folds).split(X, y)]

    def mean_accuracy(learning_rate: float, l1: float) -> float:
        scores = []
        for X_train, y_train, X_test, y_test in parts:
            w, b = descend(X_train, y_train, learning_rate, l1)
            scores.append(np.mean((X_test @ w + b > 0) == y_test))
        return float(np.mean(scores))

    return np.array([mean_accuracy(rate, l1) for l1 in grid["l1"] for rate in grid["learningRate"]])
