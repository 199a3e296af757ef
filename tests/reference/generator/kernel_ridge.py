"""Kernel ridge regression."""

from collections.abc import Iterator

from sklearn.kernel_ridge import KernelRidge

from .cases import DIRECT, Array, Data, Json, case, label
from .data import holdout, wave
from .kernels import gram


def kernel_ridge_predict(data: Data, params: Json) -> tuple[Array, Array]:
    model = KernelRidge(alpha=params["alpha"], kernel="precomputed")
    model.fit(gram(data.X, data.X, params), data.y)
    return model.dual_coef_, model.predict(gram(data.X_test, data.X, params))


def kernel_ridge_cases() -> Iterator[Json]:
    jobs: list[tuple[Data, Json]] = [
        (wave(), dict(kernel="linear", alpha=1.0)),
        (wave(), dict(kernel="poly", degree=3, gamma=0.5, coef0=1.0, alpha=0.1)),
        (wave(), dict(kernel="rbf", gamma=0.5, alpha=0.1)),
        (wave(), dict(kernel="rbf", gamma=5.0, alpha=1e-4)),
        (wave(), dict(kernel="laplacian", gamma=0.3, alpha=0.01)),
        (holdout("diabetes"), dict(kernel="rbf", gamma=0.02, alpha=0.5)),
    ]
    for data, params in jobs:
        dual, predict = kernel_ridge_predict(data, params)
        expected = dict(dual_coef=dual, predict=predict)
        yield case(f"{data.name} {label(params)}", "kernel_ridge", data, params, expected, DIRECT)
