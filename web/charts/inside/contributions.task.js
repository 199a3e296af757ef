export { explanationOf as default } from "../../engine/worker/inside.js";
