// The headline workloads in the JavaScript libraries that one would use otherwise.
import { StratifiedKFold } from "../../js/index.js";
import { CHECKED_ROWS, FOLDS, makeData, sampled } from "../data.js";

/** @import { Job } from "../timing.js" */
/** @import { Workload } from "../workloads.js" */

/** Loaded by a computed name: the peers are installed only when the benchmark runs. @param {string} name */
const load = (name) => import(name);

/** @param {Workload} workload */
export function peerName({ task, steps }) {
  if (task === "gram") return "ml-kernel";
  return steps[0].type === "SVC" ? "libsvm-js" : "ml-matrix";
}

/** @param {number} gamma */
async function rbfKernel(gamma) {
  const { Kernel } = await load("ml-kernel");
  return new Kernel("gaussian", { sigma: Math.sqrt(1 / (2 * gamma)) });
}

/** @param {number[][]} rows @param {number[]} y @param {Workload} workload @returns {Promise<Job>} */
async function ridgeJob(rows, y, { steps: [{ gamma, alpha }] }) {
  const { CholeskyDecomposition, Matrix } = await load("ml-matrix");
  const kernel = await rbfKernel(gamma);
  return {
    run() {
      const K = kernel.compute(rows);
      for (let i = 0; i < rows.length; i++) K.set(i, i, K.get(i, i) + alpha);
      return new CholeskyDecomposition(K).solve(Matrix.columnVector(y));
    },
    answer: (dual) => kernel.compute(rows.slice(0, CHECKED_ROWS), rows).mmul(dual).to1DArray(),
  };
}

/** @param {number[][]} rows @param {number[]} y @param {Workload} workload @returns {Promise<Job>} */
async function svmJob(rows, y, { steps: [params], grid }) {
  // Its wasm build, the faster of its two, takes a global fetch for a browser and then cannot find its file.
  Reflect.deleteProperty(globalThis, "fetch");
  const SVM = await (await load("libsvm-js/wasm.js")).default;
  /** @param {Record<string, number>} options */
  const makeModel = ({ C, gamma }) => new SVM({ cost: C, gamma, cacheSize: 200, quiet: true });
  if (!grid) {
    const model = makeModel(params);
    return {
      run: () => model.train(rows, y),
      answer: () => [],
      labels: () => model.predict(rows.slice(0, CHECKED_ROWS)),
    };
  }

  /** @param {Int32Array} indices */
  const take = (indices) => ({ X: Array.from(indices, (i) => rows[i]), y: Array.from(indices, (i) => y[i]) });
  const folds = new StratifiedKFold({ nSplits: FOLDS })
    .split(rows, y)
    .map(({ train, test }) => [take(train), take(test)]);
  /** @param {Record<string, number>} candidate */
  function meanAccuracy(candidate) {
    const model = makeModel(candidate);
    let sum = 0;
    for (const [train, test] of folds) {
      model.train(train.X, train.y);
      sum += test.X.filter((row, i) => model.predictOne(row) === test.y[i]).length / test.y.length;
    }
    model.free();
    return sum / FOLDS;
  }
  return {
    run: () => grid.C.flatMap((C) => grid.gamma.map((gamma) => meanAccuracy({ C, gamma }))),
    answer: (scores) => scores,
  };
}

/** @param {Workload} workload @returns {Promise<Job>} */
export async function peerJob(workload) {
  const { X, y } = makeData(workload.data);
  const rows = X.toArray();
  if (workload.task === "gram") {
    const kernel = await rbfKernel(workload.steps[0].gamma);
    return { run: () => kernel.compute(rows), answer: (K) => sampled(K.to1DArray()) };
  }
  return (peerName(workload) === "libsvm-js" ? svmJob : ridgeJob)(rows, [...y], workload);
}
