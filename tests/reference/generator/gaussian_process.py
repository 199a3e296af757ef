"""Gaussian process regression and classification."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.gaussian_process import GaussianProcessClassifier, GaussianProcessRegressor
from sklearn.gaussian_process import kernels as gp_kernels

from .cases import DIRECT, ITERATIVE, Array, Data, Json, case, label
from .data import holdout, moons, wave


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


def classifier_case(data: Data, params: Json, kernel: gp_kernels.Kernel) -> Json:
    is_tuned = params.get("optimize", False)
    model = GaussianProcessClassifier(kernel, optimizer="fmin_l_bfgs_b" if is_tuned else None).fit(
        data.X, data.y
    )
    expected = dict(
        predictions=model.predict(data.X_test),
        probabilities=model.predict_proba(data.X_test),
        log_marginal_likelihood=model.log_marginal_likelihood_value_,
    )
    if model.n_classes_ == 2 and not is_tuned:
        expected["latent_mean"], expected["latent_variance"] = model.latent_mean_and_variance(data.X_test)
    name, tolerance = f"{data.name} {label(params)}", 1e-3 if is_tuned else ITERATIVE
    return case(
        name,
        "gaussian_process_classifier",
        data,
        params,
        expected,
        tolerance,
        log_marginal_likelihood=ITERATIVE,
    )


def classifier_cases() -> Iterator[Json]:
    rbf, matern = gp_kernels.RBF, gp_kernels.Matern
    yield classifier_case(moons(), {}, rbf(1.0))
    yield classifier_case(moons(), dict(length_scale=0.6, signal_variance=400.0), 400 * rbf(0.6))
    yield classifier_case(moons(), dict(kernel="matern", nu=2.5, signal_variance=9.0), 9 * matern(nu=2.5))
    formula = "4 * RBF(0.5) + DotProduct(1) + WhiteKernel(0.3)"
    kernel = 4 * rbf(0.5) + gp_kernels.DotProduct(1) + gp_kernels.WhiteKernel(0.3)
    yield classifier_case(moons(), dict(kernel=formula), kernel)
    yield classifier_case(holdout("wine"), dict(length_scale=4.0, signal_variance=25.0), 25 * rbf(4.0))
    yield classifier_case(moons(), dict(optimize=True), 1 * rbf(1.0))
    yield classifier_case(holdout("iris"), dict(optimize=True), 1 * rbf(1.0))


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
    yield from classifier_cases()
