// Sends the panel's requests in order, each until the server has answered it.

const PATIENCE_MS = 15_000;
const RETRY_MS = 2_000;
const SETTLE_MS = 1_000; // after an answer, a frame from before it may still be on its way
const RECEIPT_MS = 3_000_000; // the server knows a press again for an hour

export class Outbox {
  #last = Promise.resolve();
  #wishes = new Map();
  #listener;
  language = "";
  stalled = false;

  constructor(listener) {
    this.#listener = listener;
  }

  // Resolves to "done", "refused" or "unsure".
  send(form, fields) {
    return (this.#last = this.#last.then(() => this.#deliver(form, fields)));
  }

  // Of several values for one thing that are waiting, only the latest is sent.
  change(form, name, value, fields) {
    const key = `${form} ${name}`;
    const wish = { value, answered: false };
    this.#wishes.set(key, wish);
    this.#last = this.#last.then(async () => {
      if (this.#wishes.get(key) !== wish) return;
      await this.#deliver(form, fields);
      wish.answered = true;
      setTimeout(() => {
        if (this.#wishes.get(key) === wish) this.#wishes.delete(key);
        this.#listener.onChange();
      }, SETTLE_MS);
      this.#listener.onChange();
    });
    this.#listener.onChange();
  }

  // What the host chose, for as long as the frames may not have caught up with it.
  wish(form, name) {
    return this.#wishes.get(`${form} ${name}`);
  }

  forgetAnswered() {
    for (const [key, { answered }] of this.#wishes) if (answered) this.#wishes.delete(key);
  }

  async #deliver(form, fields) {
    const start = Date.now();
    let answer;
    while (!(answer = await this.#post(form, fields))) {
      this.stalled = true;
      this.#listener.onChange();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    // A refusal speaks for earlier tries too, if the server got as far as their receipt.
    const isSure = !this.stalled || (answer.status === 409 && Date.now() - start < RECEIPT_MS);
    this.stalled = false;
    const outcome = answer.status < 300 ? "done" : answer.status < 500 && isSure ? "refused" : "unsure";
    this.#listener.onAnswer(outcome, answer.text);
    return outcome;
  }

  // Null if it is worth another try: the server is away, busy or restarting.
  async #post(form, fields) {
    try {
      const response = await fetch(`${location.pathname}/${form}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "Accept-Language": this.language },
        body: JSON.stringify(fields),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const { status } = response;
      return status === 429 || status > 500 ? null : { status, text: await response.text() };
    } catch {
      return null;
    }
  }
}
