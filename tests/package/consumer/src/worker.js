import { labelOrder } from "./label-order.js";

postMessage(labelOrder());
