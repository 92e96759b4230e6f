// A ONE PIECE card: small on the board, and large to be read.
/** @import { Card } from "./onepiece-view" */
import { element, words } from "./link.js";

/**
 * @param {string} text
 * @param {string} name
 * @param {number} change
 */
function figure(text, name, change = 0) {
  const node = element("span", text, name);
  node.classList.toggle("raised", change > 0);
  node.classList.toggle("lowered", change < 0);
  return node;
}

/**
 * The picture, or else the card's colours and emblem. Its figures stand where a real card has them.
 * @param {Card} card
 */
function faceNode(card) {
  const face = element("span", "", "face");
  face.style.setProperty("--left", `var(--${card.colours[0] ?? "black"})`);
  face.style.setProperty("--right", `var(--${card.colours.at(-1) ?? "black"})`);
  if (card.picture) {
    face.append(Object.assign(element("img"), { src: `onepiece/pictures/${card.number}`, alt: "", draggable: false }));
  } else face.dataset.emblem = card.emblem;
  return face;
}

/** @param {Card} card */
export function tileNode(card) {
  const node = element("button", "", `card ${card.area ?? ""}`);
  node.classList.toggle("rested", Boolean(card.rested));
  node.classList.toggle("blocker", Boolean(card.blocker));
  node.dataset.number = card.number;
  if (card.spot) node.dataset.spot = card.spot;
  node.append(faceNode(card));
  if (card.cost !== null) node.append(figure(String(card.cost), "cost", card.cost_change));
  if (card.power !== null) node.append(figure(String(card.power), "power", card.power_change));
  if (card.counter) node.append(figure(`+${card.counter}`, "counter"));
  if (card.don) node.append(figure(`+${card.don}`, "given"));
  node.append(element("span", card.name, "name"));
  return node;
}

/** @param {Card} card */
export function readingNodes(card) {
  const facts = element("div", "", "facts");
  facts.append(
    element("h3", card.name),
    element("p", card.now ?? "", "now"),
    element("small", `${card.number} · ${card.kind}`),
    element("small", card.traits),
    element("small", `${words.printed}: ${card.facts}`),
    element("p", card.text, "text"),
  );
  const large = tileNode({ ...card, spot: undefined, rested: false, don: 0 });
  large.classList.toggle("pictured", card.picture);
  return [large, facts, Object.assign(element("button", "✕", "close"), { ariaLabel: words.close })];
}
