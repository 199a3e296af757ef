export { GaussianProcessRegressor } from "./gaussian-process-regressor.js";
