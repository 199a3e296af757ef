"""Splitters that repeat or skip rows, what is predicted out of fold, and the corrected t-test."""

from collections.abc import Iterator

import numpy as np
from numpy.random import RandomState
from scipy import stats
from sklearn import model_selection
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.metrics import classification_report

from .cases import EXACT, Array, Json, case, label

SPLITTERS = [
    ("ShuffleSplit", dict(random_state=1)),
    ("ShuffleSplit", dict(n_splits=2, train_size=0.5, random_state=2)),
    ("ShuffleSplit", dict(n_splits=2, train_size=9, test_size=0.3, random_state=3)),
    ("StratifiedShuffleSplit", dict(random_state=4)),
    ("StratifiedShuffleSplit", dict(n_splits=3, train_size=0.4, test_size=7, random_state=5)),
    ("GroupShuffleSplit", dict(random_state=6)),
    ("GroupShuffleSplit", dict(n_splits=2, train_size=3, random_state=7)),
    ("RepeatedKFold", dict(n_splits=3, n_repeats=2, random_state=8)),
    ("RepeatedStratifiedKFold", dict(n_splits=4, n_repeats=3, random_state=9)),
    ("LeaveOneOut", {}),
    ("LeaveOneGroupOut", {}),
    ("TimeSeriesSplit", {}),
    ("TimeSeriesSplit", dict(n_splits=3, max_train_size=12, test_size=6, gap=2)),
]


def rows() -> tuple[Array, Array, Array]:
    """Features, an amount, and three classes."""
    random = RandomState(3)
    X = random.normal(size=(31, 3)).round(3)
    amount = (X @ [1, -2, 0.5] + random.normal(size=31) + 4).round(3)
    return X, amount, np.digitize(amount, [3, 5.5])


def splitter_cases() -> Iterator[Json]:
    X, _, y = rows()
    groups = RandomState(4).randint(0, 9, len(y)) * 3
    for name, params in SPLITTERS:
        given = groups if "Group" in name else None
        trains, tests = zip(*getattr(model_selection, name)(**params).split(X, y, given), strict=True)
        expected = dict(train_folds=list(trains), test_folds=list(tests))
        inputs = dict(params, type=name, y=y, groups=groups)
        yield case(f"{name} {label(params)}", "splitter", None, inputs, expected, EXACT)


def prediction_cases() -> Iterator[Json]:
    X, amount, classes = rows()
    for model, params, y, cv, method in [
        (Ridge, dict(alpha=2), amount, None, "predict"),
        (KernelRidge, dict(kernel="rbf", gamma=0.3, alpha=0.1), amount, None, "predict"),
        (RidgeClassifier, dict(alpha=3), classes, None, "decision_function"),
        (RidgeClassifier, dict(alpha=3), classes, 3, "predict"),
        (LogisticRegression, dict(tol=1e-12), classes, 4, "predict_proba"),
        (LogisticRegression, dict(tol=1e-12), np.minimum(classes, 1), 4, "decision_function"),
    ]:
        folds = cv or model_selection.LeaveOneOut()
        solver = dict(solver="newton-cholesky") if model is LogisticRegression else {}
        values = model_selection.cross_val_predict(model(**params, **solver), X, y, cv=folds, method=method)
        inputs = dict(params, type=model.__name__, X=X, y=y, cv=cv, method=method)
        name = f"{method} of {model.__name__}, {cv or 'leave-one-out'}"
        yield case(name, "cross_val_predict", None, inputs, dict(values=values), 1e-8)


def validation_case() -> Json:
    X, y, _ = rows()
    names = ["r2", "neg_mean_absolute_error"]
    found = model_selection.cross_validate(Ridge(), X, y, cv=4, scoring=names, return_train_score=True)
    expected = {f"{part}_{name}": found[f"{part}_{name}"] for part in ("train", "test") for name in names}
    return case("two metrics", "cross_validate", None, dict(X=X, y=y, cv=4, scoring=names), expected, 1e-10)


def report_cases() -> Iterator[Json]:
    """Recall is 5/8 for one class and 7/8 for another: exact halves, which round to the even digit."""
    truth = np.repeat([0, 1, 2], [8, 8, 3])
    predicted = np.repeat([0, 1, 0, 1, 0], [5, 3, 1, 7, 3])
    for params in [
        {},
        dict(digits=4, target_names=["a class with a long name", "b", "c"], zero_division=1),
        dict(labels=[1, 0]),
        dict(sample_weight=np.linspace(0.25, 4.75, 19)),
    ]:
        options = dict(zero_division=0) | params
        table = classification_report(truth, predicted, output_dict=True, **options)
        numbers = [list(row.values()) if isinstance(row, dict) else row for row in table.values()]
        text = classification_report(truth, predicted, **options)
        inputs = dict(params, truth=truth, predicted=predicted, names=list(table), text=text)
        title = f"report with {', '.join(params) or 'the defaults'}"
        yield case(title, "classification_report", None, inputs, dict(numbers=numbers), 1e-14)


def paired_cases() -> Iterator[Json]:
    random = RandomState(5)
    for n, lead, train, test in [(2, 0.01, 1, 1), (5, -0.02, 4, 1), (100, 0.01, 90, 10), (50, 0.2, 4, 1)]:
        b = random.uniform(0.6, 0.7, n).round(4)
        a = (b + random.normal(lead, 0.03, n)).round(4)
        mean, error = np.mean(a - b), np.sqrt(np.var(a - b, ddof=1) * (1 / n + test / train))
        expected = dict(
            statistic=mean / error,
            log_pvalue=np.log(2 * stats.t.sf(abs(mean / error), n - 1)),
            interval=list(stats.t.interval(0.95, n - 1, mean, error)),
        )
        inputs = dict(a=a, b=b, train_size=train, test_size=test)
        yield case(f"t-test of {n} folds", "corrected_t_test", None, inputs, expected, 1e-10)


def cross_validation_cases() -> Iterator[Json]:
    yield from splitter_cases()
    yield from prediction_cases()
    yield validation_case()
    yield from report_cases()
    yield from paired_cases()
