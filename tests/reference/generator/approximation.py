"""Features that approximate a kernel."""

from collections.abc import Iterator
from typing import Any

from sklearn.kernel_approximation import Nystroem, RBFSampler
from sklearn.linear_model import Ridge

from .cases import DIRECT, Json, case, label
from .data import wave


def features_case(op: str, transformer: Any, params: Json) -> Json:
    data = wave()
    fitted = transformer(**params).fit(data.X)
    features = fitted.transform(data.X_test)
    expected = dict(
        features_head=features[:5],
        ridge_predict=Ridge(alpha=0.1).fit(fitted.transform(data.X), data.y).predict(features),
    )
    return case(f"{op} {label(params)}", op, data, params, expected, DIRECT)


def approximation_cases() -> Iterator[Json]:
    landmarks: list[Json] = [
        dict(n_components=15, random_state=0),
        dict(kernel="laplacian", gamma=0.3, n_components=9, random_state=1),
        dict(kernel="poly", degree=2, n_components=5, random_state=2),
        dict(kernel="sigmoid", gamma=0.5, coef0=0.2, n_components=7, random_state=3),
    ]
    for params in landmarks:
        yield features_case("nystroem", Nystroem, params)
    for gamma in (0.3, "scale"):
        yield features_case("rbf_sampler", RBFSampler, dict(gamma=gamma, n_components=21, random_state=4))
