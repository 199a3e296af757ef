"""What scikit-learn lacks for folds of whole groups, and a test over folds."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.special import stdtr
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import Pipeline
from sklearn.utils.metadata_routing import MetadataRouter, MethodMapping


class RepeatedGroupFolds(GroupKFold):
    """Shuffled folds of whole groups, cut several times over."""

    def __init__(self, splitter: type, n_splits: int, n_repeats: int, random_state: int) -> None:
        super().__init__(n_splits, shuffle=True, random_state=random_state)
        self.splitter, self.n_repeats = splitter, n_repeats

    def split(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Iterator[tuple]:
        random = np.random.RandomState(self.random_state)
        for _ in range(self.n_repeats):
            yield from self.splitter(self.n_splits, shuffle=True, random_state=random).split(X, y, groups)

    def get_n_splits(self, *_rows: object, **_named: object) -> int:
        return self.n_splits * self.n_repeats


class CalibratedOnGroups(CalibratedClassifierCV):
    """Without an ensemble, scikit-learn does not pass the groups on to its splitter."""

    def fit(
        self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None, **params: object
    ) -> CalibratedOnGroups:
        splitter = self.cv
        self.cv = list(splitter.split(X, y, params.pop("groups")))
        return super().fit(X, y, sample_weight, **params).set_params(cv=splitter)


class CalibratedByLabel(CalibratedClassifierCV):
    """scikit-learn numbers the classes in its folds, so the model's class weights must be numbered too."""

    def fit(
        self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None, **params: object
    ) -> CalibratedByLabel:
        given = self.estimator
        classes, codes = np.unique(y, return_inverse=True)
        if isinstance(given.class_weight, dict):
            weights = {code: given.class_weight.get(label, 1) for code, label in enumerate(classes)}
            self.estimator = clone(given).set_params(class_weight=weights)
        super().fit(X, codes, sample_weight, **params)
        self.estimator, self.classes_ = given, classes
        return self


class CalibratedOnGroupsByLabel(CalibratedOnGroups, CalibratedByLabel):
    pass


class PipelineOfGroups(Pipeline):
    """Takes the rows' groups whichever model it ends with, and passes them to one that has folds."""

    def get_metadata_routing(self) -> MetadataRouter:
        to_split = MethodMapping().add(caller="fit", callee="split")
        return super().get_metadata_routing().add(folds=GroupKFold(), method_mapping=to_split)


def corrected_p_value(differences: np.ndarray, folds: list) -> float:
    """Nadeau and Bengio's two-sided t-test, which allows for the training rows that folds share."""
    if not differences.any():
        return 1.0
    ratio = sum(len(test) for _, test in folds) / sum(len(train) for train, _ in folds)
    error = np.sqrt((1 / len(differences) + ratio) * differences.var(ddof=1))
    return 2 * stdtr(len(differences) - 1, -abs(differences.mean()) / error)
