// A module of its own, which a page's build replaces with a compressed one.
import { CORE_BASE64 } from "../generated/core.js";

export const coreBytes = () => Uint8Array.from(atob(CORE_BASE64), (byte) => byte.charCodeAt(0));
