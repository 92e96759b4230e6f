// A guest's own turn: the call, and the card under their thumb.
/** @import { Round } from "./view" */
import { ask, askOnce, button, cooling, fill, percent } from "./controls.js";
import { $, element, find, words } from "./link.js";

const FULL_PEEL = 110; // pixels
const draw = find("#draw", HTMLButtonElement);
/** @type {{round: number, revision: number} | undefined} */
let answering;
/** @type {number | null} */
let thumbAt = null;

/** @param {PointerEvent} event */
const peeled = (event) => (thumbAt === null ? 0 : Math.min(1, Math.max(0, (thumbAt - event.clientY) / FULL_PEEL)));

function letGo() {
  thumbAt = null;
  draw.style.setProperty("--peel", "0");
}

draw.addEventListener("pointerdown", (event) => {
  thumbAt = event.clientY;
  draw.setPointerCapture(event.pointerId);
});
draw.addEventListener("pointermove", (event) => draw.style.setProperty("--peel", String(peeled(event))));
draw.addEventListener("pointerup", (event) => {
  if (peeled(event) > 0.5) draw.click();
  letGo();
});
draw.onpointercancel = letGo;
draw.onclick = () => askOnce("guest", "draw", answering);

/**
 * Why this guest cannot draw, as the name of a word.
 * @param {Round} round
 * @param {string} you
 * @param {string[]} waiting
 */
function hindrance(round, you, waiting) {
  if (waiting.includes(you)) return "next_round";
  if (round.put_aside) return "put_aside";
  if (round.peeling) return "peeling";
  if (round.turn !== you) return "wait";
  if (round.calls.length && !round.called) return "call_first";
  return round.real_deck ? "flip_real" : null;
}

/**
 * @param {Round | null} round
 * @param {string | null} you
 * @param {string[]} waiting
 * @param {boolean} connected
 */
export function showTurn(round, you, waiting, connected) {
  const playing = you && round?.open ? round : null;
  const why = !connected ? "offline" : playing && you ? hindrance(playing, you, waiting) : "wait";
  answering = round ? { round: round.round, revision: round.revision } : undefined;
  draw.hidden = !playing;
  draw.disabled = Boolean(why) || cooling;
  $("draw-label").textContent = words[why ?? "draw"];
  $("risk").textContent = playing?.risk && words.risk ? `${words.risk} ${percent(playing.risk)}` : "";
  $("peel-hint").hidden = Boolean(why);
  const mayCall = connected && playing?.turn === you && !playing?.peeling;
  const calls = round?.open ? round.calls : [];
  fill("calls", [calls, round?.called, mayCall], () =>
    calls.map(({ call, name, safe }) => {
      const more = { disabled: !mayCall, ariaPressed: String(call === round?.called) };
      const choice = button(name, () => ask("guest", "call", { ...answering, call }), more);
      choice.append(element("small", words.safe.replace("{}", percent(safe))));
      return choice;
    }),
  );
}
