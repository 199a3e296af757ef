"""Writes the reference values, or with --check compares them with the committed files."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import mpmath
import numpy as np
import scipy
import sklearn

from .approximation import approximation_cases
from .cases import FOLDER, Data, Json
from .compare import differences
from .cross_validation import cross_validation_cases
from .descent import descent_cases
from .gallery import gallery_cases
from .gaussian_process import process_cases
from .generators import generator_cases
from .kernel_formulas import formula_cases
from .kernel_logistic import kernel_logistic_cases
from .kernel_pca import kernel_pca_cases
from .kernel_ridge import kernel_ridge_cases
from .kernels import kernel_cases
from .lesson_features import plane_cases
from .lesson_kernels import curve_cases, illustration_cases, spiral_cases
from .lesson_tuning import RECIPES, cancer_overview_cases, cross_validation_case, first_fit_case, tuning_case
from .linear import linear_cases
from .preprocess import preprocessing_cases
from .random_numbers import random_cases
from .scores import metric_cases
from .search import search_cases
from .search_kinds import search_kind_cases
from .splits import split_cases
from .support_vectors import nu_cases, svc_cases, svr_cases
from .weights import weight_cases
from .wrappers import wrapper_cases


def lesson_cases() -> Iterator[Json]:
    yield from cancer_overview_cases()
    for recipe, build in product(RECIPES, (first_fit_case, cross_validation_case, tuning_case)):
        yield build(recipe)
    for name in ("xor", "checkerboard", "moons"):
        yield from plane_cases(name)
    yield from curve_cases()
    yield from spiral_cases()
    yield from illustration_cases()


TOPICS: dict[str, Callable[[], Iterator[Json]]] = {
    "random": random_cases,
    "splits": split_cases,
    "cross_validation": cross_validation_cases,
    "generators": generator_cases,
    "preprocessing": preprocessing_cases,
    "kernels": kernel_cases,
    "kernel_formulas": formula_cases,
    "linear_models": linear_cases,
    "descent_logistic": descent_cases,
    "kernel_ridge": kernel_ridge_cases,
    "svc": svc_cases,
    "svr": svr_cases,
    "nu_svm": nu_cases,
    "kernel_logistic": kernel_logistic_cases,
    "gaussian_process": process_cases,
    "kernel_pca": kernel_pca_cases,
    "approximation": approximation_cases,
    "metrics": metric_cases,
    "grid_search": search_cases,
    "search_kinds": search_kind_cases,
    "weights": weight_cases,
    "wrappers": wrapper_cases,
    "lessons": lesson_cases,
    "gallery": gallery_cases,
}


def encode(value: Any) -> Any:
    return value.name if isinstance(value, Data) else value.tolist()


def topic_text(topic: str) -> str:
    cases = list(TOPICS[topic]())
    document = dict(
        topic=topic,
        versions={module.__name__: module.__version__ for module in (np, scipy, sklearn, mpmath)},
        data={item["data"].name: item["data"].spec for item in cases if "data" in item},
        cases=cases,
    )
    return json.dumps(document, default=encode, separators=(",", ":"), allow_nan=False) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    check = parser.parse_args().check
    faults = []
    for topic in TOPICS:
        text, path = topic_text(topic), FOLDER / f"{topic}.json"
        if check:
            faults += [
                f"{path.name}: {fault}"
                for fault in differences(json.loads(text), json.loads(path.read_text()))
            ]
        else:
            path.write_text(text)
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(TOPICS)} files {'agree' if check else 'written'}")


if __name__ == "__main__":
    main()
