import { GridSearchCV, geomspace, loadDataset, Pipeline, StandardScaler, SVC } from "kernelscope";

export async function searchScores(workers) {
  const { X, y } = loadDataset("breast-cancer");
  const grid = { C: geomspace(0.1, 100, 4), gamma: geomspace(0.001, 1, 20) };
  const search = new GridSearchCV(new Pipeline([new StandardScaler(), new SVC()]), grid, { cv: 5 });
  await search.fitAsync(X, y, { workers });
  return search.results.map(({ meanScore }) => meanScore);
}
