"""Fits, metrics and a search on rows with fractional weights.

No case has gamma "scale" or a weight of 0, and only logistic regression has "balanced" classes:
elsewhere scikit-learn does not treat a weight as a repeated row.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn import config_context, metrics
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import ElasticNet, LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from .cases import DIRECT, ITERATIVE, ROUNDING, Array, Data, Json, case, label
from .data import holdout, moons, wave

# LIBSVM keeps kernel values in single precision.
SINGLE = 1e-5


def weights_for(rows: int) -> Array:
    return RandomState(rows).uniform(0.1, 3, rows).round(2)


def model_case(kind: Any, data: Data, params: Json, tolerance: float) -> Json:
    weights = weights_for(len(data.y))
    solver = {"solver": "newton-cholesky"} if kind is LogisticRegression else {}
    model = kind(**params, **solver).fit(data.X, data.y, sample_weight=weights)
    method = next(name for name in ("decision_function", "predict", "transform") if hasattr(model, name))
    expected = dict(values=getattr(model, method)(data.X_test))
    if hasattr(model, "score"):
        expected["score"] = model.score(data.X, data.y, sample_weight=weights)
    name = f"{kind.__name__} on {data.name}, {label(params)}"
    given = dict(params, type=kind.__name__, sample_weight=weights)
    return case(name, "weighted_model", data, given, expected, tolerance)


def model_cases() -> Iterator[Json]:
    yield model_case(StandardScaler, wave(), {}, DIRECT)
    for intercept in (True, False):
        for kind in (LinearRegression, Ridge):
            yield model_case(kind, wave(), dict(fit_intercept=intercept), DIRECT)
        yield model_case(ElasticNet, wave(), dict(alpha=0.1, fit_intercept=intercept, tol=1e-12), ITERATIVE)
    yield model_case(KernelRidge, wave(), dict(kernel="rbf", alpha=0.1), DIRECT)
    yield model_case(SVR, wave(), dict(gamma=0.5, tol=1e-9), SINGLE)
    for data in (moons(), holdout("iris")):
        yield model_case(SVC, data, dict(gamma=0.5, tol=1e-9), SINGLE)
        yield model_case(RidgeClassifier, data, {}, DIRECT)
        for class_weight in (None, "balanced"):
            yield model_case(LogisticRegression, data, dict(class_weight=class_weight, tol=1e-10), ITERATIVE)


def metric_case(metric: str, truth: Array, said: Array, **options: Any) -> Json:
    weights = weights_for(len(truth))
    value = getattr(metrics, metric)(truth, said, sample_weight=weights, **options)
    expected = dict(value=value[:2] if metric.endswith("curve") else value)
    params = dict(options, metric=metric, truth=truth, said=said, sample_weight=weights)
    name = f"{metric} of {said.ndim}-D answers, {label(options)}"
    return case(name, "weighted_metric", None, params, expected, ROUNDING)


def metric_cases() -> Iterator[Json]:
    random = RandomState(0)
    truth, predicted = random.randint(3, size=(2, 21))
    shares = random.randint(1, 8, 21) / 8
    table = np.column_stack([shares, (1 - shares) / 4, 3 * (1 - shares) / 4])
    for metric in ("accuracy_score", "balanced_accuracy_score", "matthews_corrcoef", "confusion_matrix"):
        yield metric_case(metric, truth, predicted)
    for metric in ("precision_score", "recall_score", "f1_score"):
        yield metric_case(metric, truth, predicted, average="weighted")
    for metric in ("average_precision_score", "log_loss", "brier_score_loss", "hinge_loss"):
        yield metric_case(metric, truth % 2, shares)
        yield metric_case(metric, truth, table)
    for metric in ("roc_auc_score", "roc_curve", "precision_recall_curve"):
        yield metric_case(metric, truth % 2, shares)
    yield metric_case("roc_auc_score", truth, table, multi_class="ovr", average="weighted")
    for metric in ("mean_squared_error", "mean_absolute_error", "r2_score"):
        yield metric_case(metric, shares + truth, shares)


def search_case(scoring: str) -> Json:
    data, grid = wave(), {"kernelridge__alpha": [0.01, 0.1, 1]}
    weights = weights_for(len(data.y))
    with config_context(enable_metadata_routing=True):
        steps = (StandardScaler(), KernelRidge(kernel="rbf"))
        model = make_pipeline(*(step.set_fit_request(sample_weight=True) for step in steps))
        scorer = metrics.get_scorer(scoring).set_score_request(sample_weight=True)
        search = GridSearchCV(model, grid, cv=3, scoring=scorer).fit(data.X, data.y, sample_weight=weights)
    expected = dict(means=search.cv_results_["mean_test_score"], predict=search.predict(data.X_test))
    params = dict(grid=grid, scoring=scoring, sample_weight=weights)
    return case(f"search by {scoring}", "weighted_search", data, params, expected, DIRECT)


def weight_cases() -> Iterator[Json]:
    yield from model_cases()
    yield from metric_cases()
    yield search_case("r2")
