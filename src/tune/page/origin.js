/* Setting the origin on the picture itself, by a click, a drag or the arrow keys. */
import { arrowStep, byId, clamp, html, pointerAt, round, same } from "./dom.js";
import { findingsOf, model, textures, update, watch } from "./model.js";
import { aimAt, edit, newGesture } from "./server.js";

const KEY_STEP = 0.02;

const canvas = byId("picture");
let gesture = 0;
let others = []; // the points that a drag leaves alone
let marked = null;
let aimed = null; // the latest place on a mesh's picture, while fxbake looks for an earlier one

const isIdle = (control) => Boolean(control) && (Boolean(control.idle) || isIdle(control.parent));

function mapOrigin() {
  const maps = textures().filter(({ type }) => type === "dissolve");
  const names = [model.controls.get("effect.map.texture")?.value, "dissolve"];
  const map = names.map((name) => maps.find((each) => each.name === name)).find(Boolean) ?? maps[0];
  return model.controls.get(`${map?.key}.origin`);
}

/** The setting that says where this effect begins, if it has one and the picture can show where. */
function originControl() {
  const { controls, picture } = model;
  const field = controls.get("effect.field")?.value;
  const own = controls.get(field === "free" ? "effect.free.origin" : "effect.center");
  const control = field === "map" || !controls.has("effect") ? mapOrigin() : own;
  return (picture?.subject || picture?.origins) && !isIdle(control) ? control : undefined;
}

export const originHint = () => (originControl() ? "Click the picture to set where the effect begins" : "");

function pointsOf(control) {
  const value = control?.value ?? [];
  return value.length && !Array.isArray(value[0]) ? [value] : value;
}

/** On a whole sheet, a point belongs to the frame of the region that it is in. */
const sheetRegions = () => (model.picture.region < 0 && findingsOf(model.input)?.regions) || [];

function toFrame([u, v]) {
  const [width, height] = findingsOf(model.input).size;
  for (const { stored, frame, rotated } of sheetRegions()) {
    const [x, y] = [u * width - stored[0], (1 - v) * height - stored[1]];
    if (x >= 0 && y >= 0 && x <= stored[2] && y <= stored[3]) {
      const upright = rotated ? [y, stored[2] - x] : [x, y];
      return [(frame[0] + upright[0]) / frame[2], 1 - (frame[1] + upright[1]) / frame[3]];
    }
  }
  return null;
}

function pointOf(event) {
  const { width, height, subject } = model.picture;
  const [x, y] = pointerAt(event, canvas);
  const point = [(x * width - subject[0]) / subject[2], 1 - ((1 - y) * height - subject[1]) / subject[3]];
  return sheetRegions().length ? toFrame(point) : point;
}

/** Where the points show, from 0 to 1 with y upwards. Only fxbake knows that for a mesh. */
function placesOf(points) {
  const { width, height, subject, origins } = model.picture;
  const place = ([u, v]) => [(subject[0] + u * subject[2]) / width, 1 - (subject[1] + (1 - v) * subject[3]) / height];
  return origins ?? (sheetRegions().length ? [] : points.map(place));
}

function mark(points) {
  const marks = placesOf(points).map(([x, y]) => ({ left: `${100 * x}%`, top: `${100 * (1 - y)}%` }));
  if (!same(marks, marked)) {
    marked = marks;
    byId("origins").replaceChildren(...marks.map(() => html("i")));
    marks.forEach((place, i) => Object.assign(byId("origins").children[i].style, place));
  }
}

function moveTo(point) {
  const control = originControl();
  if (control && point) {
    const points = [...others, point.map((part) => round(clamp(part, 0, 1)))];
    control.value = points.length > 1 ? points : points[0];
    mark(points);
    edit({ key: control.key, value: control.value, gesture }, (trouble) => update({ trouble }));
  }
}

async function aimAtMesh(place) {
  const waiting = aimed;
  aimed = place;
  while (!waiting && aimed) {
    const sought = aimed;
    const origin = await aimAt(sought);
    aimed = aimed === sought ? null : aimed;
    moveTo(origin);
  }
}

const follow = (event) => (model.picture.origins ? aimAtMesh(pointerAt(event, canvas)) : moveTo(pointOf(event)));

function onPress(event) {
  const control = originControl();
  if (control && event.button === 0) {
    gesture = newGesture();
    others = event.shiftKey && control.kind === "points" ? pointsOf(control) : [];
    canvas.setPointerCapture(event.pointerId);
    follow(event);
  }
}

function onKey(event) {
  const step = arrowStep(event);
  const points = pointsOf(originControl());
  if (step) {
    event.preventDefault();
    gesture = newGesture();
    others = points.slice(0, -1);
    moveTo((points.at(-1) ?? [0.5, 0.5]).map((part, axis) => part + (step[axis] ?? 0) * KEY_STEP));
  }
}

export function startOrigin() {
  canvas.addEventListener("pointerdown", onPress);
  canvas.addEventListener("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) {
      follow(event);
    }
  });
  canvas.addEventListener("keydown", onKey);
  watch(["picture", "controls", "findings"], () => {
    const control = originControl();
    canvas.classList.toggle("aiming", Boolean(control));
    if (model.picture) {
      mark(pointsOf(control));
    }
  });
}
