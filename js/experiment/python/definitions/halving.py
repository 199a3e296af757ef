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
    """scikit-learn's samples of each fold, continued to two rows and to a row of each class."""

    def __init__(self, halving: object, classes: tuple[bool, bool], weights: np.ndarray | None) -> None:
        self.halving, self.classes, self.weights = halving, classes, weights

    def sample(self, rows: np.ndarray, y: np.ndarray, needs_classes: bool) -> np.ndarray:
        shuffled = np.random.RandomState(self.halving.random_state).permutation(rows)
        kept = np.arange(len(rows)) < int(self.halving.fraction * len(rows))
        counted = np.arange(len(rows)) if self.weights is None else np.flatnonzero(self.weights[shuffled] > 0)
        kept[counted[:2]] = True
        if needs_classes:
            kept[counted[np.unique(y[shuffled[counted]], return_index=True)[1]]] = True
        return shuffled[kept]

    def split(self, X: np.ndarray, y: np.ndarray, **groups: object) -> Iterator[list[np.ndarray]]:
        for fold in self.halving.base_cv.split(X, y, **groups):
            yield [self.sample(rows, np.asarray(y), needs) for rows, needs in zip(fold, self.classes)]


class SafeRounds:
    """No round lacks a class, ties go the same way on every machine, and `refit` picks the winner."""

    enabled_by = enable_halving_search_cv  # Until this is imported, scikit-learn hides its halving searches.
    _parameter_constraints: ClassVar[dict] = {}

    def fit(self, X: np.ndarray, y: np.ndarray, **params: object) -> SafeRounds:
        self.weights_ = params.get("sample_weight")
        return super().fit(X, y, **params)

    def _run_search(self, evaluate_candidates: Callable, callback_ctx: object = None) -> None:
        has_classes = is_classifier(self.estimator)
        is_accuracy = self.scoring == "accuracy" or repr(self.scoring).startswith(
            "make_scorer(accuracy_score"
        )

        def evaluate(candidates: list, cv: object, **options: object) -> dict:
            samples = UsableSamples(cv, (has_classes, has_classes and not is_accuracy), self.weights_)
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
