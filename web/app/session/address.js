// Each entry of the tab's history that shows the lab remembers its experiment. So Back to a link's address goes to that
// experiment as it now stands, and does not open the link again.
import { decodeLink, isLink } from "../../../js/inspect/index.js";
import { attempt } from "../../state/notices.js";
import { controller, openExperiment, session, startSession } from "./session.js";

/** Whether the present entry is the lab's, and its experiment is in hand. */
let isEntered = false;

/** @param {URL} [address] */
const markEntry = (address) =>
  history.replaceState({ ...history.state, experiment: session.current.key }, "", address);

/** Puts in hand the experiment that the address stands for. */
export async function enterLab() {
  const fragment = location.hash.slice(1);
  const key = history.state?.experiment;
  await startSession({ wantsLatest: !key && !isLink(fragment) });
  let isFound = key === session.current.key;
  if (key && !isFound) await attempt(async () => (isFound = await session.openStored(key)));
  const before = session.current;
  if (!isFound && isLink(fragment)) await openExperiment(() => decodeLink(fragment));
  // The reader may have gone on meanwhile.
  if (location.hash.slice(1) !== fragment) return;
  isEntered = true;
  // A damaged link stands for no experiment.
  if (isFound || !isLink(fragment) || session.current !== before) markEntry();
}

/** Goes to the lab from another page. */
export function showLab() {
  if (!isEntered) location.hash = "lab";
}

addEventListener("popstate", () => {
  // Two neighbouring entries may both be #lab, for different experiments, and then no "hashchange" follows.
  const staysInLab = isEntered && location.hash === "#lab";
  isEntered = false;
  if (staysInLab) enterLab();
});

// After a change a link no longer describes the lab.
controller.addEventListener("change", () => {
  if (isEntered && isLink(location.hash.slice(1))) markEntry(new URL("#lab", location.href));
});

session.addEventListener("change", () => {
  if (isEntered && !isLink(location.hash.slice(1)) && history.state?.experiment !== session.current.key)
    markEntry();
});
