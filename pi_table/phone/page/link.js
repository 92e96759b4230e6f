// The line to the table, for any page. Users' text only ever goes into textContent.

/** @type {Record<string, string>} */
export let words = {};
let hiding = 0;
const SILENCE = 8000; // the table sends something every 3 s
const thisPage = Math.random().toString(36).slice(2);

/**
 * The first element that matches `selector`. The page must have one, of this type.
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const node = document.querySelector(selector);
  if (!(node instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return node;
}

/** @param {string} id */
export const $ = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {string} text */
export function tell(text, stay = false) {
  clearTimeout(hiding);
  Object.assign($("message"), { textContent: text, hidden: !text });
  if (!stay) hiding = setTimeout(() => tell("", true), 5000 + 30 * text.length);
}

/**
 * @param {string} path
 * @param {object} body fields for JSON, or a FormData
 * @returns {Promise<boolean>} whether the table took it
 */
export async function send(path, body = {}) {
  try {
    const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const reply = await fetch(path, { method: "POST", ...(body instanceof FormData ? { body } : json) });
    const said = await reply.json();
    if (said.confirm && confirm(said.confirm)) return send(path, { ...body, confirmed: true });
    tell(said.error ?? said.if_not ?? "");
    return reply.ok;
  } catch {
    tell(words.offline ?? "…");
    return false;
  }
}

/**
 * What every page has: a guest's switch of language, and the host's warning about the disk.
 * @param {string} game
 * @param {{next_language: {code: string, name: string}, host: {trouble: string} | null}} view
 */
export function showHeader(game, { next_language: { code, name }, host }) {
  const onclick = () => send(`guest/${game}/language`, { language: code });
  Object.assign($("own-language"), { textContent: name, lang: code, hidden: Boolean(host), onclick });
  $("trouble").textContent = host?.trouble ?? "";
}

/**
 * Calls `show` with each view from `folder`, and `lost` when the line drops. `hello` comes first.
 * @template {{language: string}} View
 * @param {{folder?: string, hello?: () => Promise<void>, show: (view: View) => void, lost: () => void}} page
 */
export function follow({ folder = "", hello = async () => {}, show, lost }) {
  let language = "";
  /** @type {EventSource | undefined} */
  let stream;
  /** @type {View} */
  let latest;
  let down = false;
  let watchdog = 0;

  /** @param {string} code */
  async function learnWords(code) {
    words = await (await fetch(`${folder}words`)).json();
    language = code;
    document.documentElement.lang = code;
    for (const node of document.querySelectorAll("[data-word]")) {
      node.textContent = words[node.getAttribute("data-word") ?? ""];
    }
  }

  async function connect() {
    await hello();
    stream?.close();
    const opened = new EventSource(`${folder}events?page=${thisPage}`);
    stream = opened;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stream === opened && !document.hidden && fail(opened), SILENCE);
    };
    heard();
    opened.addEventListener("beat", heard);
    opened.onmessage = async ({ data }) => {
      heard();
      latest = JSON.parse(data);
      if (down) tell("");
      down = false;
      while (latest.language !== language) await learnWords(latest.language);
      show(latest);
    };
    opened.onerror = () => fail(opened);
  }

  /** @param {EventSource} failed */
  async function fail(failed) {
    failed.close();
    clearTimeout(watchdog);
    down = true;
    lost();
    const reply = await fetch(`${folder}words`, { signal: AbortSignal.timeout?.(3000) }).catch(() => null);
    if (stream !== failed) return;
    const expired = reply?.status === 403;
    document.body.classList.toggle("expired", expired);
    tell(expired ? await reply.text() : (words.offline ?? "…"), true);
    if (!expired) setTimeout(() => stream === failed && connect(), 1500);
  }

  // A sleeping phone's connection dies without a word.
  document.onvisibilitychange = () => (document.hidden ? stream?.close() : connect());
  connect();
}
