"""Classifiers and regressors."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, LabelBinarizer, label_binarize
from sklearn.utils.class_weight import compute_sample_weight

from .kernels import AnyKernelRidge, class_weights, kernel_for


class CodedClassifier(ClassifierMixin, BaseEstimator):
    """Regression on the labels as numbers: one column for two classes, else one for each."""

    def regress(
        self, model: BaseEstimator, X: np.ndarray, y: np.ndarray, **options: object
    ) -> CodedClassifier:
        low = -1 if self.coding == "signed" else 0
        self.coder_ = LabelBinarizer(neg_label=low).fit(y)
        self.classes_, self.cut_ = self.coder_.classes_, (low + 1) / 2
        self.model_ = model.fit(X, self.coder_.transform(y).squeeze(), **options)
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X) - self.cut_

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.coder_.inverse_transform(self.decision_function(X), threshold=0)


@dataclass(eq=False)
class CodedRidgeClassifier(CodedClassifier):
    alpha: float = 1
    fit_intercept: bool = True
    class_weight: dict | str | None = None
    coding: str = "signed"

    def fit(
        self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None
    ) -> CodedRidgeClassifier:
        model = Ridge(self.alpha, fit_intercept=self.fit_intercept)
        weights = compute_sample_weight(class_weights(self.class_weight, y, sample_weight), y)
        return self.regress(
            model, X, y, sample_weight=weights * (1 if sample_weight is None else sample_weight)
        )


@dataclass(eq=False)
class KernelRidgeClassifier(CodedClassifier):
    kernel: str = "linear"
    gamma: float | str | None = None
    degree: int = 3
    coef0: float = 1
    alpha: float = 1
    coding: str = "signed"

    def fit(
        self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None
    ) -> KernelRidgeClassifier:
        params = {"kernel": self.kernel, "gamma": self.gamma, "degree": self.degree, "coef0": self.coef0}
        return self.regress(AnyKernelRidge(self.alpha, **params), X, y, sample_weight=sample_weight)


@dataclass(eq=False)
class KernelLogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression on features whose dot products are the kernel."""

    kernel: str = "rbf"
    gamma: float | str | None = "scale"
    degree: int = 3
    coef0: float = 1
    C: float = 1
    fit_intercept: bool = True
    class_weight: dict | str | None = None
    tol: float = 1e-10
    max_iter: int = 100

    def fit(
        self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None
    ) -> KernelLogisticRegression:
        kernel = kernel_for(self, X, sample_weight)
        values, vectors = np.linalg.eigh(kernel(X))
        kept = values > 1e-14 * values[-1]
        basis = vectors[:, kept] / np.sqrt(values[kept])
        names = ["C", "fit_intercept", "tol", "max_iter"]
        model = LogisticRegression(solver="newton-cholesky", **{name: getattr(self, name) for name in names})
        model.set_params(class_weight=class_weights(self.class_weight, y, sample_weight))
        features = FunctionTransformer(lambda rows: kernel(rows, X) @ basis)
        model.fit(vectors[:, kept] * np.sqrt(values[kept]), y, sample_weight=sample_weight)
        self.model_ = make_pipeline(features, model)
        self.classes_ = model.classes_
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.model_.decision_function(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict_proba(X)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X)


@dataclass(eq=False)
class DescentLogisticRegression(ClassifierMixin, BaseEstimator):
    """Full-batch gradient descent on sum(log loss) / loss_divisor + l1 |w| + l2 |w|^2 / 2."""

    learning_rate: float = 0.25
    epochs: int = 500
    l1: float = 0
    l2: float = 0
    l1_method: str = "proximal"
    loss_divisor: float | None = None
    init_scale: float = 0.01
    random_state: int = 42

    def fit(
        self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None
    ) -> DescentLogisticRegression:
        self.classes_ = np.unique(y)
        targets = label_binarize(y, classes=self.classes_)
        outputs, rate = targets.shape[1], self.learning_rate
        random = np.random.RandomState(self.random_state)
        self.coef_ = random.normal(0, self.init_scale, (outputs, X.shape[1]))
        self.intercept_ = np.zeros(outputs)
        weights = np.ones(len(X)) if sample_weight is None else sample_weight
        divisor = self.loss_divisor or weights.sum()
        for _ in range(self.epochs):
            error = (self.predict_proba(X)[:, -outputs:] - targets) * weights[:, None] / divisor
            moved = self.coef_ - rate * (error.T @ X + self.l2 * self.coef_)
            if self.l1_method == "proximal":
                self.coef_ = np.sign(moved) * np.maximum(np.abs(moved) - rate * self.l1, 0)
            else:
                self.coef_ = moved - rate * self.l1 * np.sign(self.coef_)
            self.intercept_ -= rate * error.sum(axis=0)
        return self

    def logits(self, X: np.ndarray) -> np.ndarray:
        logits = X @ self.coef_.T + self.intercept_
        return logits if len(self.classes_) > 2 else np.hstack([np.zeros_like(logits), logits])

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.logits(X) if len(self.classes_) > 2 else self.logits(X)[:, 1]

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.logits(X), axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.logits(X).argmax(axis=1)]


@dataclass(eq=False)
class LeastSquares(RegressorMixin, BaseEstimator):
    """LinearRegression, with the same cut-off for singular values in every version of scikit-learn."""

    fit_intercept: bool = True
    tol: float | None = None

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> LeastSquares:
        center, level = (self.fit_intercept * np.average(values, 0, sample_weight) for values in (X, y))
        roots = np.ones(len(X)) if sample_weight is None else np.sqrt(sample_weight)
        self.coef_ = np.linalg.lstsq((X - center) * roots[:, None], (y - level) * roots, rcond=self.tol)[0]
        self.intercept_ = level - center @ self.coef_
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef_ + self.intercept_
