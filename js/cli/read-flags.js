// The options of `readTable` as flags, for the commands that read a data file.
import { Option } from "commander";
import { READ_OPTIONS } from "../tables/options.js";

/** @import { Param } from "../core/schema.js" */

/** @param {string} name */
const flagOf = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** A flag's text as the value that an experiment would hold. @param {string} text */
function valueFrom(text) {
  if (text === "true" || text === "false") return text === "true";
  if (text === "tab" || text === "\\t") return "\t";
  return /^-?\d+$/.test(text) ? Number(text) : text;
}

/**
 * @param {string} name
 * @param {Param<any>} param
 */
function optionFor(name, param) {
  const help = param.help.replace(/\.$/, "").replace(/^./, (letter) => letter.toLowerCase());
  if (param.type === "boolean") {
    return param.default
      ? new Option(`--no-${flagOf(name)}`, `do not ${help}`)
      : new Option(`--${flagOf(name)}`, help);
  }
  if (!param.accepts([])) return new Option(`--${flagOf(name)} <value>`, help).argParser(valueFrom);
  return new Option(`--${flagOf(name)} <list>`, `${help}, with commas between`).argParser((text) =>
    text.split(",").map((item) => (/^-?\d+$/.test(item) ? Number(item) : item)),
  );
}

/** @param {import("commander").Command} command */
export function addReadFlags(command) {
  for (const [name, param] of Object.entries(READ_OPTIONS)) {
    command.addOption(optionFor(name, param).helpGroup("Reading the data file:"));
  }
  return command;
}

/**
 * @param {Record<string, unknown>} flags
 * @returns {import("../tables/options.js").ReadOptions}
 */
export const readOptionsFrom = (flags) =>
  Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(READ_OPTIONS, name)));
