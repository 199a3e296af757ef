import * as core from "../generated/core.js";
import * as datasets from "../generated/datasets.js";

/** What the generated modules hold, for a worker whose code was bundled without them. */
export const generatedData = () => ({ ...core, ...datasets });
