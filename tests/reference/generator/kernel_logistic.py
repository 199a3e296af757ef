"""Logistic regression with a kernel, under either penalty."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from .cases import ITERATIVE, Array, Data, Json, accuracy, case, label, require_close
from .data import holdout, moons
from .descent import log_loss
from .kernels import gram
from .linear import fit_logistic


def bordered_solve(matrix: Array, column: Array, right: Array, total: float) -> tuple[Array, float]:
    """Solve matrix @ a + column * b = right together with sum(a) = total."""
    system = np.block([[matrix, column[:, None]], [np.ones((1, len(right))), np.zeros((1, 1))]])
    solution = np.linalg.lstsq(system, np.r_[right, total], rcond=None)[0]
    return solution[:-1], float(solution[-1])


def kernel_logistic(K: Array, y: Array, C: float) -> tuple[Array, float]:
    """Minimise C * sum(log loss) + a'Ka / 2: fit on a square root of K, then refine by Newton."""
    values, vectors = np.linalg.eigh(K)
    keep = values > 1e-13 * values[-1]
    root = vectors[:, keep] * np.sqrt(values[keep])
    start = fit_logistic(root, y, C=C)
    a, b = C * (y - start.predict_proba(root)[:, 1]), float(start.intercept_[0])
    for _ in range(5):
        p = expit(K @ a + b)
        slope = C * p * (1 - p)
        da, db = bordered_solve(np.eye(len(y)) + slope[:, None] * K, slope, C * (y - p) - a, -a.sum())
        a, b = a + da, b + db
    require_close(K @ a + b, start.decision_function(root), 1e-7)
    return a, b


def kernel_logistic_case(name: str, data: Data, params: Json) -> Json:
    K = gram(data.X, data.X, params)
    a, b = kernel_logistic(K, data.y, params["C"])
    expected = dict(
        intercept=b,
        objective=params["C"] * len(a) * log_loss(K @ a + b, data.y) + a @ K @ a / 2,
        decision_function=gram(data.X_test, data.X, params) @ a + b,
        train_accuracy=accuracy(K @ a + b, data.y),
    )
    return case(name, "kernel_logistic", data, params, expected, ITERATIVE)


def kernel_feature_logistic_case(name: str, data: Data, params: Json) -> Json:
    K = gram(data.X, data.X, params)
    model = fit_logistic(K, data.y, C=params["C"])
    w, decision = model.coef_[0], model.decision_function(K)
    expected = dict(
        intercept=model.intercept_[0],
        objective=params["C"] * len(w) * log_loss(decision, data.y) + w @ w / 2,
        decision_function=model.decision_function(gram(data.X_test, data.X, params)),
        train_accuracy=accuracy(decision, data.y),
    )
    return case(name, "logistic_on_kernel_matrix", data, params, expected, ITERATIVE)


def kernel_logistic_cases() -> Iterator[Json]:
    settings: list[Json] = [
        dict(kernel="linear", C=1.0),
        dict(kernel="poly", degree=3, gamma=0.5, coef0=1.0, C=1.0),
        dict(kernel="rbf", gamma=2.0, C=1.0),
        dict(kernel="rbf", gamma=2.0, C=1000.0),
    ]
    for params in settings:
        yield kernel_logistic_case(label(params), moons(), params)
        yield kernel_feature_logistic_case(f"kernel features {label(params)}", moons(), params)
    yield kernel_logistic_case(
        "breast cancer", holdout("breast_cancer"), dict(kernel="rbf", gamma=0.02, C=10.0)
    )
