"""Successive halving, lists of grids, whole steps and several metrics, each by scikit-learn's own search."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import loguniform
from sklearn import model_selection
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import ElasticNet, LogisticRegression, Ridge, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from .cases import DIRECT, Data, Json, case
from .data import holdout

STEPS = dict(
    KernelRidge=lambda: KernelRidge(kernel="rbf"),
    LogisticRegression=lambda: LogisticRegression(tol=1e-12, solver="newton-cholesky"),
    ElasticNet=lambda: ElasticNet(tol=1e-13, max_iter=100_000),
    MinMaxScaler=MinMaxScaler,
    Ridge=Ridge,
    RidgeClassifier=RidgeClassifier,
)


def built(key: str, values: list | Json) -> object:
    """A step is written as its class's name, and a distribution as the library writes it."""
    if isinstance(values, dict):
        return loguniform(*values["loguniform"])
    return values if "__" in key else [STEPS[name]() if name in STEPS else name for name in values]


def kind_case(name: str, data: Data, search: str, model: str, grids: list[Json], **options: object) -> Json:
    fitted = getattr(model_selection, search)(
        make_pipeline(StandardScaler(), STEPS[model]()),
        [{key: built(key, values) for key, values in grid.items()} for grid in grids],
        cv=3,
        **options,
    ).fit(data.X, data.y)
    found = fitted.cv_results_
    columns = [key for key in found if key.startswith(("mean_t", "std_t")) or key in ("iter", "n_resources")]
    if "iter" not in found:
        columns += [key for key in found if key.startswith("rank_")]
    expected = {key: np.asarray(found[key]) for key in columns}
    expected |= dict(best_index=fitted.best_index_, test_score=fitted.score(data.X_test, data.y_test))
    params = dict(search=search, model=model, grids=[list(grid.items()) for grid in grids], options=options)
    return case(name, "search_kind", data, params, expected, 100 * DIRECT)


def search_kind_cases() -> Iterator[Json]:
    diabetes, cancer = holdout("diabetes", False), holdout("breast_cancer", False)
    grid = dict(kernelridge__alpha=[0.01, 0.1, 1.0, 10.0], kernelridge__gamma=[0.001, 0.003, 0.01, 0.1, 1.0])
    drawn = dict(
        kernelridge__alpha=dict(loguniform=[0.01, 10]), kernelridge__gamma=dict(loguniform=[1e-3, 1])
    )
    linear = dict(kernelridge__alpha=[0.5, 50.0], kernelridge__kernel=["linear"])
    for name, search, grids, options in [
        ("halving", "HalvingGridSearchCV", [grid], {}),
        ("halving in twos", "HalvingGridSearchCV", [grid, linear], dict(factor=2, min_resources=20)),
        (
            "aggressive halving",
            "HalvingGridSearchCV",
            [grid],
            dict(factor=2, min_resources=60, max_resources=250, aggressive_elimination=True),
        ),
        ("halving of draws", "HalvingRandomSearchCV", [drawn], dict(min_resources=30)),
        ("draws from two grids", "RandomizedSearchCV", [drawn, linear], dict(n_iter=8)),
        ("draws from two lists", "RandomizedSearchCV", [grid, linear], dict(n_iter=12)),
    ]:
        yield kind_case(name, diabetes, search, "KernelRidge", grids, random_state=4, **options)
    yield kind_case(
        "halving of classes",
        cancer,
        "HalvingGridSearchCV",
        "LogisticRegression",
        [dict(logisticregression__C=[0.003, 0.01, 0.1, 1.0, 10.0])],
        scoring="neg_log_loss",
        random_state=0,
    )
    yield kind_case(
        "whole steps",
        diabetes,
        "GridSearchCV",
        "Ridge",
        [
            dict(ridge=["Ridge", "ElasticNet"], ridge__alpha=[0.1, 3.0]),
            dict(ridge__alpha=[1.0], standardscaler=["MinMaxScaler", "passthrough"]),
        ],
        return_train_score=True,
    )
    yield kind_case(
        "several metrics",
        cancer,
        "GridSearchCV",
        "RidgeClassifier",
        [dict(ridgeclassifier__alpha=[0.01, 30.0, 3000.0])],
        scoring=["accuracy", "precision", "roc_auc"],
        refit="roc_auc",
        return_train_score=True,
    )
