// What scikit-learn lacks, in a few lines of NumPy each. A script holds only those that it uses, in this order.
// A class takes the parameters of the step that it stands for, in snake case and with the same defaults.

const GENERATORS = `
def make_xor(n_samples, noise, random_state):
    random = np.random.RandomState(random_state)
    X = random.uniform(-1, 1, (n_samples, 2))
    y = (X[:, 0] > 0) != (X[:, 1] > 0)
    return X + random.normal(0, noise, X.shape), y.astype(int)


def make_checkerboard(n_samples, noise, random_state):
    random = np.random.RandomState(random_state)
    X = random.uniform(-1, 1, (n_samples, 2))
    y = np.sin(2 * np.pi * X[:, 0]) * np.cos(2 * np.pi * X[:, 1]) > 0
    return X + random.normal(0, noise, X.shape), y.astype(int)


def make_spiral(n_samples, noise, n_classes, random_state):
    y = np.sort(np.arange(n_samples) % n_classes)
    radius = np.concatenate([np.linspace(0, 1, size) for size in np.bincount(y)])
    angle = 4 * (y + radius) + np.random.RandomState(random_state).normal(0, noise, n_samples)
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)]), y


def true_curve(x):
    return np.cos(x) / 2 + np.sin(x) + 4 * np.cos(2 * x) + np.exp(np.cos(3 * x))


def make_curve(n_samples, noise, random_state):
    random = np.random.RandomState(random_state)
    x = random.uniform(-5, 5, n_samples)
    return x[:, None], true_curve(x) + random.normal(0, noise, n_samples)


def make_noise(n_samples, n_features, random_state):
    """The labels have nothing to do with the features."""
    random = np.random.RandomState(random_state)
    return random.normal(size=(n_samples, n_features)), random.permutation(n_samples) % 2
`;

const KERNELS = `
def gamma_for(gamma, X):
    if gamma == "scale":
        return 1 / (X.shape[1] * X.var()) if X.var() > 0 else 1.0
    return 1 / X.shape[1] if gamma in (None, "auto") else gamma


def kernel_for(model, X):
    """A function from two sets of rows to their kernel matrix."""
    params = {"gamma": gamma_for(model.gamma, X), "degree": model.degree, "coef0": model.coef0}
    return partial(pairwise_kernels, metric=model.kernel, filter_params=True, **params)


class AnyKernelSVC(SVC):
    """SVC has no Laplacian kernel, but it takes a function."""

    def fit(self, X, y):
        self.model_ = SVC(**self.get_params()).set_params(kernel=kernel_for(self, X)).fit(X, y)
        self.classes_ = self.model_.classes_
        return self

    def decision_function(self, X):
        return self.model_.decision_function(X)

    def predict(self, X):
        return self.model_.predict(X)


class AnyKernelSVR(SVR):
    """SVR has no Laplacian kernel, but it takes a function."""

    def fit(self, X, y):
        self.model_ = SVR(**self.get_params()).set_params(kernel=kernel_for(self, X)).fit(X, y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


class ScaledKernelRidge(KernelRidge):
    """It also takes gamma="scale", as SVC does."""

    def fit(self, X, y):
        params = self.get_params() | {"gamma": gamma_for(self.gamma, X)}
        self.model_ = KernelRidge(**params).fit(X, y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


class ScaledNystroem(Nystroem):
    """It also takes gamma="scale", as SVC does."""

    def fit(self, X, y=None):
        params = self.get_params() | {"gamma": gamma_for(self.gamma, X)}
        self.model_ = Nystroem(**params).fit(X)
        return self

    def transform(self, X):
        return self.model_.transform(X)


@dataclass(eq=False)
class KernelFeatures(TransformerMixin, BaseEstimator):
    """A row becomes its kernel values against the training rows."""

    kernel: str = "rbf"
    gamma: float | str | None = None
    degree: int = 3
    coef0: float = 1
    jitter: float = 0

    def fit(self, X, y=None):
        self.centers_, self.kernel_ = X, kernel_for(self, X)
        return self

    def transform(self, X):
        return self.kernel_(X, self.centers_)

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X) + self.jitter * np.eye(len(X))


@dataclass(eq=False)
class WeightedPolynomialFeatures(TransformerMixin, BaseEstimator):
    """Weighted so that the dot product of two full rows is (gamma x.z + coef0)^degree."""

    degree: int | tuple = 2
    interaction_only: bool = False
    include_bias: bool = True
    weighting: str = "none"
    gamma: float = 1
    coef0: float = 1

    def fit(self, X, y=None):
        options = {"interaction_only": self.interaction_only, "include_bias": self.include_bias}
        self.terms_ = PolynomialFeatures(self.degree, **options).fit(X)
        degree, total = np.max(self.degree), self.terms_.powers_.sum(axis=1).astype(float)
        ways = factorial(degree) / factorial(degree - total) / factorial(self.terms_.powers_).prod(axis=1)
        self.weights_ = np.sqrt(ways * self.gamma**total * self.coef0 ** (degree - total))
        return self

    def transform(self, X):
        return self.terms_.transform(X) * (self.weights_ if self.weighting == "kernel" else 1)
`;

const MODELS = `
class CodedClassifier(ClassifierMixin, BaseEstimator):
    """Regression on the labels as numbers: one column for two classes, else one for each."""

    def regress(self, model, X, y, **options):
        low = -1 if self.coding == "signed" else 0
        self.coder_ = LabelBinarizer(neg_label=low).fit(y)
        self.classes_, self.cut_ = self.coder_.classes_, (low + 1) / 2
        self.model_ = model.fit(X, self.coder_.transform(y).squeeze(), **options)
        return self

    def decision_function(self, X):
        return self.model_.predict(X) - self.cut_

    def predict(self, X):
        return self.coder_.inverse_transform(self.decision_function(X), threshold=0)


@dataclass(eq=False)
class CodedRidgeClassifier(CodedClassifier):
    alpha: float = 1
    fit_intercept: bool = True
    class_weight: dict | str | None = None
    coding: str = "signed"

    def fit(self, X, y):
        model = Ridge(self.alpha, fit_intercept=self.fit_intercept)
        return self.regress(model, X, y, sample_weight=compute_sample_weight(self.class_weight, y))


@dataclass(eq=False)
class KernelRidgeClassifier(CodedClassifier):
    kernel: str = "linear"
    gamma: float | str | None = None
    degree: int = 3
    coef0: float = 1
    alpha: float = 1
    coding: str = "signed"

    def fit(self, X, y):
        params = {"gamma": gamma_for(self.gamma, X), "degree": self.degree, "coef0": self.coef0}
        return self.regress(KernelRidge(self.alpha, kernel=self.kernel, **params), X, y)


@dataclass(eq=False)
class KernelLogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression on features whose dot products are the kernel."""

    kernel: str = "rbf"
    gamma: float | str | None = "scale"
    degree: int = 3
    coef0: float = 1
    C: float = 1
    fit_intercept: bool = True
    class_weight: dict | str | None = None
    tol: float = 1e-10
    max_iter: int = 100

    def fit(self, X, y):
        kernel = kernel_for(self, X)
        values, vectors = np.linalg.eigh(kernel(X, X))
        kept = values > 1e-14 * values[-1]
        basis = vectors[:, kept] / np.sqrt(values[kept])
        names = ["C", "fit_intercept", "class_weight", "tol", "max_iter"]
        model = LogisticRegression(solver="newton-cholesky", **{name: getattr(self, name) for name in names})
        features = FunctionTransformer(lambda rows: kernel(rows, X) @ basis)
        self.model_ = make_pipeline(features, model).fit(X, y)
        self.classes_ = model.classes_
        return self

    def decision_function(self, X):
        return self.model_.decision_function(X)

    def predict_proba(self, X):
        return self.model_.predict_proba(X)

    def predict(self, X):
        return self.model_.predict(X)


@dataclass(eq=False)
class DescentLogisticRegression(ClassifierMixin, BaseEstimator):
    """Full-batch gradient descent on sum(log loss) / loss_divisor + l1 |w| + l2 |w|^2 / 2."""

    learning_rate: float = 0.25
    epochs: int = 500
    l1: float = 0
    l2: float = 0
    l1_method: str = "proximal"
    loss_divisor: float | None = None
    init_scale: float = 0.01
    random_state: int = 42

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        targets = label_binarize(y, classes=self.classes_)
        outputs, rate = targets.shape[1], self.learning_rate
        random = np.random.RandomState(self.random_state)
        self.coef_ = random.normal(0, self.init_scale, (outputs, X.shape[1]))
        self.intercept_ = np.zeros(outputs)
        for _ in range(self.epochs):
            error = (self.predict_proba(X)[:, -outputs:] - targets) / (self.loss_divisor or len(X))
            moved = self.coef_ - rate * (error.T @ X + self.l2 * self.coef_)
            if self.l1_method == "proximal":
                self.coef_ = np.sign(moved) * np.maximum(np.abs(moved) - rate * self.l1, 0)
            else:
                self.coef_ = moved - rate * self.l1 * np.sign(self.coef_)
            self.intercept_ -= rate * error.sum(axis=0)
        return self

    def logits(self, X):
        logits = X @ self.coef_.T + self.intercept_
        return logits if len(self.classes_) > 2 else np.hstack([np.zeros_like(logits), logits])

    def decision_function(self, X):
        return self.logits(X) if len(self.classes_) > 2 else self.logits(X)[:, 1]

    def predict_proba(self, X):
        return softmax(self.logits(X), axis=1)

    def predict(self, X):
        return self.classes_[self.logits(X).argmax(axis=1)]


@dataclass(eq=False)
class GaussianProcess(RegressorMixin, BaseEstimator):
    """GaussianProcessRegressor, with its kernel built from plain settings."""

    kernel: str = "rbf"
    length_scale: float = 1
    signal_variance: float = 1
    noise_variance: float = 1e-10
    nu: float = 1.5
    normalize_y: bool = False
    optimize: bool = False

    def fit(self, X, y):
        shape = RBF if self.kernel == "rbf" else partial(Matern, nu=self.nu)
        if self.optimize:
            # The likelihood can have several peaks, so the search starts from many places.
            size, width = 1 if self.normalize_y else np.mean(y**2), X.std(axis=0).max()
            kernel = ConstantKernel(size, (1e-5 * size, 1e5 * size))
            kernel *= shape(width, (1e-3 * width, 1e4 * width))
            kernel += WhiteKernel(size / 10, (1e-10 * size, 10 * size))
            options = {"n_restarts_optimizer": 20, "random_state": 0}
        else:
            kernel = self.signal_variance * shape(self.length_scale)
            options = {"alpha": self.noise_variance, "optimizer": None}
        self.model_ = GaussianProcessRegressor(kernel, normalize_y=self.normalize_y, **options).fit(X, y)
        return self

    def predict(self, X, **options):
        return self.model_.predict(X, **options)
`;

const SEARCHES = `
def area_against_rest(model, X, y, average):
    """The mean ROC AUC from decision values. scikit-learn's scorer asks for probabilities."""
    truth = label_binarize(y, classes=model.classes_)
    return roc_auc_score(truth, model.decision_function(X), average=average)


def in_written_order(grid):
    """The last key varies fastest. Left alone, scikit-learn would sort the keys."""
    return [{key: [value] for key, value in zip(grid, values)} for values in product(*grid.values())]


def first_best(results):
    """Of candidates that tie but for rounding, the first wins."""
    means = results["mean_test_score"]
    return int(np.argmax(means >= np.nanmax(means) - 1e-12))


def best_score(search):
    return search.cv_results_["mean_test_score"][search.best_index_]
`;

/** Each definition's source, by the name that it defines. Two empty lines stand between them. */
export const definitions = () =>
  new Map(
    [GENERATORS, KERNELS, MODELS, SEARCHES]
      .flatMap((group) => group.trim().split("\n\n\n"))
      .map((source) => [/^(?:def|class) (\w+)/m.exec(source)?.[1] ?? "", source]),
  );
