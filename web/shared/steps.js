/**
 * The last of an experiment's steps, which is its model. There always is one.
 * @param {{ steps: import("../../js/inspect/index.js").Step[] }} experiment
 * @returns {{ type: string, [param: string]: any }}
 */
export const modelOf = ({ steps }) => steps[steps.length - 1];
