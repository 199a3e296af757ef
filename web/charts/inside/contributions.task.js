export { explanationOf as default } from "../worker/inside.js";
