"""Train/test splits and folds."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.random import RandomState
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, PredefinedSplit, StratifiedGroupKFold

from .cases import EXACT, Array, Json, case, label
from .data import folds, split, table


def label_sets() -> dict[str, Array]:
    shuffled = RandomState(9).permutation
    return {
        "tied": np.repeat([0, 1, 2], 7),
        "unsorted": np.r_[2, 0, 1, shuffled(np.repeat([0, 1, 2], [12, 5, 17]))],
        "cancer": table("breast_cancer").y,
    }


def holdout_cases() -> Iterator[Json]:
    for n, size, seed in [(10, 0.25, 0), (100, 0.07, 1), (25, 0.28, 2), (17, 5, 7), (569, 0.2, 42)]:
        params = dict(test_size=size, random_state=seed)
        train, test = split(np.arange(n), **params)
        params = dict(n=n, **params)
        yield case(label(params), "train_test_split", None, params, dict(train=train, test=test), EXACT)
    train, test = split(np.arange(11), test_size=0.3, shuffle=False)
    params = dict(n=11, test_size=0.3, shuffle=False)
    yield case(label(params), "train_test_split", None, params, dict(train=train, test=test), EXACT)
    for (name, y), (size, seed) in product(label_sets().items(), [(0.2, 42), (0.35, 1)]):
        params = dict(test_size=size, random_state=seed)
        train, test = split(np.arange(len(y)), stratify=y, **params)
        title, params = f"stratified {name} {label(params)}", dict(params, n=len(y), stratify=y)
        yield case(title, "train_test_split", None, params, dict(train=train, test=test), EXACT)


def group_cases() -> Iterator[Json]:
    """Small groups tie often, and with many classes NumPy's order of summing settles the ties."""
    random = RandomState(4)
    settings = [dict(n_splits=3), dict(n_splits=9), dict(n_splits=5, shuffle=True, random_state=42)]
    splitters = dict(group_kfold=GroupKFold, stratified_group_kfold=StratifiedGroupKFold)
    for n, n_groups, n_classes in [(40, 12, 2), (90, 45, 3), (160, 70, 11)]:
        y, groups = random.permutation(n) % n_classes, random.randint(0, n_groups, n) * 3
        for (kind, splitter), params in product(splitters.items(), settings):
            expected = dict(test_folds=[test for _, test in splitter(**params).split(y, y, groups)])
            title = f"{kind} of {n} rows {label(params)}"
            yield case(title, kind, None, dict(params, y=y, groups=groups), expected, EXACT)
        params = dict(test_size=0.3, random_state=n)
        train, test = next(GroupShuffleSplit(**params).split(y, y, groups))
        title, params = f"whole groups of {n} rows", dict(params, n=n, groups=groups)
        yield case(title, "train_test_split", None, params, dict(train=train, test=test), EXACT)
    test_fold = [4, -1, 0, 4, -1, 10, 0]
    trains, tests = zip(*PredefinedSplit(test_fold).split(), strict=True)
    expected = dict(train_folds=list(trains), test_folds=list(tests))
    yield case("predefined folds", "predefined_split", None, dict(test_fold=test_fold), expected, EXACT)


def split_cases() -> Iterator[Json]:
    yield from holdout_cases()
    yield from group_cases()
    settings = [dict(n_splits=3), dict(n_splits=5, shuffle=True, random_state=42)]
    for kind, (name, y), params in product(("kfold", "stratified_kfold"), label_sets().items(), settings):
        expected = dict(test_folds=[test for _, test in folds(kind, y, **params)])
        yield case(f"{kind} {name} {label(params)}", kind, None, dict(params, y=y), expected, EXACT)
