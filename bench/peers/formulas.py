"""The kernel formulas of ../workloads.js in vectorised NumPy, or as scikit-learn's own kernels."""

from collections.abc import Callable
from typing import Any

import numpy as np
from models import Array
from scipy.spatial.distance import pdist, squareform
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import (
    RBF,
    DotProduct,
    ExpSineSquared,
    Matern,
    RationalQuadratic,
    WhiteKernel,
)
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel


def by_rows(X: Array, row: Callable[[Array], Array]) -> Array:
    """A row at a time stays in cache, which is quicker than one array of every pair and feature."""
    return np.stack([row(x) for x in X])


# Each takes the rows and the values of the formula's names.
GRAMS: dict[str, Callable[[Array, dict[str, Any]], Array]] = {
    "formula-rbf": lambda X, p: rbf_kernel(X, gamma=p["gamma"]),
    "formula-norm-rbf": lambda X, p: rbf_kernel(X, gamma=0.5 / p["s"] ** 2),
    "formula-poly": lambda X, p: polynomial_kernel(X, degree=p["degree"], gamma=p["gamma"], coef0=p["coef0"]),
    "formula-overlap": lambda X, _: by_rows(X, lambda x: np.minimum(x, X).sum(axis=1)),
    "formula-product": lambda X, _: by_rows(X, lambda x: (1 + x * X).prod(axis=1)),
    "formula-features": lambda X, _: np.outer(2 * X[:, 0], X[:, 0]) + np.outer(X[:, 1], X[:, 1]),
    "formula-cosine": lambda X, p: np.cos(2 * np.pi / p["p"] * (X[:, 2, None] - X[:, 2])),
    "formula-lengths": lambda X, p: rbf_kernel(X / p["l"], gamma=0.5),
    "formula-matern": lambda X, p: (Matern(p["l"], nu=2.5) + WhiteKernel(0.1))(X),
    "formula-rational": lambda X, _: 3 * RationalQuadratic(1.2, 0.8)(X),
    "formula-composite": lambda X, _: (RBF(5) * ExpSineSquared(1.3, 2) + DotProduct(0.5) ** 2)(X),
    "formula-distance": lambda X, _: squareform(pdist(X)),
}


def mauna_loa(p: dict[str, float]) -> GaussianProcessRegressor:
    return GaussianProcessRegressor(
        p["a"] ** 2 * RBF(p["la"])
        + p["b"] ** 2 * RBF(p["lb"]) * ExpSineSquared(p["lp"], 1, periodicity_bounds="fixed")
        + p["c"] ** 2 * RationalQuadratic(p["lc"], p["shape"])
        + p["d"] ** 2 * RBF(p["ld"])
        + WhiteKernel(p["noise"])
    )
