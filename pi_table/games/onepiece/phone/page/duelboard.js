// The board of a ONE PIECE game, seen from one seat: both sides, the hand, and what moves on them.
/** @import { Card, Match, Question, Side } from "./onepiece-view" */
import { readingNodes, tileNode } from "./duelcards.js";
import { $, element, find, words } from "./link.js";

const MOST_DON = 10;
const GLIDE = { duration: 280, easing: "ease-out" };
/** @type {Map<Element, string>} */
const drawn = new Map();
/** @type {Map<string, Card>} */
let cards = new Map();
/** @type {Card | null} */
let reading = null;
/** @type {Match["attack"]} */
let attack = null;

/**
 * Rebuilds a part only when it has changed, so that it stays under a finger.
 * @template T
 * @param {Element} node
 * @param {T} value
 * @param {(value: T) => Node[]} build
 */
export function fill(node, value, build) {
  const text = JSON.stringify([document.documentElement.lang, value]);
  if (drawn.get(node) !== text) node.replaceChildren(...build(value));
  drawn.set(node, text);
}

/** @param {string | undefined} spot */
export const cardAt = (spot) => cards.get(spot ?? "");
export const isReading = () => reading !== null;
const spotNodes = () => [...$("board").querySelectorAll("[data-spot]")].filter((node) => node instanceof HTMLElement);

/**
 * Opens a card over the fields, or with null closes it. It stays open whoever moves.
 * @param {Card | null} card
 */
export function read(card) {
  reading = card;
  $("reader").hidden = !card;
  fill($("reader"), card, (one) => (one ? readingNodes(one) : []));
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} spot
 */
function spotButton(text, name, spot) {
  const node = element("button", text, name);
  node.dataset.spot = spot;
  return node;
}

/** @param {{side: Side, seat: number, counting: boolean, begun: boolean}} bar */
function barNodes({ side, seat, counting, begun }) {
  const life = element("span", "", "life");
  life.append(element("small", words.life), element("b", begun || side.life ? String(side.life) : "–"));
  if (counting) {
    life.prepend(spotButton("−", "step", `life-down:${seat}:0`));
    life.append(spotButton("+", "step", `life-up:${seat}:0`));
  }
  const dons = element("span", "", "dons");
  for (let place = 1; place <= (counting ? MOST_DON : side.dons); place++) {
    const state = place <= side.active ? "active" : place > side.dons ? "absent" : place > side.dons - (side.given ?? 0) ? "given" : "spent";
    dons.append(spotButton(state === "active" ? String(place) : "", `don ${state}`, `don:${seat}:${place}`));
  }
  const piles = element("small", side.counts.slice(2).join(" · "), "piles");
  return [element("span", side.name, "player"), piles, life, element("small", side.counts[1], "funds"), dons];
}

/** @param {Element} node */
function middleOf(node) {
  const box = node.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * An arrow from a spot to a finger. With neither, the attack's own, if there is one.
 * @param {string} [from]
 * @param {{x: number, y: number}} [finger]
 */
export function point(from = attack?.from, finger = undefined) {
  const nodeAt = (/** @type {string | undefined} */ spot) => spotNodes().find((node) => node.dataset.spot === spot);
  const source = nodeAt(from);
  const target = nodeAt(attack?.to);
  const tip = finger ?? (target && middleOf(target));
  const arrow = document.querySelector("#arrow");
  arrow?.classList.toggle("drawn", Boolean(source && tip));
  if (!arrow || !source || !tip) return;
  const origin = arrow.getBoundingClientRect();
  const start = middleOf(source);
  // It stops at the edges of the cards, clear of their figures.
  const inside = (/** @type {HTMLElement | undefined} */ node) => Math.sign(tip.y - start.y) * ((node?.offsetHeight ?? 0) / 2);
  const [y1, y2] = finger ? [start.y, tip.y] : [start.y + inside(source), tip.y - inside(target)];
  const ends = { x1: start.x - origin.x, y1: y1 - origin.y, x2: tip.x - origin.x, y2: y2 - origin.y };
  for (const [name, value] of Object.entries(ends)) arrow.querySelector("line")?.setAttribute(name, String(value));
}

/**
 * Each card glides from where it was. One that changed area is new, so it is known by its number.
 * @param {{spot?: string, number?: string, x: number, y: number}[]} before
 */
function glide(before) {
  const nodes = spotNodes().filter((node) => node.dataset.number);
  const gone = before.filter(({ spot }) => !cards.has(spot ?? ""));
  for (const node of before.length ? nodes : []) {
    const { spot, number } = node.dataset;
    const was = before.find((old) => old.spot === spot) ?? gone.find((old) => old.number === number);
    const now = middleOf(node);
    if (!was) node.animate({ opacity: [0, 1], scale: [1.5, 1] }, GLIDE);
    else if (Math.hypot(was.x - now.x, was.y - now.y) > 2) {
      node.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, GLIDE);
    }
  }
}

/** @param {Match} match */
function showMiddle(match) {
  $("where").textContent = match.where;
  $("headline").textContent = match.headline;
  $("battle").textContent = match.attack ? `${match.attack.names}\n${match.battle}` : "";
  $("battle").classList.toggle("hits", Boolean(match.attack?.hits));
  $("news").textContent = match.attack ? "" : match.news.slice(-2).join("\n");
}

/**
 * @param {Match} match
 * @param {Question | null} question
 */
function showTray(match, question) {
  const inHand = new Set(match.hand.map((card) => card.spot));
  const shown = match.shown.filter((card) => !inHand.has(card.spot));
  const wanted = (/** @type {Card} */ card) => question?.touchable.includes(card.spot ?? "");
  const hand = shown.some(wanted) && !match.hand.some(wanted) ? [] : match.hand;
  for (const [id, row] of Object.entries({ shown, hand })) {
    $(id).hidden = !row.length;
    $(id).style.flexGrow = String(row.length);
    $(id).style.setProperty("--count", String(row.length));
    fill($(id), row, (all) => all.map(tileNode));
  }
  $("tray").hidden = !shown.length && !hand.length;
}

/**
 * @param {Match | null} match
 * @param {number | null} seat
 * @param {Question | null} question
 */
export function showBoard(match, seat, question) {
  $("board").hidden = !match;
  if (!match) {
    read(null);
    return;
  }
  const before = spotNodes().flatMap((node) => (node.dataset.number ? { ...node.dataset, ...middleOf(node) } : []));
  const all = [...match.sides.flatMap((side) => side.cards), ...match.shown, ...match.hand];
  cards = new Map(all.map((card) => [card.spot ?? "", card]));
  attack = match.attack;
  $("board").classList.toggle("counting", match.scorekeeper);
  $("headline").classList.toggle("mine", seat !== null && match.deciding === seat);
  for (const [id, own] of Object.entries({ near: seat ?? 0, far: 1 - (seat ?? 0) })) {
    const side = match.sides[own];
    $(id).classList.toggle("turn", match.turn_of === own);
    const bar = { side: { ...side, cards: [] }, seat: own, counting: match.scorekeeper, begun: match.turn_of !== null };
    fill(find(`#${id} .bar`, HTMLElement), bar, barNodes);
    fill(find(`#${id} .cards`, HTMLElement), side.cards, (row) => row.map(tileNode));
  }
  showMiddle(match);
  showTray(match, question);
  for (const node of spotNodes()) {
    const spot = node.dataset.spot ?? "";
    node.classList.toggle("glowing", Boolean(question?.glowing.includes(spot)));
    node.classList.toggle("held", Boolean(question?.marks.includes(spot)) || question?.held === spot);
  }
  if (reading) read(cardAt(reading.spot) ?? reading);
  point();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) glide(before);
}
