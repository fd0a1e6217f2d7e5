// Keeps a seat or a teacher's key in a cookie, and asks for a run when the class has changed.

const POLL_MS = 1000;
const DAYS = 30;
const written = {};
let watch, send, askedAt = 0;

function keep(cookies) {
  // Only this app's own folder gets them, even where it shares a host with others.
  const path = new URL("../..", import.meta.url).pathname.replace(/(.)\/$/, "$1");
  for (const [name, value] of Object.entries(cookies)) {
    if (written[name] === value) continue;
    written[name] = value;
    const secure = location.protocol === "https:" ? "; secure" : "";
    const age = value ? DAYS * 86400 : 0;
    document.cookie = `overfitlab_${name}=${value}; path=${path}; max-age=${age}; samesite=strict${secure}`;
  }
}

async function poll() {
  if (!watch || document.hidden) return;
  const reply = await fetch(watch.url, { signal: AbortSignal.timeout(5000) }).catch(() => null);
  if (!reply?.ok || !watch) return;
  const [version, activity] = await reply.json();
  const waited = (performance.now() - askedAt) / 1000;
  const acted = version > watch.seen[0] || version < 0 || watch.seen[0] < 0;
  const answered = watch.every !== null && activity > watch.seen[1] && waited > watch.every;
  // A run that is slow to come is not asked for again at once: that would only restart it.
  if (!(acted || answered) || (watch.asked && waited < 5)) return;
  [watch.asked, askedAt] = [true, performance.now()];
  send("pulse", Math.random());
}

(async () => {
  for (;;) await poll().catch(() => {}).then(() => new Promise((next) => setTimeout(next, POLL_MS)));
})();

function takeKey() {
  // A teacher's link carries its key after "#", which reaches no server's log. It must not stay on screen.
  const key = /^#key=([\w-]+)/.exec(location.hash)?.[1];
  if (!key) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  send("key", key);
}
addEventListener("hashchange", takeKey);

export function belong(data, setStateValue) {
  [watch, send] = [data.watch && { ...data.watch }, setStateValue];
  takeKey();
  keep(data.cookies);
  // Widget states are sent again to a restarted server, which must not sign anyone back in.
  if (data.holdsKey) send("key", null);
}
