export { SVC } from "./svc.js";
export { SVR } from "./svr.js";
