// What the browser keeps for every page: the learner's record, their settings and their class.

import { belong } from "./membership.js";
import { keepUp } from "./pulse.js";
import { follow, travel } from "./seat.js";
import { save } from "./storage.js";

/** Replaces the address rather than adding to the history, so that Back leaves the page. */
function writeAddress({ page, query }) {
  const url = new URL(location);
  if (!query || !url.pathname.replace(/\/$/, "").endsWith(`/${page}`)) return;
  const at = url.searchParams.get("at");
  url.search = new URLSearchParams(at === null ? query : { ...query, at });
  history.replaceState(history.state, "", url);
}

// Streamlit does not run the page when it reconnects, and a restarted server loses the first tap
// that reaches it before a run. So ask for one.
let wake, session;
new MutationObserver(([{ target }]) => {
  if (target.dataset.testConnectionState === "CONNECTED" && !travel()) wake?.();
}).observe(document.querySelector(".stApp"), { attributeFilter: ["data-test-connection-state"] });

function keepAddress(data, setStateValue) {
  // A restarted server hears only the link that opened the page, so tell it the address as it is now.
  if (session && session !== data.session && data.query) {
    const query = Object.fromEntries(new URL(location).searchParams);
    setStateValue("resume", { session: data.session, query });
  } else writeAddress(data);
}

export function render({ data, parentElement, setStateValue }) {
  wake = () => setStateValue("pulse", Math.random());
  belong(data, setStateValue);
  keepUp(data, wake);
  const isLeaving = follow(data, parentElement, wake);
  if (!isLeaving) keepAddress(data, setStateValue);
  session = data.session;
  save(data, (report) => setStateValue("report", report));
}
