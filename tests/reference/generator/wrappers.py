"""LinearSVC, SelectKBest, calibration and tuned thresholds."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from sklearn import feature_selection
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.svm import LinearSVC

from .cases import DIRECT, ITERATIVE, Array, Data, Json, case, label, without
from .data import holdout, inline, moons


def weights_for(data: Data) -> Array:
    return np.arange(len(data.y)) % 4 / 2


def linear_svc_cases() -> Iterator[Json]:
    X = np.random.RandomState(1).normal(size=(14, 31)).round(3)
    wide = inline("wider", X[:11], np.arange(11) % 3, X[11:])
    settings = [
        {},
        dict(C=0.05, intercept_scaling=10, class_weight="balanced"),
        dict(C=3, fit_intercept=False),
        dict(loss="hinge"),
        dict(loss="hinge", C=0.1, class_weight="balanced"),
    ]
    for data, params in product((moons(), holdout("breast_cancer"), holdout("wine"), wide), settings):
        model = LinearSVC(**params, dual=True, tol=1e-11, max_iter=10**7, random_state=0).fit(data.X, data.y)
        intercept = np.broadcast_to(model.intercept_, len(model.coef_))
        expected = dict(coef=model.coef_, intercept=intercept, predict=model.predict(data.X_test))
        yield case(f"linear svc {data.name} {label(params)}", "linear_svc", data, params, expected, ITERATIVE)


def selection_cases() -> Iterator[Json]:
    for name, score in [("breast_cancer", "f_classif"), ("wine", "f_classif"), ("diabetes", "f_regression")]:
        data = holdout(name, False)
        model = feature_selection.SelectKBest(getattr(feature_selection, score), k=4).fit(data.X, data.y)
        expected = dict(
            scores=model.scores_,
            log_pvalues=np.log(model.pvalues_),
            support=model.get_support(indices=True),
            transform_head=model.transform(data.X_test[:5]),
        )
        yield case(f"best of {name}", "select_k_best", data, dict(score_func=score, k=4), expected, DIRECT)


def calibration_cases() -> Iterator[Json]:
    choices = product((moons(), holdout("wine")), ("sigmoid", "isotonic"), (True, False), (False, True))
    for data, method, ensemble, weighted in choices:
        params = dict(method=method, ensemble=ensemble, cv=3, weighted=weighted)
        model = CalibratedClassifierCV(RidgeClassifier(alpha=30), **without(params, "weighted"))
        model.fit(data.X, data.y, sample_weight=weights_for(data) if weighted else None)
        expected = dict(predict_proba=model.predict_proba(data.X_test), predict=model.predict(data.X_test))
        tolerance = ITERATIVE if method == "sigmoid" else DIRECT
        yield case(f"calibrated {data.name} {label(params)}", "calibrated", data, params, expected, tolerance)

    random = np.random.RandomState(0)
    chances = random.beta(0.7, 1.5, 90).round(1)
    truth = (random.uniform(size=90) < chances).astype(int)
    data = inline("chances_on_edges", chances[:, None], truth, chances[:1, None])
    for n_bins, strategy in product((1, 5, 10, 30), ("uniform", "quantile")):
        params = dict(n_bins=n_bins, strategy=strategy)
        prob_true, prob_pred = calibration_curve(truth, chances, **params)
        expected = dict(prob_true=prob_true, prob_pred=prob_pred)
        yield case(f"reliability {label(params)}", "calibration_curve", data, params, expected, 1e-12)


def negated_cost(y: Array, called: Array, pos_label: int) -> float:
    """A false positive costs 1, and a false negative 5."""
    return -np.mean((called != y) * np.where(y == pos_label, 5, 1))


def threshold_cases() -> Iterator[Json]:
    models = dict(
        RidgeClassifier=RidgeClassifier(),
        LogisticRegression=LogisticRegression(solver="newton-cholesky", tol=1e-12),
    )
    costs = dict(falsePositive=1, falseNegative=5)
    settings = [
        {},
        dict(scoring="f1", cv=3, thresholds=17),
        dict(scoring="matthews_corrcoef", thresholds=[0.1, 0.2, 0.5, 0.9]),
        dict(costs=costs, pos_label=1),
        dict(costs=costs, pos_label=0),
    ]
    for (name, inner), params in product(models.items(), settings):
        own = params
        if "costs" in params:
            own = dict(scoring=make_scorer(negated_cost, pos_label=params["pos_label"]))
        data = moons()
        model = TunedThresholdClassifierCV(inner, **own, store_cv_results=True).fit(data.X, data.y)
        expected = dict(
            **model.cv_results_,
            best_threshold=model.best_threshold_,
            best_score=model.best_score_,
            predict=model.predict(data.X_test),
        )
        title = f"threshold of {name} {label(params)}"
        yield case(title, "tuned_threshold", data, dict(params, model=name), expected, ITERATIVE)


def wrapper_cases() -> Iterator[Json]:
    yield from linear_svc_cases()
    yield from selection_cases()
    yield from calibration_cases()
    yield from threshold_cases()
