"""Kernel PCA, and its way back."""

from collections.abc import Iterator

from sklearn.decomposition import KernelPCA

from .cases import DIRECT, Data, Json, case, label
from .data import holdout, moons


def kernel_pca_case(data: Data, params: Json) -> Json:
    fitted = KernelPCA(**params, eigen_solver="dense").fit(data.X)
    components = fitted.transform(data.X_test[:5])
    expected = dict(eigenvalues=fitted.eigenvalues_, transform_head=components)
    if fitted.fit_inverse_transform:
        expected["inverse_head"] = fitted.inverse_transform(components)
    return case(f"kernel_pca {data.name} {label(params)}", "kernel_pca", data, params, expected, DIRECT)


def kernel_pca_cases() -> Iterator[Json]:
    back = dict(fit_inverse_transform=True)
    small: list[Json] = [
        {},
        dict(n_components=4),
        dict(n_components=4, remove_zero_eig=True),
        dict(kernel="poly", degree=2),
        dict(kernel="cosine", n_components=2),
        dict(kernel="sigmoid", gamma=0.3, n_components=2),
        dict(kernel="rbf", n_components=3, **back),
        dict(kernel="rbf", gamma=2, n_components=6, alpha=0.01, **back),
    ]
    for params in small:
        yield kernel_pca_case(moons(), params)
    # Enough rows for the iterative solver.
    yield kernel_pca_case(holdout("breast_cancer"), dict(kernel="rbf", n_components=2, alpha=0.1, **back))
