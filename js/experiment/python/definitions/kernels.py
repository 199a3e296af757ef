"""Kernel matrices, and models that take every kernel option."""

from __future__ import annotations

from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import pairwise_kernels
from sklearn.svm import SVC, SVR


def gamma_for(gamma: float | str | None, X: np.ndarray) -> float:
    if gamma == "scale":
        return 1 / (X.shape[1] * X.var()) if X.var() > 0 else 1.0
    return 1 / X.shape[1] if gamma in (None, "auto") else gamma


def kernel_for(model: BaseEstimator, X: np.ndarray) -> partial:
    """A function from two sets of rows to their kernel matrix."""
    params = {"gamma": gamma_for(model.gamma, X), "degree": model.degree, "coef0": model.coef0}
    return partial(pairwise_kernels, metric=model.kernel, filter_params=True, **params)


class AnyKernelSVC(SVC):
    """SVC knows few kernels by name, but it takes a function."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> AnyKernelSVC:
        self.model_ = SVC(**self.get_params()).set_params(kernel=kernel_for(self, X)).fit(X, y)
        self.classes_ = self.model_.classes_
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.model_.decision_function(X)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X)


class AnyKernelSVR(SVR):
    """SVR knows few kernels by name, but it takes a function."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> AnyKernelSVR:
        self.model_ = SVR(**self.get_params()).set_params(kernel=kernel_for(self, X)).fit(X, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X)


class ScaledKernelRidge(KernelRidge):
    """It also takes gamma="scale", as SVC does."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> ScaledKernelRidge:
        params = self.get_params() | {"gamma": gamma_for(self.gamma, X)}
        self.model_ = KernelRidge(**params).fit(X, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X)
