export * from "./splitters.js";
