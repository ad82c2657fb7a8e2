/* Talking to fxbake. One request is under way at a time, so a newer wish replaces one that is still waiting. */
import { same } from "./dom.js";
import { model, update, watch } from "./model.js";

const POLL_MS = 200;
const SETTLE_MS = 80;
const SLOW_MS = 400;

/** Gives the reply, or one with only an `error`. */
export async function ask(name, request = {}) {
  let response;
  let bytes;
  try {
    response = await fetch(name, { method: "POST", body: JSON.stringify(request) });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    update({ stopped: true });
    return { error: "fxbake has stopped" };
  }
  const end = bytes.indexOf(0);
  const text = new TextDecoder().decode(end < 0 ? bytes : bytes.subarray(0, end));
  if (!response.ok) {
    return { error: text || response.statusText };
  }
  const reply = JSON.parse(text);
  if (reply.picture) {
    reply.picture.pixels = new Uint8ClampedArray(bytes.buffer, end + 1);
  }
  return reply;
}

const commands = [];
const wanted = { inputs: false, controls: false, picture: false };
let commandsSent = 0;
let commandsDone = 0;
let busy = false;
let settling;

function want(...names) {
  names.forEach((name) => (wanted[name] = true));
  work();
}

/** The pace and the checks have no picture, but an edit is still tried on one. */
function shown() {
  const { view, texture } = model.tab.view ? model.tab : { view: "effect" };
  const { region, tick, room, background } = model;
  return { input: model.input?.id, show: { view, texture, region, tick, room, background } };
}

function takeState(state, pictured = false) {
  const before = model.state;
  if (!state || same(state, before)) {
    return;
  }
  update({ state, refusal: state.conflict ? model.refusal : "" });
  if (state.listing !== before.listing) {
    want("inputs");
  }
  if (state.draft !== before.draft && !pictured) {
    want("picture");
  }
  if (state.draft !== before.draft || state.saved !== before.saved) {
    clearTimeout(settling);
    settling = setTimeout(() => want("controls"), pictured ? SETTLE_MS : 0);
  }
}

function takePicture(request, { picture, error }) {
  const { input, show } = shown();
  if (same([input, { ...show, tick: 0 }], [request.input, { ...request.show, tick: 0 }])) {
    update(picture ? { picture: { ...picture, ...request.show }, trouble: "" } : { trouble: error });
  }
}

async function runCommand({ name, request, done }) {
  const whole = name === "edit" ? { ...shown(), ...request } : request;
  commandsSent++;
  const reply = await ask(name, whole);
  commandsDone++;
  if (reply.picture) {
    takePicture(whole, reply);
  }
  takeState(reply.state, Boolean(reply.picture));
  done(reply.error ?? "");
}

async function fetchInputs() {
  const { inputs = model.inputs } = await ask("inputs");
  const input = inputs.find(({ id }) => id === model.input?.id);
  update(input ? { inputs, input } : { inputs, input: inputs[0] ?? null, region: -1 });
}

function byKey(controls = [], parent = null, all = new Map()) {
  for (const control of controls) {
    all.set(control.key, Object.assign(control, { parent }));
    byKey(control.members, control, all);
  }
  return all;
}

async function fetchControls() {
  const reply = await ask("controls", { input: model.input?.id, alone: model.alone });
  if (commands.length) {
    wanted.controls = true; // these would pull a slider back
  } else if (reply.controls) {
    const [controls, saved, ruled] = [reply.controls, reply.saved, reply.ruled].map((tree) => byKey(tree));
    for (const [key, control] of controls) {
      control.saved = saved.get(key);
      control.ruled = ruled.get(key);
    }
    update({ sections: reply.controls, controls });
  }
}

async function fetchPicture() {
  const request = shown();
  if (model.tab.view) {
    takePicture(request, await ask("picture", request));
  }
}

const fetchers = { inputs: fetchInputs, controls: fetchControls, picture: fetchPicture };

function nextTask() {
  if (commands.length) {
    return runCommand(commands.shift());
  }
  const name = Object.keys(wanted).find((each) => wanted[each]);
  if (name) {
    wanted[name] = false;
    return fetchers[name]();
  }
  return null;
}

async function work() {
  if (busy) {
    return;
  }
  busy = true;
  const slow = () => document.body.classList.add("slow");
  await null; // the wishes of one event are gathered first
  for (let task = nextTask(); task; task = nextTask()) {
    const timer = setTimeout(slow, SLOW_MS);
    await task.catch(reportError);
    clearTimeout(timer);
    document.body.classList.remove("slow");
  }
  busy = false;
}

/** Undo, redo, save or reload. */
export function command(name) {
  commands.push({ name, request: {}, done: (refusal) => update({ refusal }) });
  work();
}

let gestures = Math.floor(Math.random() * 1e9);

/** Edits that share a gesture, such as a drag, replace each other and are undone together. */
export const newGesture = () => ++gestures;

/** `done` gets the error, or "". */
export function edit(change, done) {
  if (change.gesture && commands.at(-1)?.request.gesture === change.gesture) {
    commands.pop();
  }
  commands.push({ name: "edit", request: { ...change, input: model.input?.id, alone: model.alone }, done });
  work();
}

/** Gives the origin that a place in a mesh's picture stands for, or nothing if the model is not there. */
export async function aimAt(at) {
  const { input, show } = shown();
  return (await ask("aim", { input, show: { ...show, tick: model.picture.tick }, at })).origin;
}

export const hasPendingEdits = () => commands.length > 0 || commandsDone < commandsSent;

/** Files change behind the page's back. A reply that a command has overtaken is out of date. */
async function poll() {
  const done = commandsDone;
  const { state } = await ask("poll");
  if (state && model.stopped) {
    update({ stopped: false });
  }
  if (done === commandsSent) {
    takeState(state);
  }
  setTimeout(poll, POLL_MS);
}

export function connect() {
  watch(["input", "alone"], () => want("controls"));
  watch(["input", "region", "tab", "tick", "room", "background"], () => model.state.draft && want("picture"));
  poll();
}
