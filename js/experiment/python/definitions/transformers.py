"""Steps that make features."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import factorial
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import KernelPCA
from sklearn.kernel_approximation import Nystroem
from sklearn.preprocessing import KernelCenterer, PolynomialFeatures

from .kernels import gamma_for, kernel_for


class AnyKernelNystroem(Nystroem):
    def fit(self, X: np.ndarray, y: np.ndarray | None = None) -> AnyKernelNystroem:
        self.kernel_ = kernel_for(self, X)
        self.components_ = X[
            np.random.RandomState(self.random_state).permutation(len(X))[: self.n_components]
        ]
        U, values, V = np.linalg.svd(self.kernel_(self.components_))
        self.normalization_ = U / np.sqrt(np.maximum(values, 1e-12)) @ V
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.kernel_(X, self.components_) @ self.normalization_.T


class AnyKernelPCA(KernelPCA):
    """A component whose eigenvalue is negative is 0."""

    def fit(self, X: np.ndarray, y: np.ndarray | None = None) -> AnyKernelPCA:
        self.rows_, self.kernel_ = X, kernel_for(self, X)
        K = self.kernel_(X)
        self.centerer_ = KernelCenterer().fit(K)
        values, vectors = np.linalg.eigh(self.centerer_.transform(K))
        values, vectors = values[::-1][: self.n_components], vectors[:, ::-1][:, : self.n_components]
        varies = values > max(1e-12 * values[0], 4 * np.finfo(float).eps * len(X) * np.abs(K).max())
        signs = np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(len(values))])
        self.weights_ = vectors * signs * varies / np.sqrt(np.where(varies, values, 1))
        if self.remove_zero_eig or self.n_components is None:
            self.weights_ = self.weights_[:, : max(varies.sum(), 1)]
        if self.fit_inverse_transform:
            self.projected_ = self.transform(X)
            # A default gamma stays that of the rows, though the components are fewer.
            self.back_ = partial(self.kernel_, gamma=gamma_for(self.gamma, X, None))
            self.dual_coef_ = np.linalg.solve(self.back_(self.projected_) + self.alpha * np.eye(len(X)), X)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.centerer_.transform(self.kernel_(X, self.rows_)) @ self.weights_

    def fit_transform(self, X: np.ndarray, y: np.ndarray | None = None) -> np.ndarray:
        return self.fit(X).transform(X)

    def inverse_transform(self, X: np.ndarray) -> np.ndarray:
        return self.back_(X, self.projected_) @ self.dual_coef_


@dataclass(eq=False)
class KernelFeatures(TransformerMixin, BaseEstimator):
    """A row becomes its kernel values against the training rows."""

    kernel: str = "rbf"
    gamma: float | str | None = None
    degree: int = 3
    coef0: float = 1
    jitter: float = 0

    def fit(self, X: np.ndarray, y: np.ndarray | None = None) -> KernelFeatures:
        self.centers_, self.kernel_ = X, kernel_for(self, X)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.kernel_(X, self.centers_)

    def fit_transform(self, X: np.ndarray, y: np.ndarray | None = None) -> np.ndarray:
        return self.fit(X).kernel_(X) + self.jitter * np.eye(len(X))


@dataclass(eq=False)
class WeightedPolynomialFeatures(TransformerMixin, BaseEstimator):
    """Weighted so that the dot product of two full rows is (gamma x.z + coef0)^degree."""

    degree: int | tuple = 2
    interaction_only: bool = False
    include_bias: bool = True
    weighting: str = "none"
    gamma: float = 1
    coef0: float = 1

    def fit(self, X: np.ndarray, y: np.ndarray | None = None) -> WeightedPolynomialFeatures:
        options = {"interaction_only": self.interaction_only, "include_bias": self.include_bias}
        self.terms_ = PolynomialFeatures(self.degree, **options).fit(X)
        degree, total = np.max(self.degree), self.terms_.powers_.sum(axis=1).astype(float)
        ways = factorial(degree) / factorial(degree - total) / factorial(self.terms_.powers_).prod(axis=1)
        self.weights_ = np.sqrt(ways * self.gamma**total * self.coef0 ** (degree - total))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.terms_.transform(X) * (self.weights_ if self.weighting == "kernel" else 1)
