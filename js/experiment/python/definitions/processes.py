"""The Gaussian process."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.gaussian_process import GaussianProcessClassifier, GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, Kernel, Matern, WhiteKernel
from sklearn.multiclass import OneVsRestClassifier

from .kernels import Formula


class FormulaKernel(Kernel):
    """A formula, as scikit-learn's Gaussian process takes a kernel."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula

    def __call__(self, X: np.ndarray, Y: np.ndarray | None = None) -> np.ndarray:
        return self.formula.matrix(X, Y)

    def diag(self, X: np.ndarray) -> np.ndarray:
        return np.diag(self(X)).copy()

    def is_stationary(self) -> bool:
        return False


def tuned_formula(process: BaseEstimator, X: np.ndarray, y: np.ndarray) -> Formula:
    """Climbs from the given values alone, so it may end on a lower peak than kernelscope does."""
    given = {
        name: np.asarray(value, float)
        for name, value in process.kernel.params.items()
        if name not in process.kernel.fixed
    }
    ends = np.cumsum([0, *(value.size for value in given.values())])

    def formula_at(offsets: np.ndarray) -> Formula:
        formula = clone(process.kernel)
        for at, (name, value) in enumerate(given.items()):
            offset = offsets[ends[at] : ends[at + 1]].reshape(value.shape)
            formula.params[name] = np.where(value > 0, value * np.exp(offset), value + offset)
        return formula

    def loss(offsets: np.ndarray) -> float:
        try:
            fitted = clone(process).set_params(kernel=formula_at(offsets), optimize=False).fit(X, y)
        except (ValueError, np.linalg.LinAlgError):
            return 1e10
        return -fitted.model_.log_marginal_likelihood_value_

    return formula_at(minimize(loss, np.zeros(ends[-1]), jac="3-point").x) if given else process.kernel


@dataclass(eq=False)
class GaussianProcess(RegressorMixin, BaseEstimator):
    """GaussianProcessRegressor, with its kernel built from plain settings."""

    kernel: str = "rbf"
    length_scale: float = 1
    signal_variance: float = 1
    noise_variance: float = 1e-10
    nu: float = 1.5
    normalize_y: bool = False
    optimize: bool = False

    def fit(self, X: np.ndarray, y: np.ndarray) -> GaussianProcess:
        shape = RBF if str(self.kernel) == "rbf" else partial(Matern, nu=self.nu)
        if getattr(self.kernel, "function", None):
            kernel = FormulaKernel(tuned_formula(self, X, y) if self.optimize else self.kernel)
            options = {"alpha": self.noise_variance, "optimizer": None}
        elif self.optimize:
            # The likelihood can have several peaks, so the search starts from many places.
            size, width = 1 if self.normalize_y else np.mean(y**2), X.std(axis=0).max()
            kernel = ConstantKernel(size, (1e-5 * size, 1e5 * size))
            kernel *= shape(width, (1e-3 * width, 1e4 * width))
            kernel += WhiteKernel(size / 10, (1e-10 * size, 10 * size))
            options = {"n_restarts_optimizer": 20, "random_state": 0}
        else:
            kernel = self.signal_variance * shape(self.length_scale)
            options = {"alpha": self.noise_variance, "optimizer": None}
        self.model_ = GaussianProcessRegressor(kernel, normalize_y=self.normalize_y, **options).fit(X, y)
        return self

    def predict(self, X: np.ndarray, **options: object) -> np.ndarray:
        return self.model_.predict(X, **options)


@dataclass(eq=False)
class LaplaceClassifier(ClassifierMixin, BaseEstimator):
    """GaussianProcessClassifier, with its kernel built from plain settings."""

    kernel: str = "rbf"
    length_scale: float = 1
    signal_variance: float = 1
    nu: float = 1.5
    optimize: bool = False

    def fit(self, X: np.ndarray, y: np.ndarray) -> LaplaceClassifier:
        self.classes_ = np.unique(y)
        if len(self.classes_) > 2:
            self.model_ = OneVsRestClassifier(clone(self)).fit(X, y)
            return self
        shape = RBF if str(self.kernel) == "rbf" else partial(Matern, nu=self.nu)
        options = {"optimizer": None}
        if getattr(self.kernel, "function", None):
            kernel = FormulaKernel(tuned_formula(self, X, y) if self.optimize else self.kernel)
        elif self.optimize:
            width = np.sqrt(X.var(axis=0).sum()) or 1
            kernel = ConstantKernel(1, (1e-5, 1e8)) * shape(width, (1e-3 * width, 1e4 * width))
            options = {"n_restarts_optimizer": 3, "random_state": 0}
        else:
            kernel = self.signal_variance * shape(self.length_scale)
        self.model_ = GaussianProcessClassifier(kernel, **options).fit(X, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict_proba(X)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """Log-odds; with more than two classes, each one's log probability against the rest."""
        if len(self.classes_) > 2:
            return log_expit(self.model_.decision_function(X))
        return logit(np.clip(self.predict_proba(X)[:, 1], 1e-15, 1 - 1e-15))
