// A number that is not finite is a fault, unless a warning beside it says that this very value is missing.

/** The warnings that do so, and the fields of a result that each speaks of. */
const EXPLANATIONS = [
  {
    code: "ill-conditioned",
    message: /leave-one-out is missing/,
    fields: ["values", "meanSquaredErrors", "accuracies", "degreesOfFreedom"],
  },
  { code: "constant-column", message: /these columns are NaN/, fields: ["data"] },
];

const explains = (warning, field) =>
  EXPLANATIONS.some(
    ({ code, message, fields }) =>
      warning.code === code && message.test(warning.message) && fields.includes(field),
  );

/** The paths of the faults in a result. */
export function unexplained(result, path = "result") {
  if (typeof result === "number") return Number.isFinite(result) ? [] : [path];
  if (result === null || typeof result !== "object") return [];
  return Object.entries(result).flatMap(([field, value]) =>
    result.warnings?.some((warning) => explains(warning, field))
      ? []
      : unexplained(value, `${path}.${field}`),
  );
}
