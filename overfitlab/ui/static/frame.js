// What the browser keeps for every page: the learner's record, their settings and their class.

import { belong } from "./membership.js";
import { save } from "./storage.js";

/** Replaces the address rather than adding to the history, so that Back leaves the page. */
function writeAddress({ page, query }) {
  const url = new URL(location);
  if (!query || !url.pathname.replace(/\/$/, "").endsWith(`/${page}`)) return;
  const at = url.searchParams.get("at");
  url.search = new URLSearchParams(at === null ? query : { ...query, at });
  history.replaceState(history.state, "", url);
}

export function render({ data, setStateValue }) {
  writeAddress(data);
  belong(data, setStateValue);
  save(data, (report) => setStateValue("report", report));
}
