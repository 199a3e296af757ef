import { countedSearch } from "./counted-search.js";

globalThis.outcome = countedSearch();
