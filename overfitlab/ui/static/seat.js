// Follows a student's class: goes to each new round's page, and sends their taps. See relay.py.

import { Line } from "./line.js";
import { keep, kept } from "./membership.js";
import { Screen } from "./screen.js";

const OFFLINE = "Your answer is not saved yet: there is no connection. Trying again…";
const ASIDE_MS = 15000; // how long a refusal stays above another page
const line = new Line("overfitlab-class/seat", { opened, heard, dropped: draw });
const screen = new Screen(tap, () => (go(), draw()));
let run = {}; // what the last run of a page told the frame
let wake, view, trouble, refusal;
let unsaved = []; // taps that have no receipt yet, oldest first
let seen = kept("round"); // A student is taken to each round just once, even across reloads.
let journey; // until the page that we asked for has been run

function opened() {
  line.send({ token: run.seat });
  unsaved.forEach((waiting) => line.send(waiting)); // The store counts a repeat once.
  draw();
}

function tap(form) {
  unsaved.push({ round: view.round, form });
  line.send(unsaved.at(-1));
  refusal = null;
  draw();
}

function heard(message) {
  if ("receipt" in message) takeReceipt(message.receipt);
  if (message.trouble) trouble = message.trouble;
  if (message.view) takeView(message.view);
  if (message.gone) line.want(false), wake();
  draw();
}

function takeReceipt(text) {
  const { form } = unsaved.shift();
  if (text) refusal = { text };
  else if (form.choice) refusal = null; // A vote replaces the one before it. A model does not.
}

function takeView(latest) {
  [view, trouble] = [latest, ""];
  // A refusal outlasts the view that comes with it, and goes with the teacher's next change.
  const moment = `${view.mark} ${view.state}`;
  if (refusal && (refusal.moment ??= moment) !== moment) refusal = null;
  if (!view.mark || view.mark === (journey?.mark ?? seen)) return;
  screen.toTop();
  // Streamlit clears the class page as soon as its student asks for another.
  const isThere = !journey && view.page === "class" && document.querySelector(".st-key-prose-seated");
  if (isThere) keep({ round: (seen = view.mark) });
  else go();
}

function go() {
  const { mark, page, query } = view;
  journey = { mark, page, query, id: Math.random().toString(36).slice(2) };
  travel();
}

/** Streamlit runs whichever page the history moves to. True if there was a journey to make. */
export function travel() {
  if (!journey) return false;
  const there = new URL(`../../${journey.page}`, import.meta.url);
  there.search = new URLSearchParams({ ...journey.query, sent: journey.id });
  history[there.pathname === location.pathname ? "replaceState" : "pushState"]({}, "", there);
  dispatchEvent(new PopStateEvent("popstate"));
  return true;
}

function draw() {
  // On the way, a round takes the whole window, and a lesson does if it came with a preview.
  const preview = journey && journey.page !== "class" && view?.preview;
  const covers = Boolean(preview || journey?.page === "class");
  const isSaving = unsaved.length > 0;
  const warning = (isSaving && !line.isOpen ? OFFLINE : refusal?.text) || trouble;
  const is = { covers, preview, saving: isSaving, refused: refusal };
  screen.show(preview || view?.screen || {}, warning, is);
  if (refusal && run.page !== "class") refusal.timer ??= setTimeout(() => ((refusal = null), draw()), ASIDE_MS);
}

/** After each run. True if this was not the run that a journey is waiting for. */
export function follow(data, parent, askForRun) {
  if (data.seat !== run.seat) {
    line.want(false);
    [view, trouble, refusal, unsaved, journey] = [null, "", null, [], null];
  }
  [run, wake] = [data, askForRun];
  if (journey && data.sent === journey.id && data.page === journey.page) {
    keep({ round: (seen = journey.mark) });
    journey = null;
  }
  line.want(Boolean(data.seat));
  screen.attach(data.seat ? parent : null);
  draw();
  return travel();
}
