"""Prints, as JSON, what scikit-learn gives for scikit-learn.test.js. The data comes on stdin."""

import json
import sys
from typing import Any

import numpy as np
from scipy import stats
from sklearn import model_selection as selection
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def scores_by_name(model: Any, data: dict[str, Any], names: list[str]) -> dict[str, Any]:
    return {name: selection.cross_val_score(model, **data, cv=3, scoring=name) for name in names}


def draws(distributions: dict[str, Any], count: int) -> list[list[float]]:
    sampler = selection.ParameterSampler(distributions, count, random_state=7)
    return [[setting["alpha"], setting["gamma"]] for setting in sampler]


def results(job: dict[str, Any]) -> dict[str, Any]:
    two, three, curve = ({"X": np.array(job[k]["X"]), "y": np.array(job[k]["y"])} for k in job["datasets"])
    logistic = LogisticRegression(solver="newton-cholesky", tol=1e-13)
    ridge = make_pipeline(StandardScaler(), KernelRidge(kernel="rbf"))
    folds = selection.KFold(4, shuffle=True, random_state=3)
    search = selection.GridSearchCV(ridge, {"kernelridge__alpha": [1e-3, 0.1, 10]}, cv=folds)
    lists = {"gamma": list(range(1, 21)), "alpha": list(range(1, 21))}
    return {
        "two": scores_by_name(logistic, two, job["scorings"]["two"]),
        "three": scores_by_name(logistic, three, job["scorings"]["three"]),
        "curve": scores_by_name(ridge, curve, job["scorings"]["curve"]),
        "nested": selection.cross_val_score(search, **curve, cv=folds),
        "validation": selection.validation_curve(
            ridge, **curve, param_name="kernelridge__gamma", param_range=[0.1, 1, 10], cv=folds
        ),
        "learning": selection.learning_curve(ridge, **curve, cv=folds, shuffle=True, random_state=5),
        "permutation": selection.permutation_test_score(
            RidgeClassifier(), **two, n_permutations=20, random_state=9, scoring="roc_auc"
        ),
        "fromLists": [draws(lists, count) for count in (3, 40, 399)],
        "fromRanges": draws({"gamma": stats.loguniform(0.01, 100), "alpha": stats.uniform(1, 2)}, 6),
        "fromBoth": draws({"gamma": stats.loguniform(0.01, 100), "alpha": [1, 2, 3]}, 6),
    }


if __name__ == "__main__":
    print(json.dumps(results(json.load(sys.stdin)), default=lambda value: value.tolist()))
