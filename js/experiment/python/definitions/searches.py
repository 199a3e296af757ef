"""Scores, and the library's order and tie rule for a grid."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import product
from numbers import Real

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.preprocessing import label_binarize


def evidence(model: BaseEstimator, X: np.ndarray) -> np.ndarray:
    """How strongly each row speaks for the second class. A calibrated model has no decision values."""
    return model.decision_function(X) if hasattr(model, "decision_function") else model.predict_proba(X)[:, 1]


def area_against_rest(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, average: str, **options: object
) -> float:
    """The mean ROC AUC. scikit-learn's scorer refuses a model that has only decision values."""
    truth = label_binarize(y, classes=model.classes_)
    scores = model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X)
    return roc_auc_score(truth, scores, average=average, **options)


def mean_average_precision(model: BaseEstimator, X: np.ndarray, y: np.ndarray, **options: object) -> float:
    """Each class against the rest. In scikit-learn 1.6 the named score takes only two classes."""
    truth = label_binarize(y, classes=model.classes_)
    scores = model.decision_function(X) if hasattr(model, "decision_function") else model.predict_proba(X)
    return average_precision_score(truth, scores, **options)


def neg_brier_score(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None
) -> float:
    """Summed over the classes. In scikit-learn 1.6 the named score takes only two."""
    errors = model.predict_proba(X) - label_binarize(y, classes=model.classes_)
    return -np.average(np.sum(errors**2, axis=1), weights=sample_weight)


def neg_mean_cost(
    y: np.ndarray,
    predicted: np.ndarray,
    false_positive: float,
    false_negative: float,
    pos_label: object,
    sample_weight: np.ndarray | None = None,
) -> float:
    prices = np.where(y == pos_label, false_negative, false_positive)
    return -np.average(prices * (predicted != y), weights=sample_weight)


def symmetric_score(
    y: np.ndarray,
    predicted: np.ndarray,
    metric: Callable,
    pos_label: object,
    sample_weight: np.ndarray | None = None,
) -> float:
    """A score that treats both classes alike, but tells a threshold which of them is positive."""
    return metric(y == pos_label, predicted == pos_label, sample_weight=sample_weight)


def unshared(scorer: Callable) -> Callable:
    """Among several metrics, scikit-learn would hand this one the values of another's positive class."""
    return partial(scorer)


def in_written_order(*grids: dict) -> list[dict]:
    """The last key varies fastest. Left alone, scikit-learn would sort the keys."""
    return [
        {key: [value] for key, value in zip(grid, values)}
        for grid in grids
        for values in product(*grid.values())
    ]


def first_best(results: dict) -> int:
    """Of candidates that tie but for rounding, the first wins."""
    means = results["mean_test_score"]
    return int(np.argmax(means >= np.nanmax(means) - 1e-12))


def one_standard_error(results: dict, simpler: dict, needs: dict, repeats: float = 1) -> int:
    """The simplest setting within a standard error of the best, of those that differ from it only in numbers.

    `simpler` has -1 for a key whose lower values are simpler, and 1 for higher. `needs` has, for a key
    that can be idle, the values of other keys with which it is not. `repeats` is how many times
    over the folds test the rows.
    """
    best = first_best(results)
    means, settings = results["mean_test_score"], results["params"]
    top = settings[best]
    folds = sum(key.startswith("split") and key.endswith("_test_score") for key in results)
    floor = means[best] - results["std_test_score"][best] / np.sqrt(max(1, folds - 1) / repeats) - 1e-12

    def kind(setting: dict) -> dict:
        return {
            key: float if isinstance(value, Real) and not isinstance(value, bool) else value
            for key, value in setting.items()
        }

    def counts(key: str) -> bool:
        conditions = needs.get(key, {}).items()
        return kind(top).get(key) is float and all(top[k] in values for k, values in conditions if k in top)

    rivals = [at for at, setting in enumerate(settings) if means[at] >= floor and kind(setting) == kind(top)]
    signs = [(key, sign) for key, sign in simpler.items() if counts(key)]
    return min(
        rivals, key=lambda at: ([-sign * settings[at][key] for key, sign in signs], -round(means[at], 12))
    )


def best_score(search: BaseEstimator) -> float:
    return search.cv_results_["mean_test_score"][search.best_index_]
