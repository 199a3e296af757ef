"""Metrics of labels, scores and real targets."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import RandomState
from scipy.special import expit
from sklearn import metrics

from .cases import Array, Json, case


def label_metrics(y_true: Array, y_pred: Array, average: str) -> Json:
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        y_true, y_pred, average=average, zero_division=0
    )
    return dict(
        accuracy=metrics.accuracy_score(y_true, y_pred),
        balanced_accuracy=metrics.balanced_accuracy_score(y_true, y_pred),
        confusion_matrix=metrics.confusion_matrix(y_true, y_pred),
        matthews=metrics.matthews_corrcoef(y_true, y_pred),
        precision=precision,
        recall=recall,
        f1=f1,
    )


def score_metrics(y_true: Array, y_score: Array) -> Json:
    expected = dict(
        roc_auc=metrics.roc_auc_score(y_true, y_score),
        average_precision=metrics.average_precision_score(y_true, y_score),
        log_loss=metrics.log_loss(y_true, y_score),
        brier=metrics.brier_score_loss(y_true, y_score),
    )
    for prefix, drop in (("roc", True), ("roc_all", False)):
        fpr, tpr, cuts = metrics.roc_curve(y_true, y_score, drop_intermediate=drop)
        expected |= {f"{prefix}_fpr": fpr, f"{prefix}_tpr": tpr, f"{prefix}_finite_thresholds": cuts[1:]}
    curve = metrics.precision_recall_curve(y_true, y_score)
    return expected | dict(zip(("pr_precision", "pr_recall", "pr_thresholds"), curve, strict=True))


def regression_metrics(y_true: Array, y_pred: Array) -> Json:
    functions = dict(mse=metrics.mean_squared_error, mae=metrics.mean_absolute_error, r2=metrics.r2_score)
    return {name: function(y_true, y_pred) for name, function in functions.items()}


def metric_cases() -> Iterator[Json]:
    rng = RandomState(11)
    y, three, real = rng.randint(0, 2, 40), rng.randint(0, 3, 40), rng.normal(size=40).round(3)
    score = expit(2 * y - 1 + rng.normal(size=40))
    guess = np.where(rng.rand(40) < 0.6, three, rng.randint(0, 3, 40))
    jobs: list[tuple[str, Callable[..., Json], Json]] = [
        ("binary", label_metrics, dict(y_true=y, y_pred=(score > 0.5) * 1, average="binary")),
        ("no predicted positives", label_metrics, dict(y_true=y, y_pred=0 * y, average="binary")),
        *(
            (how, label_metrics, dict(y_true=three, y_pred=guess, average=how))
            for how in ("macro", "weighted")
        ),
        ("distinct scores", score_metrics, dict(y_true=y, y_score=score.round(5))),
        ("tied scores", score_metrics, dict(y_true=y, y_score=score.round(1))),
        ("constant score", score_metrics, dict(y_true=y, y_score=np.full(40, 0.5))),
        ("certain and wrong", score_metrics, dict(y_true=[0, 1, 1, 0], y_score=[1.0, 0.0, 1.0, 0.25])),
        ("regression", regression_metrics, dict(y_true=real, y_pred=(0.7 * real + score).round(3))),
        ("constant target, exact", regression_metrics, dict(y_true=[2.0, 2.0], y_pred=[2.0, 2.0])),
        ("constant target, missed", regression_metrics, dict(y_true=[2.0, 2.0], y_pred=[2.0, 3.0])),
    ]
    for name, function, params in jobs:
        yield case(name, function.__name__, None, params, function(**params), 1e-12)
