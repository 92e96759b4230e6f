// A seat's page for ONE PIECE. The table words every question, and this only shows it.
/** @import { Choice, Question, View } from "./onepiece-view" */
import { showCardData } from "./carddata.js";
import { cardAt, fill, isReading, point, read, showBoard } from "./duelboard.js";
import { tileNode } from "./duelcards.js";
import { $, element, find, follow, send, showHeader, words } from "./link.js";

const SETTLE = 350; // ms after a question changes by itself, in which a tap was meant for the old one
const RESULT = 1200; // the same, when the game has just ended
const DOUBLE_TAP = 450; // a tap this soon after another, and within REACH of it, is the same tap
const REACH = 36;
const DRAG = 14; // px that a finger moves before it drags
const PATIENCE = 3000;
const MOST_IN_VIEW = 28; // answers
const SHORT_LABEL = 16; // letters, which fit on one line in two columns
const TABLE = "field:0:0";
const questionBox = find("#question", HTMLFieldSetElement);
const pasted = find("#paste textarea", HTMLTextAreaElement);
/** @type {View} */
let view;
/** @type {string | null} */
let asked = null;
let answering = false;
let waking = 0;
let pasting = false;
let naming = Promise.resolve(true);
let lastTap = { x: 0, y: 0, at: -Infinity };
/** @type {{spot: string, x: number, y: number, moved: boolean} | null} */
let drag = null;

/** @param {string} form */
const inputOf = (form) => find(`#${form} input`, HTMLInputElement);

/**
 * The question takes no tap for so many milliseconds, or until the next one comes.
 * @param {number} time
 */
function hold(time) {
  clearTimeout(waking);
  questionBox.disabled = time > 0;
  waking = setTimeout(() => {
    questionBox.disabled = false;
    answering = false;
  }, time);
}

/** @param {string} action */
async function answer(action, more = {}) {
  answering = true;
  hold(PATIENCE);
  const body = { stamp: asked, ...more };
  // The tap that left the name's field must not overtake the name, nor hide why it was refused.
  if (!((await naming) && (await send(`guest/onepiece/${action}`, body)))) hold(0);
}

/** @param {string} spot */
const canTouch = (spot) => !questionBox.disabled && Boolean(view.question?.touchable.includes(spot));

/**
 * @param {Choice} option
 * @param {number} place
 */
function optionNode(option, place) {
  const node = element(option.inert ? "div" : "button");
  node.classList.toggle("dimmed", option.dimmed);
  node.classList.toggle("chip", option.chip);
  node.append(element("b", option.label), element("small", option.detail), element("span", option.about, "text"));
  if (!option.inert) node.onclick = () => answer("choose", { option: place });
  return node;
}

/**
 * Answers share the room that there is, in more columns as they get more. A list to read scrolls.
 * @param {Choice[]} options
 */
function layOut(options) {
  const chips = options.filter((option) => option.chip).length;
  const wide = options.length - chips;
  const columns = wide <= 2 && !chips ? 1 : wide <= 8 ? 2 : wide <= 15 ? 3 : 4;
  const toRead = options.some((option) => option.inert && option.about && !option.dimmed);
  $("options").className = !view.match || toRead || wide > MOST_IN_VIEW ? "list" : `columns-${columns}`;
  $("options").classList.toggle("wordy", options.some((option) => option.label.length > SHORT_LABEL));
  $("options").style.setProperty("--rows", String(Math.ceil(wide / columns) + Math.ceil(chips / 5)));
}

/** @param {Question} question */
function showSubject(question) {
  const own = cardAt(question.marks[0]);
  const card = own && own.number === question.card?.number ? own : question.card;
  fill($("subject"), card, (one) => (one ? [tileNode({ ...one, spot: undefined, rested: false })] : []));
  $("subject").onclick = () => read(card);
  $("about").textContent = question.about || (card?.text ?? "");
  $("told").hidden = !card && !question.about;
  $("can-be-chosen").hidden = !document.querySelector(".card.glowing");
  $("in-use").hidden = !document.querySelector(".card.held");
}

/**
 * @param {Question | null} question
 * @param {boolean} justEnded
 */
function showQuestion(question, justEnded) {
  questionBox.hidden = !question;
  if (!question) return;
  const isNew = question.stamp !== asked;
  if (isNew) {
    hold(justEnded ? RESULT : answering || !asked ? 0 : SETTLE);
    answering = false;
    asked = question.stamp;
    questionBox.dataset.stamp = asked;
  }
  $("asked").textContent = question.title;
  $("search").hidden = !question.search;
  inputOf("search").placeholder = words.search;
  $("back").hidden = !question.depth;
  $("undo").hidden = question.depth > 0 || !view.undo;
  layOut(question.options);
  showSubject(question);
  fill($("options"), question.options, (options) => options.map(optionNode));
}

/** @param {EventTarget | null} target */
function spotOf(target) {
  const node = target instanceof Element ? target.closest("[data-spot]") : null;
  return node instanceof HTMLElement ? node.dataset.spot : undefined;
}

/**
 * Anywhere but on the fields, what was dragged is only picked up.
 * @param {string} spot
 * @param {Element | null} under
 */
function drop(spot, under) {
  if (under?.closest(".side .cards, #middle")) answer("drag", { spot, onto: spotOf(under) ?? TABLE });
  else if (spot !== view.question?.held && canTouch(spot)) answer("touch", { spot });
}

$("board").onpointerdown = ({ target, clientX: x, clientY: y }) => {
  const spot = spotOf(target);
  drag = spot && view.question && !questionBox.disabled && !view.match?.scorekeeper ? { spot, x, y, moved: false } : null;
};
$("board").onpointermove = ({ clientX: x, clientY: y }) => {
  if (!drag) return;
  drag.moved ||= Math.hypot(x - drag.x, y - drag.y) > DRAG;
  if (drag.moved) point(drag.spot, { x, y });
};
document.onpointerup = ({ clientX: x, clientY: y }) => {
  if (drag?.moved) drop(drag.spot, document.elementFromPoint(x, y));
  drag = null;
  if (view?.match) point();
};
document.onpointercancel = () => {
  drag = null;
  point();
};
$("board").onclick = ({ target }) => {
  const spot = spotOf(target);
  if (!spot) read(null);
  else if (spot !== view.question?.held && view.question?.touchable.includes(spot)) {
    if (canTouch(spot)) answer("touch", { spot });
  } else read(cardAt(spot) ?? null);
};

/** @param {MouseEvent} event */
function dropDoubleTap(event) {
  if (!event.detail || event.target instanceof HTMLInputElement || event.target === pasted) return;
  const tap = { x: event.clientX, y: event.clientY, at: event.timeStamp };
  if (tap.at - lastTap.at < DOUBLE_TAP && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < REACH && !view.question?.replay) {
    event.stopPropagation();
    event.preventDefault();
  } else lastTap = tap;
}

// The phone's own Back closes what is open. A browser only honours an entry made during a tap.
function catchBack() {
  if (view?.question && !history.state) history.pushState("in play", "");
}

document.addEventListener("click", catchBack, true);
document.addEventListener("click", dropDoubleTap, true);
window.onpopstate = () => {
  if (location.hash || history.state) return;
  if (isReading()) read(null);
  else if (view.question?.depth) answer("back");
  catchBack();
};
window.onresize = () => point();

// START waits for a player who is at their list, or has left to copy one.
function tellPasting() {
  const now = Boolean(view?.lobby) && (pasted.value !== "" || document.activeElement === pasted);
  if (now !== pasting) send("guest/onepiece/pasting", { now });
  pasting = now;
}

for (const event of ["focus", "input"]) pasted.addEventListener(event, tellPasting);
pasted.onblur = () => setTimeout(tellPasting);

/** @param {View["lobby"]} lobby */
function showLobby(lobby) {
  $("lobby").hidden = !lobby;
  if (!lobby) return;
  $("paste").hidden = !lobby.paste;
  const field = inputOf("name");
  if (field.dataset.saved !== lobby.name) field.value = lobby.name;
  field.dataset.saved = lobby.name;
}

/**
 * @param {string} id
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {(text: string) => Promise<boolean>} action true empties the field
 */
function onSubmit(id, field, action) {
  $(id).onsubmit = async (event) => {
    event.preventDefault();
    if (await action(field.value)) field.value = "";
  };
}

onSubmit("name", inputOf("name"), async (name) => {
  await send("guest/onepiece/name", { name });
  return false;
});
inputOf("name").onchange = async () => {
  naming = send("guest/onepiece/name", { name: inputOf("name").value });
  await naming;
  setTimeout(() => {
    naming = Promise.resolve(true);
  }, SETTLE);
};
onSubmit("paste", pasted, async (text) => {
  const taken = await send("guest/onepiece/deck", { text });
  if (taken) pasting = false;
  return taken;
});
onSubmit("search", inputOf("search"), async (text) => {
  await answer("search", { text });
  return true;
});
$("turn-round").onclick = () => $("far").classList.toggle("turned");
$("back").onclick = () => answer("back");
$("undo").onclick = () => answer("undo");

// The seat's code works once, so it leaves the address as soon as the table has had it.
async function hello() {
  if (await send("guest/onepiece/open", { code: location.hash.slice(1) })) {
    history.replaceState(history.state, "", location.pathname);
    if (pasting) send("guest/onepiece/pasting", { now: true });
  }
}

window.onhashchange = hello;
follow({
  folder: "onepiece/",
  hello,
  /** @param {View} latest */
  show(latest) {
    const turned = latest.seat !== null && latest.match?.deciding === latest.seat && view?.match?.deciding !== latest.seat;
    const justEnded = Boolean(latest.match?.over && view?.match && view.match.deciding !== null);
    const partyBegan = view && latest.live_round && latest.live_round !== view.live_round;
    if (partyBegan && latest.seat === null && !latest.host) location.replace(latest.live_page);
    view = latest;
    if (turned) navigator.vibrate?.(120);
    showHeader("onepiece", view);
    // In a game it shares the last line, which gives way to the answers.
    const home = view.match && view.question ? $("legend") : document.body;
    if ($("own-language").parentElement !== home) home.append($("own-language"));
    $("no-seat").hidden = view.seat !== null || Boolean(view.host);
    document.body.classList.toggle("playing", Boolean(view.match) && (view.seat !== null || !view.host));
    $("asked").classList.toggle("verdict", Boolean(view.match?.over) && !view.question?.depth);
    showBoard(view.match, view.seat, view.question);
    showQuestion(view.question, justEnded);
    showLobby(view.lobby);
    showCardData(view.host);
  },
  lost: () => hold(PATIENCE),
});
