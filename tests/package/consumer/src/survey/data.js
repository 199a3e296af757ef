// Data, metrics and kernels. Each case is a name and a function that gives its result.

const TABLE = "size;kind;price\n1,5;oak;10\n2,25;;1e3\n;elm;0,1\n";

const FORMULAS = [
  "RationalQuadratic(gamma, 0.7) * ExpSineSquared(1, 3) + Matern(gamma, 1.2) + WhiteKernel(1)",
  "prod(cos(gamma * (x - z))) + sum(tanh(x * z)) + log(1 + sum(max(x, z)^2))",
];

export function* dataCases(ks) {
  for (const name of ["breast-cancer", "iris", "wine", "diabetes", "co2", "digits"])
    yield [name, () => ks.loadDataset(name)];
  for (const shape of ["Moons", "Circles", "Blobs", "Xor", "Checkerboard", "Spiral", "Curve", "Formula"]) {
    yield [`make${shape}`, () => ks[`make${shape}`]({ nSamples: 101, randomState: 3 })];
  }
  yield ["spacing", () => [ks.linspace(-1, 7, 23), ks.geomspace(1e-7, 3e5, 41)]];
  yield ["readTable", () => ks.readTable(new TextEncoder().encode(TABLE))];
  yield ["tableToXy", async () => ks.tableToXy(await ks.readTable(TABLE))];
  yield [
    "predictRecords",
    async () => {
      const data = { dataset: "diabetes", features: ["bmi"] };
      const { saveModel } = await ks.runExperiment({ kernelscope: 1, data, steps: [{ type: "SVR" }] });
      return ks.predictRecords(saveModel(), [{ bmi: 25 }, { bmi: null }]);
    },
  ];

  const random = new ks.RandomState(5);
  yield [
    "RandomState",
    () => [
      random.normal(1, 2, 999),
      random.uniform(-1, 1, 9),
      random.randint(0, 1000, 9),
      random.permutation(50),
    ],
  ];

  const X = new ks.Matrix(61, 7, random.normal(0, 1, 61 * 7));
  for (const kernel of ["linear", "poly", "rbf", "laplacian", "sigmoid", "cosine", ...FORMULAS]) {
    yield [
      `${kernel} kernel`,
      () => [1e-6, 0.3, 200].map((gamma) => ks.kernelMatrix(X, null, { kernel, gamma }).toArray()),
    ];
  }
  yield ["checkKernel", () => ks.checkKernel(X, { kernel: "ExpSineSquared(1, 2)" })];
  yield ["correlationMatrix", () => ks.correlationMatrix(X)];

  const [truth, guess, chance] = [
    random.randint(0, 2, 201),
    random.randint(0, 2, 201),
    random.randomSample(201),
  ];
  const ofLabels = [
    "accuracyScore",
    "balancedAccuracyScore",
    "confusionMatrix",
    "precisionScore",
    "recallScore",
    "f1Score",
    "matthewsCorrcoef",
  ];
  const ofScores = [
    "logLoss",
    "hingeLoss",
    "brierScoreLoss",
    "rocCurve",
    "rocAucScore",
    "precisionRecallCurve",
    "averagePrecisionScore",
  ];
  const ofValues = ["meanSquaredError", "meanAbsoluteError", "r2Score"];
  for (const name of ofLabels) yield [name, () => ks[name](truth, guess)];
  for (const name of [...ofScores, ...ofValues]) yield [name, () => ks[name](truth, chance)];

  yield [
    "an error",
    () => {
      try {
        ks.loadDataset("irsi");
      } catch (error) {
        if (error instanceof ks.KernelscopeError) return [error.code, error.message];
      }
      throw new Error("An unknown dataset gave no KernelscopeError.");
    },
  ];
}
