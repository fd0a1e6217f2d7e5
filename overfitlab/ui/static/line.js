// A websocket that stays up while it is wanted and the tab is in view.

const RETRY_MS = 2000;
const SILENCE_MS = 15000; // The server speaks within ten seconds, so the line is dead.

export class Line {
  constructor(path, { opened, heard, dropped = () => {} }) {
    this.address = new URL(`../../${path}`, import.meta.url).href.replace(/^http/, "ws");
    Object.assign(this, { opened, heard, dropped });
    document.addEventListener("visibilitychange", () => this.want(this.wanted));
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  want(wanted) {
    this.wanted = wanted;
    if (!wanted || document.hidden) return this.hangUp();
    if (this.socket) return;
    this.socket = Object.assign(new WebSocket(this.address), {
      onopen: this.opened,
      onmessage: ({ data }) => (this.listen(), this.heard(JSON.parse(data))),
      onclose: () => this.redial(RETRY_MS),
    });
    this.listen();
  }

  send(message) {
    if (this.isOpen) this.socket.send(JSON.stringify(message));
  }

  listen() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.redial(0), SILENCE_MS);
  }

  redial(delay) {
    this.hangUp();
    this.timer = setTimeout(() => this.want(this.wanted), delay);
    this.dropped();
  }

  hangUp() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }
}
