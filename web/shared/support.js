/** The least module that uses SIMD: one function that returns `i8x16.popcnt(i8x16.splat(0))`. */
const PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

export const probe = () => Uint8Array.from(atob(PROBE), (c) => c.charCodeAt(0));

export const hasSimd = () => typeof WebAssembly === "object" && WebAssembly.validate(probe());

export const NO_SIMD =
  "kernelscope fits its models with WebAssembly SIMD, which this browser lacks or has switched off. " +
  "Open it in a current Chrome, Edge, Firefox or Safari.";
