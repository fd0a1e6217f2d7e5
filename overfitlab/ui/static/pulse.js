// Waits to hear that the class has changed, then goes to its page or asks for a run. See pulse.py.

const ADDRESS = new URL("../../overfitlab-class", import.meta.url).href.replace(/^http/, "ws");
const RETRY_MS = 5000; // Asking again for a run that is slow to come would only restart it.
const SILENCE_MS = 15000; // The server answers within ten seconds, so the line is dead.
let socket, timer, watch, page, rerun;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
}

function ask() {
  if (!watch || document.hidden) return hangUp();
  after(SILENCE_MS, () => (hangUp(), ask()));
  socket ??= Object.assign(new WebSocket(ADDRESS), {
    onopen: ask,
    onmessage: ({ data }) => hear(JSON.parse(data)),
    onclose: () => (hangUp(), after(RETRY_MS, ask)),
  });
  if (socket.readyState === WebSocket.OPEN) socket.send(watch);
}
document.addEventListener("visibilitychange", ask);

function hear(news) {
  if (!news) return ask();
  after(RETRY_MS, ask);
  if (news.page === null || news.page === page) return rerun();
  // Streamlit runs whichever page the history moves to.
  const there = new URL(`../../${news.page}`, import.meta.url);
  if (there.pathname !== location.pathname) history.pushState({}, "", there);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function follow(data, askForRun) {
  const before = watch;
  [watch, page, rerun] = [data.watch && JSON.stringify(data.watch), data.page, askForRun];
  // Fetch the charts' code while the class waits, not when all of it is sent to a lesson.
  if (watch) import("./scrubber.js");
  if (watch !== before || !socket) ask();
}
