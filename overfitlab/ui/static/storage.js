// Saves the learner's record in localStorage. It writes only over what it wrote or Python has
// merged, so a new tab or a restarted server cannot erase anything. Python does the merging.

const KEY = "overfitlab-progress";
let session, saved, pending;

export function save(data, send) {
  if (data.session !== session) [session, saved, pending] = [data.session, null, null];
  if (pending?.id === data.heard) [saved, pending] = [pending.stored, null];
  if (data.text === null) return;
  const report = (news) => {
    pending = { ...news, session, id: String(Math.random()) };
    send(pending);
  };
  try {
    const stored = localStorage.getItem(KEY);
    if (stored === saved || stored === data.text) localStorage.setItem(KEY, (saved = data.text));
    else if (stored !== pending?.stored) report({ stored, saved });
  } catch {
    if (!pending?.blocked) report({ blocked: true, stored: null });
  }
}
