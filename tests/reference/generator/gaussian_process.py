"""Gaussian process regression."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as gp_kernels

from .cases import DIRECT, ITERATIVE, Array, Data, Json, case, label
from .data import holdout, wave


def fit_process(data: Data, params: Json) -> Any:
    shape = gp_kernels.Matern(params["length_scale"], nu=params.get("nu", np.inf))
    kernel = gp_kernels.ConstantKernel(params["signal_variance"]) * shape
    options = dict(alpha=params["noise_variance"], normalize_y=params["normalize_y"], optimizer=None)
    return GaussianProcessRegressor(kernel, **options).fit(data.X, data.y)


def process_case(data: Data, params: Json) -> Json:
    model = fit_process(data, params)
    mean, std = model.predict(data.X_test, return_std=True)
    expected = dict(
        mean=mean,
        std=std,
        covariance_head=model.predict(data.X_test[:5], return_cov=True)[1],
        log_marginal_likelihood=model.log_marginal_likelihood_value_,
    )
    return case(f"{data.name} {label(params)}", "gaussian_process", data, params, expected, DIRECT)


def tuned_process_case(data: Data, start: Json) -> Json:
    names = ("signal_variance", "length_scale", "noise_variance")

    def loss(logs: Array) -> float:
        return -fit_process(
            data, start | dict(zip(names, np.exp(logs), strict=True))
        ).log_marginal_likelihood_value_

    options = dict(xatol=1e-7, fatol=1e-11)
    best = minimize(loss, np.log([start[name] for name in names]), method="Nelder-Mead", options=options)
    expected = dict(zip(names, np.exp(best.x), strict=True), log_marginal_likelihood=-best.fun)
    op = "gaussian_process_optimize"
    return case(
        "maximum marginal likelihood", op, data, start, expected, 1e-3, log_marginal_likelihood=ITERATIVE
    )


def process_cases() -> Iterator[Json]:
    base = dict(kernel="rbf", length_scale=1.0, signal_variance=1.0, noise_variance=0.04, normalize_y=False)
    yield process_case(wave(), base)
    yield process_case(wave(), dict(base, length_scale=2.0, signal_variance=3.0, normalize_y=True))
    for nu in (0.5, 1.5, 2.5):
        yield process_case(wave(), dict(base, kernel="matern", nu=nu))
    yield process_case(
        holdout("diabetes"), dict(base, length_scale=5.0, noise_variance=0.5, normalize_y=True)
    )
    yield tuned_process_case(wave(), dict(base, normalize_y=True))
