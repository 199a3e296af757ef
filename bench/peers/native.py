"""A workload in native scikit-learn. Reads an order as one line of JSON, then takes a turn for each line."""

import base64
import json
import re
import sys
import warnings
from collections.abc import Callable
from functools import partial
from time import perf_counter, process_time
from typing import Any

import numpy as np
import shared_work
import sklearn
from formulas import GRAMS, mauna_loa
from models import Array, KernelFeatures, KernelLogisticRegression, KernelRidgeClassifier, descent_search
from scipy.linalg import cho_factor, cho_solve
from sklearn.exceptions import ConvergenceWarning
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import pairwise_kernels
from sklearn.model_selection import GridSearchCV, HalvingGridSearchCV, LeaveOneOut
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC
from threadpoolctl import threadpool_info

Json = dict[str, Any]
# The work that is timed, and what turns its result into the answer.
Job = tuple[Callable[[], Any], Callable[[Any], Array]]

MODELS: dict[str, Callable[..., Any]] = {
    "KernelFeatures": KernelFeatures,
    "KernelLogisticRegression": KernelLogisticRegression,
    "KernelRidge": KernelRidge,
    "KernelRidgeClassifier": KernelRidgeClassifier,
    "LinearRegression": LinearRegression,
    # The library solves to the optimum; of scikit-learn's solvers this gets there soonest.
    "LogisticRegression": partial(LogisticRegression, solver="newton-cg", tol=1e-8),
    "LinearSVC": partial(LinearSVC, tol=1e-8),
    "Nystroem": Nystroem,
    "Ridge": Ridge,
    "StandardScaler": StandardScaler,
    "SVC": SVC,
    "SVR": SVR,
}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


def make_model(steps: list[Json]) -> Any:
    made = [
        MODELS[step["type"]](**{snake_case(key): value for key, value in step.items() if key != "type"})
        for step in steps
    ]
    return made[0] if len(made) == 1 else make_pipeline(*made)


def decision_values(model: Any, X: Array) -> Array:
    return model.decision_function(X) if hasattr(model, "decision_function") else model.predict(X)


def search_job(
    X: Array, y: Array, steps: list[Json], grid: Json, folds: Any, scoring: str | None = None
) -> Job:
    last = steps[-1]["type"]
    if last == "DescentLogisticRegression":
        return lambda: descent_search(X, y, grid, folds), lambda scores: scores
    prefix = f"{last.lower()}__" if len(steps) > 1 else ""
    keyed = {prefix + key: values for key, values in grid.items()}
    search = GridSearchCV(make_model(steps), keyed, cv=folds, scoring=scoring, refit=False)
    return lambda: search.fit(X, y), lambda fitted: fitted.cv_results_["mean_test_score"]


def halving_job(X: Array, y: Array, steps: list[Json], grid: Json, folds: int) -> Job:
    options = dict(cv=folds, refit=False, return_train_score=False, random_state=0)
    search = HalvingGridSearchCV(make_model(steps), grid, **options)

    def answer(fitted: HalvingGridSearchCV) -> Array:
        return np.append(fitted.cv_results_["mean_test_score"][: fitted.n_candidates_[0]], fitted.best_score_)

    return lambda: search.fit(X, y), answer


def shared_work_job(X: Array, y: Array, axis: Array, order: Json) -> Job:
    workload = order["workload"]
    [step] = workload["steps"]
    if workload["task"] == "surface":
        surface = partial(shared_work.ridge_surface, X, y, axis, step["gamma"], step["alpha"])
        return surface, lambda values: values[:: order["checkedStride"]]
    search = shared_work.ridge_search if step["type"] == "KernelRidge" else shared_work.descent_search
    return partial(search, X, y, workload["grid"], order["folds"]), lambda scores: scores


def kernel_job(task: str, n: int) -> Job:
    """OpenBLAS on the problems of ../kernels.c. The answer is a residual."""
    random = np.random.RandomState(0)
    A, B, x = (random.uniform(-0.5, 0.5, shape) for shape in [(n, n), (n, n), n])

    def residual(got: Array, want: Array) -> Array:
        return np.abs(got - want).max(keepdims=True) / np.abs(want).max()

    if task == "gemm":
        C = np.empty((n, n))
        return lambda: np.matmul(A, B, out=C), lambda product: residual(product @ x, A @ (B @ x))
    S = np.asfortranarray(A + A.T + n * np.eye(n))
    factorise = partial(cho_factor, S, lower=True, check_finite=False)
    return factorise, lambda factor: residual(cho_solve(factor, S @ x), x)


def stopped_job(X: Array, y: Array, order: Json) -> Job:
    """An SVC that does not converge. The answer is a loss."""
    workload = order["workload"]
    steps = [*workload["steps"][:-1], workload["steps"][-1] | {"maxIter": workload["peerSteps"]}]
    warnings.simplefilter("ignore", ConvergenceWarning)
    if workload["task"] == "search":
        run, scores = search_job(X, y, steps, workload["grid"], order["folds"])
        return run, lambda fitted: 1 - scores(fitted).max(keepdims=True)

    def primal_objective(model: SVC) -> Array:
        values = model.decision_function(X)
        square = model.dual_coef_ @ (values[model.support_] - model.intercept_)
        return square / 2 + model.C * np.maximum(0, 1 - (2 * y - 1) * values).sum()

    return lambda: make_model(steps).fit(X, y), primal_objective


def prepare(order: Json) -> Job:
    workload, stride = order["workload"], order["checkedStride"]
    task, steps = workload["task"], workload.get("builtIn", workload["steps"])
    if workload["data"]["kind"] == "none":
        return kernel_job(task, workload["data"]["n"])
    X, y = (np.frombuffer(base64.b64decode(order[key])).copy() for key in "Xy")
    X = X.reshape(len(y), -1)
    axis = np.linspace(*order["surface"]["limits"], order["surface"]["size"])
    if order["sharesWork"]:
        return shared_work_job(X, y, axis, order)
    if "peerSteps" in workload:
        return stopped_job(X, y, order)
    if workload["name"] in GRAMS:
        values = steps[0] | steps[0].get("kernelParams", {})
        return lambda: GRAMS[workload["name"]](X, values), lambda K: K.ravel()[::stride]
    if task == "likelihood":
        process = mauna_loa(steps[0]["kernelParams"])
        return lambda: process.fit(X, y), lambda fitted: np.array([fitted.log_marginal_likelihood_value_])
    if task == "gram":
        kernel = dict(metric=steps[0]["kernel"], gamma=steps[0]["gamma"])
        return lambda: pairwise_kernels(X, **kernel), lambda K: K.ravel()[::stride]
    if task == "surface":
        points = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
        return lambda: decision_values(make_model(steps).fit(X, y), points), lambda values: values[::stride]
    if workload.get("leavesOneOut"):
        return search_job(X, y, steps, workload["grid"], LeaveOneOut(), "neg_mean_squared_error")
    if workload.get("halves"):
        return halving_job(X, y, steps, workload["grid"], order["folds"])
    if task == "search":
        return search_job(X, y, steps, workload["grid"], order["folds"])
    rows = X[: order["checkedRows"]]
    return lambda: make_model(steps).fit(X, y), lambda model: decision_values(model, rows).ravel()


def take_turn(job: Job, now: Callable[[], float], turn_seconds: float, batch_seconds: float) -> Json:
    """The best time of a job, as in ../timing.js."""
    run, answer = job
    end, times = now() + turn_seconds, []
    while not times or now() < end:
        start, runs = now(), 0
        while runs == 0 or now() - start < batch_seconds:
            result, runs = run(), runs + 1
        times.append((now() - start) / runs)
    return {"seconds": min(times), "answer": answer(result).tolist()}


def describe() -> str:
    blas = next(pool for pool in threadpool_info() if pool["user_api"] == "blas")
    library = f"{blas['internal_api']} {blas['version']}, {blas.get('architecture', 'default')} kernels"
    return f"scikit-learn {sklearn.__version__} ({library}, {blas['num_threads']} thread)"


def main() -> None:
    # ridge-sigmoid is there to time this very fallback.
    warnings.filterwarnings("ignore", "Singular matrix in solving dual problem")
    order = json.loads(sys.stdin.readline())
    job = prepare(order)
    clock = process_time if order.get("cpuTime") else perf_counter
    print(json.dumps({"version": describe()}), flush=True)
    for _ in sys.stdin:
        print(json.dumps(take_turn(job, clock, order["turnSeconds"], order["batchSeconds"])), flush=True)


if __name__ == "__main__":
    main()
