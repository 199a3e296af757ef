"""Kernel matrices, and models that take every kernel option."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import pairwise_kernels
from sklearn.svm import SVC, SVR, NuSVC, NuSVR, OneClassSVM


def gamma_for(gamma: float | str | None, X: np.ndarray, weights: np.ndarray | None = None) -> float:
    if gamma == "scale":
        mean = np.average(X.mean(axis=1), weights=weights)
        return 1 / np.average(((X - mean) ** 2).sum(axis=1), weights=weights) if np.ptp(X) > 0 else 1.0
    return 1 / X.shape[1] if gamma in (None, "auto") else gamma


def class_weights(given: dict | str | None, y: np.ndarray, weights: np.ndarray | None) -> dict | None:
    """Balanced classes have equal total weights. scikit-learn may only count their rows."""
    if given != "balanced":
        return given
    classes, codes = np.unique(y, return_inverse=True)
    totals = np.bincount(codes, weights)
    return dict(zip(classes, totals.mean() / totals))


class KernelParams(dict):
    """The values of a formula's names. A search can set each, as in kernel__params__l."""

    def get_params(self, deep: bool = True) -> dict:
        return dict(self)

    def set_params(self, **values: object) -> KernelParams:
        self.update(values)
        return self


@dataclass(eq=False, repr=False)
class Formula(BaseEstimator):
    """A kernel as a function of one row x, many rows z and the values p of its names; or just a name."""

    text: str
    function: Callable | None
    params: KernelParams
    fixed: Sequence[str] = ()  # The names that a Gaussian process does not tune.

    def __repr__(self) -> str:
        return self.text

    def matrix(self, A: np.ndarray, B: np.ndarray | None = None, **own: float) -> np.ndarray:
        """Without B, the training rows A against themselves, where white noise counts."""
        p = {name: np.asarray(value, float) for name, value in (own | dict(self.params)).items()}
        z = np.asarray(A if B is None else B, float)
        K = np.empty((len(A), len(z), 1))
        for i, x in enumerate(np.asarray(A, float)):
            p["same row"] = (np.arange(len(z))[:, None] == i) & (B is None)
            K[i] = self.function(x[None], z, p)
        return K[:, :, 0]


def kernel_for(model: BaseEstimator, X: np.ndarray, weights: np.ndarray | None = None) -> Callable:
    """A function from two sets of rows to their kernel matrix, or from the training rows to theirs."""
    params = {"gamma": gamma_for(model.gamma, X, weights), "degree": model.degree, "coef0": model.coef0}
    if getattr(model.kernel, "function", None):
        return partial(model.kernel.matrix, **params)
    if model.gamma is None:
        del params["gamma"]  # Each kernel has a default of its own.
    return partial(pairwise_kernels, metric=str(model.kernel), filter_params=True, **params)


class OnKernelMatrix:
    """Gives a model of scikit-learn's the values of a kernel that it does not know."""

    def fit_on_matrix(
        self, model: BaseEstimator, X: np.ndarray, y: np.ndarray, weights: np.ndarray | None, **own: object
    ) -> OnKernelMatrix:
        self.rows_, self.kernel_ = X, kernel_for(self, X, weights)
        model.set_params(**self.get_params(deep=False) | {"kernel": "precomputed", "gamma": 1} | own)
        self.model_ = model.fit(self.kernel_(X), y, sample_weight=weights)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(self.kernel_(X, self.rows_))


class AnyKernelSVC(OnKernelMatrix, SVC):
    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> AnyKernelSVC:
        self.classes_ = np.unique(y)
        class_weight = class_weights(self.class_weight, y, sample_weight)
        return self.fit_on_matrix(SVC(), X, y, sample_weight, class_weight=class_weight)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.model_.decision_function(self.kernel_(X, self.rows_))


class AnyKernelSVR(OnKernelMatrix, SVR):
    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> AnyKernelSVR:
        return self.fit_on_matrix(SVR(), X, y, sample_weight)


class AnyKernelNuSVC(OnKernelMatrix, NuSVC):
    """Also applies the class weights, which NuSVC ignores."""

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> AnyKernelNuSVC:
        self.classes_ = np.unique(y)
        of_class = class_weights(self.class_weight, y, sample_weight) or {}
        weights = np.array([of_class.get(label, 1.0) for label in y])
        weights = weights if sample_weight is None else weights * sample_weight
        self.rows_, self.kernel_ = X, kernel_for(self, X, sample_weight)
        params = self.get_params(deep=False) | {"kernel": "precomputed", "gamma": 1, "class_weight": None}
        self.model_ = NuSVC(**params).fit(self.kernel_(X), y, sample_weight=weights)
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.model_.decision_function(self.kernel_(X, self.rows_))


class AnyKernelNuSVR(OnKernelMatrix, NuSVR):
    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> AnyKernelNuSVR:
        return self.fit_on_matrix(NuSVR(), X, y, sample_weight)


class AnyKernelOneClassSVM(OnKernelMatrix, OneClassSVM):
    def fit(
        self, X: np.ndarray, y: np.ndarray | None = None, sample_weight: np.ndarray | None = None
    ) -> AnyKernelOneClassSVM:
        return self.fit_on_matrix(OneClassSVM(), X, y, sample_weight)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.model_.decision_function(self.kernel_(X, self.rows_))


class AnyKernelRidge(OnKernelMatrix, KernelRidge):
    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> AnyKernelRidge:
        return self.fit_on_matrix(KernelRidge(), X, y, sample_weight)
