import "./build-core.js";
