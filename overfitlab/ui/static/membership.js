// Keeps a seat, the last round that it saw, or a teacher's key in a cookie.

const DAYS = 30;
const written = {};
let send;

export const kept = (name) => new RegExp(`(?:^| )overfitlab_${name}=([^;]*)`).exec(document.cookie)?.[1];

export function keep(cookies) {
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

function takeKey() {
  // A teacher's link carries its key after "#", which reaches no server's log. It must not stay on screen.
  const key = /^#key=([\w-]+)/.exec(location.hash)?.[1];
  if (!key) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  send("key", key);
}
addEventListener("hashchange", takeKey);

export function belong(data, setStateValue) {
  send = setStateValue;
  takeKey();
  keep(data.cookies);
  // Widget states are sent again to a restarted server, which must not sign anyone back in.
  if (data.holdsKey) send("key", null);
}
