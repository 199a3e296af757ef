"""What counts a weight of 2 as a repeated row, where scikit-learn does not."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC, NuSVR, OneClassSVM
from sklearn.utils.metadata_routing import MetadataRequest

from .kernels import class_weights, gamma_for


class CountsWeights:
    """Works out gamma "scale" and balanced classes with the rows' weights."""

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray) -> CountsWeights:
        given = self.get_params()
        if given.get("gamma") == "scale":
            self.gamma = gamma_for("scale", X, sample_weight)
        if "class_weight" in given:
            self.class_weight = class_weights(self.class_weight, y, sample_weight)
        return super().fit(X, y, sample_weight=sample_weight).set_params(**given)


class WeightedSVC(CountsWeights, SVC):
    pass


class WeightedSVR(CountsWeights, SVR):
    pass


class WeightedNuSVC(CountsWeights, NuSVC):
    pass


class WeightedNuSVR(CountsWeights, NuSVR):
    pass


class WeightedOneClassSVM(CountsWeights, OneClassSVM):
    pass


class WeightedLinearSVC(CountsWeights, LinearSVC):
    pass


class WeightedLogisticRegression(CountsWeights, LogisticRegression):
    pass


class WeightedRidgeClassifier(CountsWeights, RidgeClassifier):
    pass


@dataclass(eq=False)
class WeightedTargetRegressor(RegressorMixin, BaseEstimator):
    """Fits the target, or its logarithm, standardised with the rows' weights."""

    regressor: BaseEstimator
    log: bool = False

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray) -> WeightedTargetRegressor:
        column = (np.log(y) if self.log else y)[:, None]
        self.scaler_ = StandardScaler().fit(column, sample_weight=sample_weight)
        target = self.scaler_.transform(column)[:, 0]
        self.regressor_ = clone(self.regressor).fit(X, target, sample_weight=sample_weight)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        values = self.scaler_.inverse_transform(self.regressor_.predict(X)[:, None])[:, 0]
        return np.exp(values) if self.log else values


@dataclass(eq=False)
class WeightedScorer:
    """A function of a model and some rows, which asks for their weights."""

    function: Callable

    def __call__(
        self, model: BaseEstimator, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray
    ) -> float:
        return self.function(model, X, y, sample_weight=sample_weight)

    def get_metadata_routing(self) -> MetadataRequest:
        request = MetadataRequest(owner="WeightedScorer")
        request.score.add_request(param="sample_weight", alias=True)
        return request
