// Asks for a run when the class has moved past what this page shows. See pulse.py.

import { Line } from "./line.js";

const RETRY_MS = 5000; // Asking again for a run that is slow to come would only restart it.
const line = new Line("overfitlab-class", { opened: ask, heard });
let watch, rerun, retry;

function ask() {
  clearTimeout(retry);
  line.send(watch);
}

function heard({ changed }) {
  if (!changed) return ask();
  retry = setTimeout(ask, RETRY_MS);
  rerun();
}

export function keepUp(data, askForRun) {
  const isNew = JSON.stringify(data.watch) !== JSON.stringify(watch);
  [watch, rerun] = [data.watch, askForRun];
  line.want(Boolean(watch));
  if (isNew) ask();
}
