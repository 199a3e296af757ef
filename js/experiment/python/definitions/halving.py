"""scikit-learn's successive halving, with the library's samples and its rule for ties."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import ClassVar

import numpy as np
from scipy.stats import rankdata
from sklearn.base import is_classifier
from sklearn.experimental import enable_halving_search_cv
from sklearn.model_selection import HalvingGridSearchCV, HalvingRandomSearchCV


class UsableSamples:
    """scikit-learn's samples of each fold, continued to two rows and to so many groups of each class."""

    def __init__(self, halving: object, classes: tuple[int, int], params: dict) -> None:
        self.halving, self.classes = halving, classes
        self.weights, self.groups = params.get("sample_weight"), params.get("groups")

    def sample(self, rows: np.ndarray, y: np.ndarray, of_each_class: int) -> np.ndarray:
        shuffled = np.random.RandomState(self.halving.random_state).permutation(rows)
        kept = np.arange(len(rows)) < int(self.halving.fraction * len(rows))
        counted = np.arange(len(rows)) if self.weights is None else np.flatnonzero(self.weights[shuffled] > 0)
        kept[counted[:2]] = True
        labels = y[shuffled[counted]]
        sources = shuffled if self.groups is None else self.groups[shuffled]
        for label in np.unique(labels) if of_each_class else []:
            places = counted[labels == label]
            firsts = np.sort(np.unique(sources[places], return_index=True)[1])
            kept[places[firsts[:of_each_class]]] = True
        return shuffled[kept]

    def split(self, X: np.ndarray, y: np.ndarray, **groups: object) -> Iterator[list[np.ndarray]]:
        for fold in self.halving.base_cv.split(X, y, **groups):
            yield [self.sample(rows, np.asarray(y), needs) for rows, needs in zip(fold, self.classes)]


class SafeRounds:
    """No round lacks a class, ties go the same way on every machine, and `refit` picks the winner."""

    enabled_by = enable_halving_search_cv  # Until this is imported, scikit-learn hides its halving searches.
    _parameter_constraints: ClassVar[dict] = {}

    def fit(self, X: np.ndarray, y: np.ndarray, **params: object) -> SafeRounds:
        self.row_params_ = params
        return super().fit(X, y, **params)

    @classmethod
    def rows_of_each_class(cls, model: object) -> int:
        """A calibration or a tuned threshold has folds of its own, and each needs every class."""
        inner = model[-1] if hasattr(model, "steps") else getattr(model, "estimator", None)
        within = 1 if inner is None else cls.rows_of_each_class(inner)
        if not hasattr(model, "cv"):
            return within
        folds = getattr(model.cv, "n_splits", 5)
        return max(folds, int(np.ceil(within * folds / (folds - 1))))

    def _run_search(self, evaluate_candidates: Callable, callback_ctx: object = None) -> None:
        has_classes = is_classifier(self.estimator)
        is_accuracy = self.scoring == "accuracy" or repr(self.scoring).startswith(
            "make_scorer(accuracy_score"
        )
        to_test = int(has_classes and not is_accuracy)

        def evaluate(candidates: list, cv: object, **options: object) -> dict:
            models = [self.estimator, *(value for setting in candidates for value in setting.values())]
            to_train = max(map(self.rows_of_each_class, models)) if has_classes else 0
            to_train *= 2 if "groups" in self.row_params_ and to_train > 1 else 1
            samples = UsableSamples(cv, (to_train, to_test), self.row_params_)
            results = evaluate_candidates(candidates, samples, **options)
            means = np.nan_to_num(results["mean_test_score"], nan=-np.inf)
            return {**results, "mean_test_score": rankdata(means, method="ordinal")}

        super()._run_search(evaluate, **({"callback_ctx": callback_ctx} if callback_ctx else {}))

    @staticmethod
    def _select_best_index(refit: Callable, _metric: str, results: dict) -> int:
        is_last = results["iter"] == max(results["iter"])
        return refit({**results, "mean_test_score": np.where(is_last, results["mean_test_score"], np.nan)})


class SafeHalvingGridSearchCV(SafeRounds, HalvingGridSearchCV):
    pass


class SafeHalvingRandomSearchCV(SafeRounds, HalvingRandomSearchCV):
    pass
