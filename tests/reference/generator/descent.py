"""Logistic regression by gradient descent, which scikit-learn lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState
from scipy.special import expit
from sklearn import linear_model, preprocessing

from .cases import DIRECT, ITERATIVE, Array, Data, Json, case, require_close
from .data import holdout, moons


@dataclass(frozen=True)
class Descent:
    """Full-batch descent on reduction(log loss) + l1 |w|_1 + l2 |w|^2 / 2."""

    learning_rate: float = 0.25
    epochs: int = 500
    l1: float = 0.0
    l2: float = 0.0
    l1_method: str = "proximal"
    reduction: str = "mean"
    init_scale: float = 0.01
    random_state: int = 42

    def step(self, X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
        error = (expit(X @ w + b) - y) / (len(y) if self.reduction == "mean" else 1)
        moved = w - self.learning_rate * (error @ X + self.l2 * w)
        shrink = self.learning_rate * self.l1
        if self.l1_method == "proximal":
            moved -= np.clip(moved, -shrink, shrink)
        else:
            moved -= shrink * np.sign(w)
        return moved, b - self.learning_rate * error.sum()

    def path(self, X: Array, y: Array) -> list[tuple[Array, float]]:
        """Weights and intercept after 0, 1, ..., epochs updates."""
        states = [(RandomState(self.random_state).normal(0, self.init_scale, X.shape[1]), 0.0)]
        for _ in range(self.epochs):
            states.append(self.step(X, y, *states[-1]))
        return states


def log_loss(decision: Array, y: Array) -> float:
    return float(np.logaddexp(0, np.where(y == 1, -decision, decision)).mean())


def loss_curve(path: list[tuple[Array, float]], X: Array, y: Array, at: Sequence[int]) -> list[float]:
    return [log_loss(X @ path[k][0] + path[k][1], y) for k in at]


def descent_case(name: str, data: Data, descent: Descent, degree: int = 1) -> Json:
    expand = preprocessing.PolynomialFeatures(degree, include_bias=False).fit_transform
    X, X_test = expand(data.X), expand(data.X_test)
    path, at = descent.path(X, data.y), [0, 1, 2, 10, descent.epochs]
    w, b = path[-1]
    expected = dict(
        coef=w,
        intercept=b,
        zero_count=int(np.sum(w == 0)),
        train_loss=loss_curve(path, X, data.y, at),
        test_loss=loss_curve(path, X_test, np.asarray(data.y_test), at),
        predict_proba=expit(X_test @ w + b),
    )
    params = dict(vars(descent), degree=degree, loss_after_updates=at)
    return case(name, "descent_logistic", data, params, expected, DIRECT)


def descent_limit_case(name: str, l1: float, l2: float) -> Json:
    """A long run must land on the optimum that an unrelated solver finds."""
    data, descent = holdout("breast_cancer"), Descent(epochs=10_000, l1=l1, l2=l2)
    penalty = dict(C=1 / (len(data.y) * (l1 + l2)), l1_ratio=l1 / (l1 + l2))
    solver = dict(solver="saga", tol=1e-12, max_iter=20_000, random_state=0)
    model = linear_model.LogisticRegression(**penalty, **solver).fit(data.X, data.y)
    require_close(descent.path(data.X, data.y)[-1][0], model.coef_[0], 1e-8)
    expected = dict(coef=model.coef_[0], intercept=model.intercept_[0])
    return case(name, "descent_logistic", data, dict(vars(descent), degree=1), expected, ITERATIVE)


def descent_cases() -> Iterator[Json]:
    cancer = holdout("breast_cancer")
    yield descent_case("no penalty", cancer, Descent())
    yield descent_case("zero start", cancer, Descent(init_scale=0.0, epochs=50))
    yield descent_case("l2", cancer, Descent(l2=0.1))
    yield descent_case("summed loss", cancer, Descent(5e-4, l1=5.0, l2=5.0, reduction="sum"))
    for method in ("proximal", "subgradient"):
        yield descent_case(f"l1 {method}", cancer, Descent(l1=0.05, l1_method=method))
        both = Descent(0.1, 300, l1=0.01, l2=0.01, l1_method=method, random_state=7)
        yield descent_case(f"cubic l1 l2 {method}", moons(), both, degree=3)
    yield descent_limit_case("converges to the l2 optimum", 0.0, 0.1)
    yield descent_limit_case("converges to the elastic-net optimum", 0.05, 0.05)
