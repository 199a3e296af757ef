"""Lesson 1: tuning a classifier on the breast cancer data."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.decomposition import PCA

from .cases import DIRECT, EXACT, TIE, Array, Fold, Json, accuracy, case, require_close, without
from .data import folds, split, standardize, table
from .descent import Descent, loss_curve
from .search import rank_candidates


@dataclass(frozen=True)
class Recipe:
    """One way to run lesson 1, expressed through general options."""

    name: str
    scaler_rows: str
    l1_method: str
    divisor: int | None

    def descent(self, learning_rate: float, l1: float) -> Descent:
        if self.divisor is None:
            return Descent(learning_rate, l1=l1, l1_method=self.l1_method)
        return Descent(
            learning_rate / self.divisor, l1=l1 * self.divisor, l1_method=self.l1_method, reduction="sum"
        )

    def mean_form(self, learning_rate: float, l1: float, n: int) -> Descent:
        """The same updates as descent(), written with the mean loss over n rows."""
        ratio = n / (self.divisor or n)
        return Descent(learning_rate * ratio, l1=l1 / ratio, l1_method=self.l1_method)

    def features(self, train: Array) -> Array:
        X = table("breast_cancer").X
        return standardize(X, X if self.scaler_rows == "all" else X[train])

    def score(self, train: Array, test: Array, learning_rate: float = 0.25, l1: float = 0.0) -> float:
        X, y = self.features(train), table("breast_cancer").y
        w, b = self.descent(learning_rate, l1).path(X[train], y[train])[-1]
        return accuracy(X[test] @ w + b, y[test])

    def params(self, **extra: Any) -> Json:
        return dict(scaler_rows=self.scaler_rows, **extra)


RECIPES = (
    Recipe("classic", "all", "subgradient", 569),
    Recipe("classic, proximal l1", "all", "proximal", 569),
    Recipe("sound", "train", "proximal", None),
    Recipe("sound, subgradient l1", "train", "subgradient", None),
)


@cache
def cancer_rows() -> dict[str, Array]:
    development, test = split(np.arange(569), test_size=0.2, random_state=42)
    train, validation = split(development, test_size=0.2, random_state=42)
    return dict(development=development, train=train, validation=validation, test=test)


def cancer_folds(kind: str) -> list[Fold]:
    rows = cancer_rows()["development"]
    parts = folds(kind, table("breast_cancer").y[rows], n_splits=5, shuffle=True, random_state=42)
    return [(rows[train], rows[test]) for train, test in parts]


def cancer_overview_cases() -> Iterator[Json]:
    data, rows = table("breast_cancer"), cancer_rows()
    expected = dict(class_counts=np.bincount(data.y), sizes=[len(part) for part in rows.values()], **rows)
    note = "Split all rows into development and test, then development into train and validation."
    yield case("1 splits", "lesson_splits", data, dict(test_size=0.2, random_state=42), expected, EXACT, note)
    for name, scaled in (("classic", False), ("sound", True)):
        model = PCA(2, svd_solver="full").fit(standardize(data.X, data.X) if scaled else data.X)
        expected = dict(
            components=model.components_, explained_variance_ratio=model.explained_variance_ratio_
        )
        yield case(f"1 pca, {name}", "pca", data, dict(n_components=2, standardize=scaled), expected, DIRECT)


def first_fit_case(recipe: Recipe) -> Json:
    data, rows = table("breast_cancer"), cancer_rows()
    train, validation, test = rows["train"], rows["validation"], rows["test"]
    X, y, at = recipe.features(train), data.y, [0, 1, 2, 10, 100, 499, 500]
    descent, mean_form = recipe.descent(0.25, 0.1), recipe.mean_form(0.25, 0.1, len(train))
    path = descent.path(X[train], y[train])
    w, b = path[-1]
    require_close(mean_form.path(X[train], y[train])[-1][0], w, TIE)
    decision = X @ w + b
    expected = dict(
        coef=w,
        intercept=b,
        zero_count=int(np.sum(w == 0)),
        train_loss=loss_curve(path, X[train], y[train], at),
        validation_loss=loss_curve(path, X[validation], y[validation], at),
        test_roc_auc=metrics.roc_auc_score(y[test], decision[test]),
        test_confusion_matrix=metrics.confusion_matrix(y[test], decision[test] > 0),
        accuracy=[accuracy(decision[part], y[part]) for part in (train, validation, test)],
    )
    params = recipe.params(model=vars(descent), mean_form=vars(mean_form), loss_after_updates=at)
    note = "Fit on the train rows; accuracy is for train, validation, test."
    return case(f"1 first fit, {recipe.name}", "lesson_first_fit", data, params, expected, DIRECT, note)


def cross_validation_case(recipe: Recipe) -> Json:
    data, rows, parts = table("breast_cancer"), cancer_rows(), cancer_folds("kfold")
    scores = [recipe.score(*part) for part in parts]
    expected = dict(
        train_positive_fraction=[data.y[train].mean() for train, _ in parts],
        validation_positive_fraction=[data.y[test].mean() for _, test in parts],
        fold_accuracy=scores,
        mean=np.mean(scores),
        std=np.std(scores),
        last_fold_test_accuracy=recipe.score(parts[-1][0], rows["test"]),
        refit_test_accuracy=recipe.score(rows["development"], rows["test"]),
    )
    cv = dict(kind="kfold", n_splits=5, shuffle=True, random_state=42)
    params = recipe.params(
        model=vars(recipe.descent(0.25, 0.0)), mean_form=vars(recipe.mean_form(0.25, 0.0, 364)), cv=cv
    )
    note = "Folds of the development rows. mean_form is for the folds, not the refit."
    return case(
        f"1 cross-validation, {recipe.name}", "lesson_cross_validation", data, params, expected, DIRECT, note
    )


def tuning_case(recipe: Recipe) -> Json:
    rows, parts = cancer_rows(), cancer_folds("stratified_kfold")
    nominal = list(product(np.geomspace(1e-3, 1, 5), np.geomspace(1e-4, 1, 5)))
    expected = rank_candidates(np.array([[recipe.score(*part, *pair) for part in parts] for pair in nominal]))
    best = nominal[expected["best_index"]]
    expected |= dict(
        best_nominal=best, refit_test_accuracy=recipe.score(rows["development"], rows["test"], *best)
    )
    options = [recipe.descent(*pair) for pair in nominal]
    params = recipe.params(
        fixed=without(vars(options[0]), "learning_rate", "l1"),
        nominal=nominal,
        candidates=[dict(learning_rate=option.learning_rate, l1=option.l1) for option in options],
        cv=dict(kind="stratified_kfold", n_splits=5, shuffle=True, random_state=42),
    )
    note = "Search on the development rows. nominal holds (learning rate, l1) before any rescaling."
    return case(
        f"1 grid search, {recipe.name}",
        "lesson_grid_search",
        table("breast_cancer"),
        params,
        expected,
        DIRECT,
        note,
    )
