"""Support vector classification and regression, solved to the optimum."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from sklearn import datasets, svm
from sklearn.utils.class_weight import compute_sample_weight

from .cases import ITERATIVE, TIE, Array, Data, Json, accuracy, case, label, require_close
from .data import holdout, inline, moons, wave
from .kernel_logistic import bordered_solve
from .kernels import gram


def refine_dual(K: Array, y: Array, rough: Array, bound: Array, epsilon: float = 0.0) -> tuple[Array, float]:
    """Re-solve libsvm's active set in f64, because libsvm caches the kernel in f32."""
    free = (rough != 0) & (np.abs(rough) < bound * (1 - TIE))
    if not free.any():
        raise AssertionError("no free support vector, so the intercept is not unique")
    a = np.where(free, 0.0, rough)
    right = (y - epsilon * np.sign(rough) - K @ a)[free]
    a[free], b = bordered_solve(K[np.ix_(free, free)], np.ones(free.sum()), right, -a.sum())
    return a, b


def svc_pair(K: Array, positive: Array, bound: Array) -> tuple[Array, float, float]:
    """Signed dual coefficients, intercept and optimal objective, certified by the duality gap."""
    sign = np.where(positive, 1.0, -1.0)
    model = svm.SVC(C=1.0, kernel="precomputed", tol=1e-10).fit(K, sign, sample_weight=bound)
    rough = np.zeros(len(sign))
    rough[model.support_] = model.dual_coef_[0]
    a, b = refine_dual(K, sign, rough, bound)
    require_close(a * sign, np.clip(a * sign, 0, bound), TIE)
    dual = a @ sign - a @ K @ a / 2
    require_close(a @ K @ a / 2 + bound @ np.maximum(0, 1 - sign * (K @ a + b)), dual, 1e-10)
    return a, b, float(dual)


def svm_grams(data: Data, params: Json) -> tuple[Array, Array]:
    if params.get("gamma") == "scale":
        params = dict(params, gamma=1 / (data.X.shape[1] * data.X.var()))
    return gram(data.X, data.X, params), gram(data.X_test, data.X, params)


def dual_bounds(data: Data, params: Json) -> Array:
    return params["C"] * compute_sample_weight(params.get("class_weight"), data.y)


def binary_svc_case(name: str, data: Data, params: Json) -> Json:
    (K, K_test), bound = svm_grams(data, params), dual_bounds(data, params)
    a, b, objective = svc_pair(K, data.y == 1, bound)
    decision = K_test @ a + b
    require_close(
        svm.SVC(tol=1e-10, **params).fit(data.X, data.y).decision_function(data.X_test), decision, 1e-3
    )
    expected = dict(
        intercept=b,
        objective=objective,
        support=np.flatnonzero(a),
        dual_coef=a[a != 0],
        decision_function=decision,
        train_accuracy=accuracy(K @ a + b, data.y),
    )
    return case(name, "svc", data, dict(params, tol=1e-9), expected, ITERATIVE, dual_coef=1e-5)


def multiclass_svc_case(data: Data, params: Json) -> Json:
    (K, K_test), bound = svm_grams(data, params), dual_bounds(data, params)
    columns = []
    for first, second in combinations(np.unique(data.y), 2):
        rows = np.flatnonzero(np.isin(data.y, (first, second)))
        a, b, _ = svc_pair(K[np.ix_(rows, rows)], data.y[rows] == first, bound[rows])
        columns.append(K_test[:, rows] @ a + b)
    model = svm.SVC(tol=1e-10, decision_function_shape="ovo", **params).fit(data.X, data.y)
    require_close(model.decision_function(data.X_test), np.transpose(columns), 1e-4)
    expected = dict(decision_function_ovo=np.transpose(columns), predict=model.predict(data.X_test))
    return case(f"{data.name} {label(params)}", "svc", data, dict(params, tol=1e-9), expected, ITERATIVE)


def svc_cases() -> Iterator[Json]:
    jobs: list[tuple[Data, Json]] = [
        (moons(), dict(kernel="linear", C=1.0)),
        (moons(), dict(kernel="poly", degree=3, gamma=0.5, coef0=1.0, C=2.0)),
        (moons(), dict(kernel="rbf", gamma="scale", C=1.0)),
        (moons(), dict(kernel="rbf", gamma=5.0, C=100.0)),
        (moons(), dict(kernel="rbf", gamma=2.0, C=1.0, class_weight="balanced")),
        (moons(), dict(kernel="rbf", gamma=2.0, C=1.0, class_weight={0: 0.5, 1: 4.0})),
        (holdout("breast_cancer"), dict(kernel="linear", C=0.1)),
        (holdout("breast_cancer"), dict(kernel="rbf", gamma="scale", C=1.0)),
    ]
    for data, params in jobs:
        yield binary_svc_case(f"{data.name} {label(params)}", data, params)
    X, y = datasets.make_blobs(120, centers=4, cluster_std=2.5, random_state=8)
    blobs = inline("four_blobs", X[:90].round(3), y[:90], X[90:].round(3))
    yield multiclass_svc_case(blobs, dict(kernel="rbf", gamma=0.1, C=3.0))
    yield multiclass_svc_case(holdout("iris"), dict(kernel="rbf", gamma="scale", C=1.0))
    yield multiclass_svc_case(holdout("wine"), dict(kernel="linear", C=1.0))
    yield multiclass_svc_case(holdout("wine"), dict(kernel="rbf", gamma=0.05, C=0.5, class_weight="balanced"))


def svr_case(data: Data, params: Json) -> Json:
    (K, K_test), C, epsilon = svm_grams(data, params), params["C"], params["epsilon"]
    model = svm.SVR(tol=1e-10, **params).fit(data.X, data.y)
    rough = np.zeros(len(data.y))
    rough[model.support_] = model.dual_coef_[0]
    a, b = refine_dual(K, data.y, rough, np.full(len(rough), C), epsilon)
    require_close(a, np.clip(a, -C, C), TIE)
    dual = a @ data.y - epsilon * np.abs(a).sum() - a @ K @ a / 2
    require_close(a @ K @ a / 2 + C * np.maximum(0, np.abs(data.y - K @ a - b) - epsilon).sum(), dual, 1e-10)
    expected = dict(intercept=b, objective=dual, support=np.flatnonzero(a), predict=K_test @ a + b)
    return case(f"{data.name} {label(params)}", "svr", data, dict(params, tol=1e-9), expected, ITERATIVE)


def svr_cases() -> Iterator[Json]:
    yield svr_case(wave(), dict(kernel="linear", C=1.0, epsilon=0.1))
    yield svr_case(wave(), dict(kernel="poly", degree=3, gamma=0.2, coef0=1.0, C=1.0, epsilon=0.2))
    yield svr_case(wave(), dict(kernel="rbf", gamma="scale", C=1.0, epsilon=0.1))
    yield svr_case(wave(), dict(kernel="rbf", gamma=1.0, C=10.0, epsilon=0.0))
    yield svr_case(holdout("diabetes"), dict(kernel="rbf", gamma=0.05, C=100.0, epsilon=10.0))


def nu_case(op: str, data: Data, params: Json) -> Json:
    """libsvm's own answer, which its f32 cache limits to about five digits."""
    Model = dict(nu_svc=svm.NuSVC, nu_svr=svm.NuSVR, one_class_svm=svm.OneClassSVM)[op]
    model = Model(tol=1e-10, **params).fit(data.X, data.y)
    expected = dict(intercept=model.intercept_, support=model.support_, predict=model.predict(data.X_test))
    if op != "nu_svr":
        expected["decision_function"] = model.decision_function(data.X_test)
    if op == "one_class_svm":
        expected |= dict(score_samples=model.score_samples(data.X_test), offset=model.offset_[0])
    if params["kernel"] == "linear":
        expected["coef"] = model.coef_
    return case(f"{data.name} {label(params)}", op, data, dict(params, tol=1e-9), expected, 1e-4)


def nu_cases() -> Iterator[Json]:
    cancer = holdout("breast_cancer")
    yield nu_case("nu_svc", moons(), dict(kernel="rbf", gamma=2.0, nu=0.4))
    yield nu_case("nu_svc", cancer, dict(kernel="linear", nu=0.2))
    yield nu_case("nu_svc", holdout("wine"), dict(kernel="rbf", gamma="scale", nu=0.3))
    yield nu_case("nu_svr", wave(), dict(kernel="rbf", gamma=1.0, C=3.0, nu=0.3))
    yield nu_case("nu_svr", holdout("diabetes"), dict(kernel="rbf", gamma=0.05, C=100.0, nu=0.6))
    yield nu_case("nu_svr", holdout("diabetes"), dict(kernel="linear", C=1.0, nu=0.35))
    yield nu_case("one_class_svm", moons(), dict(kernel="rbf", gamma=2.0, nu=0.15))
    yield nu_case("one_class_svm", cancer, dict(kernel="rbf", gamma="scale", nu=0.5))
    yield nu_case("one_class_svm", moons(), dict(kernel="linear", nu=0.853))
