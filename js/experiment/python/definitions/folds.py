"""Splitters that scikit-learn lacks."""

from collections.abc import Iterator

import numpy as np
from sklearn.model_selection import GroupKFold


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
