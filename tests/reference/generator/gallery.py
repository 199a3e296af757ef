"""What scikit-learn's own examples print, where a figure of the gallery has the same data.

A case's name is its figure's address.
"""

import warnings
from collections.abc import Iterator

import numpy as np
from numpy.random import RandomState
from scipy import stats
from sklearn import datasets, metrics
from sklearn import model_selection as selection
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessClassifier, GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from .cases import DIRECT, FOLDER, Json, case
from .data import table

# Two searches of a likelihood stop at slightly different places on its flat top.
PEAK = 1e-4


def exhibit(name: str, tolerance: float = DIRECT, **expected: object) -> Json:
    return case(name, "gallery", None, {}, expected, tolerance)


def search_cases() -> Iterator[Json]:
    iris = table("iris")
    grid = dict(svc__C=np.logspace(-2, 10, 13), svc__gamma=np.logspace(-9, 3, 13))
    draws = selection.StratifiedShuffleSplit(5, test_size=0.2, random_state=42)
    search = selection.GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=draws).fit(
        iris.X, iris.y
    )
    yield exhibit("gamma-against-c", score=search.best_score_, params=list(search.best_params_.values()))

    folds = selection.KFold(4, shuffle=True, random_state=0)
    search = selection.GridSearchCV(SVC(), dict(C=[1, 10, 100], gamma=[0.01, 0.1]), cv=folds)
    nested = selection.cross_val_score(search, iris.X, iris.y, cv=folds)
    yield exhibit("nested-cross-validation", score=search.fit(iris.X, iris.y).best_score_, nested=nested)

    halves = selection.StratifiedKFold(2, shuffle=True, random_state=0)
    # The example prints these two. The score of a single shuffle can turn on where the solver stops.
    score, _, p = selection.permutation_test_score(SVC(kernel="linear"), iris.X, iris.y, cv=halves)
    yield exhibit("better-than-luck", score=score, p=p)

    X, X_test, y, y_test = selection.train_test_split(iris.X, iris.y, random_state=0)
    predicted = SVC(kernel="linear", C=0.01).fit(X, y).predict(X_test)
    yield exhibit("which-classes-are-confused", counts=metrics.confusion_matrix(y_test, predicted))

    digits = table("digits")
    X, X_test, y, y_test = selection.train_test_split(digits.X, digits.y, test_size=0.5, random_state=0)
    grids = [dict(gamma=[gamma], C=[1, 10, 100]) for gamma in (1e-3, 1e-4)] + [dict(kernel=["linear"])]
    search = selection.GridSearchCV(SVC(), grids, scoring="f1_macro").fit(X, y)
    accuracy = metrics.accuracy_score(y_test, search.predict(X_test))
    yield exhibit("a-grid-search-on-digits", means=search.cv_results_["mean_test_score"], accuracy=accuracy)


def comparison_case() -> Json:
    X, y = datasets.make_moons(100, noise=0.352, random_state=1)
    folds = selection.RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    models = [SVC(kernel="linear"), SVC(kernel="poly", degree=2), SVC(kernel="poly"), SVC()]
    scores = np.array([selection.cross_val_score(one, X, y, cv=folds, scoring="roc_auc") for one in models])
    gaps = scores[3] - scores[0]
    t = gaps.mean() / np.sqrt((1 / 100 + 1 / 9) * gaps.var(ddof=1))
    return exhibit("is-the-winner-really-better", means=scores.mean(axis=1), t=t, p=2 * stats.t.sf(t, 99))


def process_cases() -> Iterator[Json]:
    x = np.loadtxt(FOLDER.parents[1] / "web/gallery/step.csv", delimiter=",", skiprows=1, usecols=0)
    X, y = x[:, None], x > 2.5
    fits = [
        GaussianProcessClassifier(1.0 * RBF(1.0), optimizer=optimizer).fit(X[:50], y[:50])
        for optimizer in (None, "fmin_l_bfgs_b")
    ]
    yield exhibit("probabilities-along-a-line", PEAK, likelihoods=likelihoods(fits))

    iris = table("iris")
    fits = [
        GaussianProcessClassifier(1.0 * RBF(start)).fit(iris.X[:, :2], iris.y) for start in (1.0, [1.0, 1.0])
    ]
    yield exhibit("one-length-scale-or-two", PEAK, likelihoods=likelihoods(fits))

    random = RandomState(0)
    X = random.uniform(0, 5, (20, 1))
    y = 0.5 * np.sin(3 * X[:, 0]) + random.normal(0, 0.5, 20)
    fit = GaussianProcessRegressor(1.0 * RBF(0.3) + WhiteKernel(0.1), alpha=0).fit(X, y)
    yield exhibit("signal-or-noise", PEAK, likelihoods=likelihoods([fit]))


def likelihoods(fits: list[GaussianProcessClassifier] | list[GaussianProcessRegressor]) -> list[float]:
    return [float(fit.log_marginal_likelihood_value_) for fit in fits]


def gallery_cases() -> Iterator[Json]:
    yield from search_cases()
    yield comparison_case()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        cases = list(process_cases())
    yield from cases
