import { follow } from "./follow.js";
import { Graphic } from "./graphic.js";

const STALE_MS = 60_000; // a restart should not make it blink, but an old score must not stay up

const graphic = new Graphic(document.body);
let hiding = null;

follow({
  onContent(content) {
    clearTimeout(hiding);
    hiding = null;
    graphic.show(content, content.look);
  },
  onLost() {
    hiding ??= setTimeout(() => graphic.hide(), STALE_MS);
  },
  onGone: () => graphic.hide(),
});
