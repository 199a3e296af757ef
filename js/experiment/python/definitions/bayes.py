"""Bayesian search, which scikit-learn lacks. It makes the choices of js/selection/surrogate.js."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from numbers import Real

import numpy as np
from scipy.stats import norm, rankdata
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern
from sklearn.model_selection import ParameterSampler, RandomizedSearchCV


def coordinates(values: list) -> np.ndarray:
    """A column for the ranks of the numbers, from 0 to 1, and one for each other value."""
    is_number = np.array([isinstance(value, Real) and not isinstance(value, bool) for value in values])
    ranks = rankdata([value for value, keeps in zip(values, is_number) if keeps], method="dense") - 1
    places = np.full(len(values), 0.5)
    places[is_number] = ranks / ranks.max(initial=1)
    names = np.array([value if isinstance(value, str) else str(id(value)) for value in values])
    return np.column_stack([places, *((names == name) * 0.5**0.5 for name in np.unique(names[~is_number]))])


def promises(axes: list[np.ndarray], tried: list[int], scores: np.ndarray) -> np.ndarray:
    """Each setting's expected improvement, by a Gaussian process on a scale that spreads the best scores."""
    known = np.sort(scores[np.isfinite(scores)])
    if len(known) == 0 or known[-1] - known[0] <= 1e-12:
        return np.zeros(len(axes[0]))
    worst, median, best = known[[0, len(known) // 2, -1]]
    room = best - median if best - median > 1e-12 else (best - worst) / 10
    heights = -np.log(room + (best - np.where(np.isfinite(scores), scores, worst)))
    points, widths = np.hstack(axes), [axis.shape[1] for axis in axes]

    def fit(lengths: np.ndarray, noise: float) -> tuple:
        kernel = Matern(np.repeat(lengths, widths), nu=2.5)
        process = GaussianProcessRegressor(kernel, alpha=noise, optimizer=None, normalize_y=True)
        return lengths, process.fit(points[tried], heights)

    def likelier(held: tuple, rival: tuple) -> tuple:
        gain = rival[1].log_marginal_likelihood_value_ - held[1].log_marginal_likelihood_value_
        return rival if gain > 0.25 else held

    fits = [
        fit(np.full(len(axes), length), noise) for length in (0.2, 0.4, 0.8) for noise in (0.1, 0.01, 0.001)
    ]
    lengths, process = reduce(likelier, fits)
    for is_own in np.eye(len(axes)):
        fits = [fit(lengths * times**is_own, process.alpha) for times in (0.5, 2, 4)]
        lengths, process = reduce(likelier, fits, (lengths, process))
    mean, std = process.predict(points, return_std=True)
    lead = mean - heights.max()
    return np.maximum(lead * norm.cdf(lead / std) + std * norm.pdf(lead / std), 0)


class BayesSearchCV(RandomizedSearchCV):
    """Of 2,000 random settings it tries the first six, and then each time the one that promises most."""

    def _run_search(self, evaluate_candidates: Callable) -> None:
        grids = self.param_distributions
        sizes = [
            [np.inf if hasattr(entry, "rvs") else len(entry) for entry in grid.values()]
            for grid in np.ravel(grids)
        ]
        count = int(min(2000, sum(map(np.prod, sizes))))
        drawn = list(ParameterSampler(grids, count, random_state=self.random_state))
        keys = dict.fromkeys(key for setting in drawn for key in setting)
        axes = [coordinates([setting.get(key, ...) for setting in drawn]) for key in keys]
        distinct = np.sort(np.unique(np.hstack(axes), axis=0, return_index=True)[1])
        settings, axes = [drawn[at] for at in distinct], [axis[distinct] for axis in axes]
        planned = min(self.n_iter, len(settings))
        tried = list(range(min(6, planned)))
        results = evaluate_candidates(settings[: len(tried)])
        while len(tried) < planned:
            promise = promises(axes, tried, results["mean_test_score"])
            promise[tried] = -1
            tried.append(int(np.argmax(promise >= promise.max() * (1 - 1e-9))))
            results = evaluate_candidates([settings[tried[-1]]])
