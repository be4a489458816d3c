// Follows this page's feed for as long as the page is open, through any restart of the server.

const LINK_GONE = 4404;
const LONGEST_SILENCE_MS = 50_000; // the server says something every 20 s
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3_000;

export function follow({ onContent, onLost, onGone }) {
  let edition = null;
  let retryMs = FIRST_RETRY_MS;

  function connect() {
    const page = location.origin.replace(/^http/, "ws") + location.pathname;
    const socket = new WebSocket(`${page}/socket?language=${navigator.language}`);
    let watchdog = setTimeout(lose, LONGEST_SILENCE_MS);

    function lose(event) {
      clearTimeout(watchdog);
      socket.onclose = socket.onmessage = null;
      socket.close();
      if (event?.code === LINK_GONE) return onGone();
      onLost();
      // The jitter keeps a restarted server's pages from all returning at once.
      setTimeout(connect, retryMs * (0.5 + Math.random() / 2));
      retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    }

    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(lose, LONGEST_SILENCE_MS);
      if (!data) return;
      const frame = JSON.parse(data);
      edition ??= frame.edition;
      if (frame.edition !== edition) return location.reload();
      retryMs = FIRST_RETRY_MS;
      onContent(frame.content);
    };
  }

  connect();
}
