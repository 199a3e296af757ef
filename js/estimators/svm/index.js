export { NuSVC } from "./nu-svc.js";
export { NuSVR } from "./nu-svr.js";
export { OneClassSVM } from "./one-class-svm.js";
export { SVC } from "./svc.js";
export { SVR } from "./svr.js";
