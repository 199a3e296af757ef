"""The generators, draw for draw."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np


def make_xor(n_samples: int, noise: float, random_state: int) -> tuple:
    random = np.random.RandomState(random_state)
    X = random.uniform(-1, 1, (n_samples, 2))
    y = (X[:, 0] > 0) != (X[:, 1] > 0)
    return X + random.normal(0, noise, X.shape), y.astype(int)


def make_checkerboard(n_samples: int, noise: float, random_state: int) -> tuple:
    random = np.random.RandomState(random_state)
    X = random.uniform(-1, 1, (n_samples, 2))
    y = np.sin(2 * np.pi * X[:, 0]) * np.cos(2 * np.pi * X[:, 1]) > 0
    return X + random.normal(0, noise, X.shape), y.astype(int)


def make_spiral(n_samples: int, noise: float, n_classes: int, random_state: int) -> tuple:
    y = np.sort(np.arange(n_samples) % n_classes)
    radius = np.concatenate([np.linspace(0, 1, size) for size in np.bincount(y)])
    angle = 4 * (y + radius) + np.random.RandomState(random_state).normal(0, noise, n_samples)
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)]), y


def true_curve(x: np.ndarray) -> np.ndarray:
    return np.cos(x) / 2 + np.sin(x) + 4 * np.cos(2 * x) + np.exp(np.cos(3 * x))


def make_curve(n_samples: int, noise: float, random_state: int) -> tuple:
    random = np.random.RandomState(random_state)
    x = random.uniform(-5, 5, n_samples)
    return x[:, None], true_curve(x) + random.normal(0, noise, n_samples)


def make_formula(
    y: Callable, n_samples: int, n_features: int, range: list, noise: float, random_state: int
) -> tuple:
    random = np.random.RandomState(random_state)
    X = random.uniform(*range, (n_samples, n_features))
    return X, np.ravel(y(X)) + random.normal(0, noise, n_samples)


def make_noise(n_samples: int, n_features: int, random_state: int) -> tuple:
    """The labels have nothing to do with the features."""
    random = np.random.RandomState(random_state)
    return random.normal(size=(n_samples, n_features)), random.permutation(n_samples) % 2
