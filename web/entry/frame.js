// The page as one figure and nothing else, for an iframe: index.html#figure/e1...
import { decodeLink, KernelscopeError } from "../../js/inspect/index.js";
import { EmbeddedFigure } from "../figure/embed/element.js";

const figure = new EmbeddedFigure();
const main = document.createElement("main");
main.append(figure);
addEventListener("hashchange", () => location.reload());
decodeLink(location.hash.slice("#figure/".length))
  .then((experiment) => (figure.experiment = experiment))
  .catch((error) => {
    if (!(error instanceof KernelscopeError)) throw error;
    figure.fail(error);
  })
  .finally(() => document.querySelector("ks-app")?.replaceWith(main));
