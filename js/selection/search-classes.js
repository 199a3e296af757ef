export { GridSearchCV, RandomizedSearchCV } from "./searches.js";
