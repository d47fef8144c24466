// The line to Python. It takes one request at a time, and notices when a server has gone.

const RETRY_MS = 1500;
const OFFLINE = { notice: { text: "The server is not answering.", is_error: true }, offline: true };

function makeLine({ model, onAnswer, onLost, beforeReload }) {
  let answer, isLost;
  model.on("msg:custom", (json) => {
    const parsed = JSON.parse(json);
    onAnswer(parsed);
    answer(parsed);
  });

  // A new connection means a new session, so the page loads again.
  async function reconnect() {
    isLost = true;
    onLost();
    answer?.(OFFLINE);
    const isBack = () => fetch(location.pathname).then(({ ok }) => ok, () => false);
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await isBack()));
    beforeReload();
    location.reload();
  }

  return {
    watch: () => model.document.on_event("connection_lost", () => isLost || reconnect()),
    ask(request) {
      if (isLost) return Promise.resolve(OFFLINE);
      return new Promise((resolve) => {
        answer = resolve;
        model.send_msg(request);
      });
    },
  };
}
