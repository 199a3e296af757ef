"""Grid searches with a scaler inside each fold."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn import linear_model, model_selection, preprocessing, svm
from sklearn.kernel_ridge import KernelRidge
from sklearn.pipeline import make_pipeline

from .cases import DIRECT, TIE, Array, Data, Json, case, without
from .data import folds, holdout, wave


def rank_candidates(scores: Array) -> Json:
    """The winner is the first candidate whose mean is within TIE of the best."""
    means = scores.mean(axis=1)
    tied = np.flatnonzero(means >= means.max() - TIE)
    return dict(
        fold_scores=scores,
        mean_scores=means,
        best_index=tied[0],
        tied_indices=tied,
        best_score=means[tied[0]],
    )


def search_case(data: Data, op: str, make: Callable[..., Any], fixed: Json, grid: Json, cv: Json) -> Json:
    candidates = list(model_selection.ParameterGrid(grid))
    parts = folds(cv["kind"], data.y, **without(cv, "kind"))
    models = [make_pipeline(preprocessing.StandardScaler(), make(**fixed, **choice)) for choice in candidates]
    expected = rank_candidates(
        np.array([model_selection.cross_val_score(m, data.X, data.y, cv=parts) for m in models])
    )
    expected["refit_test_score"] = (
        models[expected["best_index"]].fit(data.X, data.y).score(data.X_test, data.y_test)
    )
    params = dict(
        estimator=op, standardize_in_fold=True, fixed=fixed, grid=grid, candidates=candidates, cv=cv
    )
    return case(f"{op} {data.name}", "grid_search", data, params, expected, DIRECT)


def search_cases() -> Iterator[Json]:
    plain = dict(kind="kfold", n_splits=4, shuffle=True, random_state=1)
    stratified = dict(kind="stratified_kfold", n_splits=5, shuffle=True, random_state=42)
    svc_grid, tight = dict(C=[1.0, 10.0, 100.0], gamma=[0.01, 0.1, 1.0]), dict(kernel="rbf", tol=1e-9)
    for name in ("iris", "wine"):
        yield search_case(holdout(name, False), "svc", svm.SVC, tight, svc_grid, stratified)
    ridge_grid = dict(alpha=[0.01, 0.1, 1.0], gamma=[0.1, 1.0])
    yield search_case(wave(), "kernel_ridge", KernelRidge, dict(kernel="rbf"), ridge_grid, plain)
    yield search_case(
        holdout("diabetes", False), "ridge", linear_model.Ridge, {}, dict(alpha=[0.1, 10.0, 1000.0]), plain
    )
