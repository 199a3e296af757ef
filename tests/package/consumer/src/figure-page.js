// Both figure exports in one page: the element, and the widget under a host that keeps its state in a plain object.
import "kernelscope/embed";
import widget from "kernelscope/widget";

const rows = Array.from({ length: 40 }, (_, i) => [i, i % 3, i < 20 ? "low" : "high"]);
const experiment = {
  kernelscope: 1,
  data: { table: { columns: ["a", "b", "y"], rows }, target: "y" },
  steps: [{ type: "SVC", kernel: "linear" }],
};
const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

function mount(state) {
  const events = new EventTarget();
  const el = document.body.appendChild(document.createElement("div"));
  const model = {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (type, listener) => events.addEventListener(type, listener),
    save_changes: () => events.dispatchEvent(new Event("saved")),
  };
  return { model, el, saved: () => next(events, "saved"), remove: widget.render({ model, el }) };
}

async function outcome() {
  const figure = Object.assign(document.createElement("kernelscope-figure"), { experiment });
  document.body.append(figure);
  const { detail } = await next(figure, "kernelscope-result");
  figure.remove();

  const state = { experiment, result: {}, error: {} };
  const { model, el, saved, remove } = mount(state);
  await saved();
  const fitted = state.result.scores.train.accuracy;
  model.set("experiment", { ...experiment, steps: [{ type: "SVM" }] });
  await saved();
  remove();

  const undeclared = { experiment };
  await next(mount(undeclared).el, "kernelscope-result");
  return {
    accuracies: [detail.scores.train.accuracy, fitted],
    afterMistake: [state.error.code, state.result],
    left: el.childElementCount,
    keys: Object.keys(undeclared),
  };
}

globalThis.outcome = outcome();
