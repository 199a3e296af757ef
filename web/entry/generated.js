// The core and the datasets, which lie in the page as text. The build has js/generated take them from here.

export const generatedJson = /** @type {HTMLScriptElement} */ (document.getElementById("generated")).text;
export const GENERATED = JSON.parse(generatedJson);
