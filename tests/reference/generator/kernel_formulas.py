"""Kernel formulas, against NumPy and scikit-learn's Gaussian process kernels."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import (
    RBF,
    DotProduct,
    ExpSineSquared,
    Matern,
    RationalQuadratic,
    WhiteKernel,
)

from .cases import DIRECT, FOLDER, ITERATIVE, Array, Json, case
from .data import inline

Gram = Callable[..., Array]


def pairwise(k: Callable[[Array, Array], Any]) -> Gram:
    """A function of two rows, called as scikit-learn's kernels are."""

    def gram(A: Array, B: Array | None = None) -> Array:
        return np.array([[k(a, b) for b in (A if B is None else B)] for a in A])

    return gram


def named(**values: float | list[float]) -> Json:
    return dict(kernel_params=values)


FORMULAS: list[tuple[str, Json, Gram]] = [
    ("exp(-gamma * sum((x - z)^2))", dict(gamma=0.7), RBF(1.4**-0.5)),
    ("exp(-norm(x - z)^2 / (2 * s**2))", named(s=1.5), RBF(1.5)),
    (
        "(gamma * dot(x, z) + coef0)^degree",
        dict(gamma=0.5, coef0=1, degree=3),
        pairwise(lambda x, z: (0.5 * np.dot(x, z) + 1) ** 3),
    ),
    ("sum(min(x, z))", {}, pairwise(lambda x, z: np.sum(np.minimum(x, z)))),
    ("prod(1 + x * z)", {}, pairwise(lambda x, z: np.prod(1 + x * z))),
    ("2 * x[0] * z[0] + x[1] * z[1]", {}, pairwise(lambda x, z: np.dot([2, 1, 0], x * z))),
    ("cos(2 * pi * (x[2] - z[2]) / p)", named(p=3), pairwise(lambda x, z: np.cos((x - z)[2] * np.pi / 1.5))),
    ("RBF(l)", named(l=[0.5, 1, 4]), RBF([0.5, 1, 4])),
    ("Matern(l, 2.5) + WhiteKernel(0.1)", named(l=2), Matern(2, nu=2.5) + WhiteKernel(0.1)),
    ("3 * RationalQuadratic(1.2, 0.8)", {}, 3 * RationalQuadratic(1.2, 0.8)),
    (
        "RBF(5) * ExpSineSquared(1.3, 2) + DotProduct(0.5)^2",
        {},
        RBF(5) * ExpSineSquared(1.3, 2) + DotProduct(0.5) ** 2,
    ),
    ("norm(x - z)", {}, pairwise(lambda x, z: np.linalg.norm(x - z))),
    *(
        ("Matern(l, nu)", named(l=[0.5, 1, 4], nu=nu), Matern([0.5, 1, 4], nu=nu))
        for nu in (0.5, 0.8, 1.5, 2, 12)
    ),
]


def formula_cases() -> Iterator[Json]:
    points = RandomState(0).uniform(0, 2, (11, 3)).round(3)
    data = inline("points", points[:7], np.zeros(7), points[7:])
    for formula, values, k in FORMULAS:
        train = k(data.X)
        expected = dict(train=train, test=k(data.X_test, data.X), min_eigenvalue=np.linalg.eigvalsh(train)[0])
        name = f"{formula} {values or ''}".strip()
        yield case(
            name,
            "kernel_formula",
            data,
            dict(kernel=formula, **values),
            expected,
            1e-13,
            min_eigenvalue=DIRECT,
        )
    yield mauna_loa_case()


def mauna_loa_case() -> Json:
    """The model of Rasmussen and Williams, Gaussian Processes for Machine Learning, section 5.4.3."""
    year, co2 = np.loadtxt(FOLDER.parents[1] / "datasets/co2.csv", delimiter=",", skiprows=1, unpack=True)
    data = inline("co2 less its mean", year[:, None], co2 - co2.mean(), np.array([[2002], [2010.5], [2020]]))
    terms = {
        "a^2 * RBF(la)": 66**2 * RBF(67),
        "b^2 * RBF(lb) * ExpSineSquared(lp, 1)": 2.4**2
        * RBF(90)
        * ExpSineSquared(1.3, 1, periodicity_bounds="fixed"),
        "c^2 * RationalQuadratic(lc, shape)": 0.66**2 * RationalQuadratic(1.2, 0.78),
        "d^2 * RBF(ld)": 0.18**2 * RBF(0.134),
        "WhiteKernel(noise)": WhiteKernel(0.0361),
    }
    first, *rest = terms.values()
    book, tuned = (
        GaussianProcessRegressor(sum(rest, first), optimizer=optimizer).fit(data.X, data.y)
        for optimizer in (None, "fmin_l_bfgs_b")
    )
    mean, std = book.predict(data.X_test, return_std=True)
    expected = dict(
        mean=mean,
        std=std,
        log_marginal_likelihood=book.log_marginal_likelihood_value_,
        optimized_log_marginal_likelihood=tuned.log_marginal_likelihood_value_,
    )
    values = named(
        a=66, la=67, b=2.4, lb=90, lp=1.3, c=0.66, lc=1.2, shape=0.78, d=0.18, ld=0.134, noise=0.0361
    )
    params = dict(kernel=" + ".join(terms), **values)
    return case(
        "Mauna Loa",
        "formula_process",
        data,
        params,
        expected,
        DIRECT,
        optimized_log_marginal_likelihood=ITERATIVE,
    )
