// The line to the table, for any page. Users' text only ever goes into textContent.
export const $ = (id) => document.getElementById(id);
export let words = {};
let hiding = null;

export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function tell(text, stay = false) {
  clearTimeout(hiding);
  Object.assign($("message"), { textContent: text, hidden: !text });
  if (!stay) hiding = setTimeout(() => ($("message").hidden = true), 5000 + 30 * text.length);
}

export async function send(path, body = {}) {
  try {
    const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const reply = await fetch(path, { method: "POST", ...(body instanceof FormData ? { body } : json) });
    const said = await reply.json();
    if (said.confirm) return confirm(said.confirm) && send(path, { ...body, confirmed: true });
    tell(said.error ?? "");
    return reply.ok;
  } catch {
    tell(words.offline ?? "…");
    return false;
  }
}

// Calls `show` with each view from `folder`, and `lost` when the line drops. `hello` comes first.
export function follow({ folder = "", hello = async () => {}, show, lost }) {
  let language = null;
  let stream = null;
  let latest = null;
  let down = false;

  async function learnWords(code) {
    words = await (await fetch(`${folder}words`)).json();
    document.documentElement.lang = language = code;
    for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  }

  async function connect() {
    await hello();
    stream?.close();
    const opened = (stream = new EventSource(`${folder}events`));
    opened.onmessage = async ({ data }) => {
      latest = JSON.parse(data);
      if (down) tell("");
      down = false;
      if (latest.language !== language) await learnWords(latest.language);
      show(latest);
    };
    opened.onerror = async () => {
      opened.close();
      const reply = await fetch(`${folder}words`).catch(() => null);
      const expired = reply?.status === 403;
      tell(expired ? await reply.text() : (words.offline ?? "…"), true);
      down = true;
      lost();
      if (!expired) setTimeout(() => stream === opened && connect(), 1500);
    };
  }

  // A sleeping phone's connection dies without a word.
  document.onvisibilitychange = () => (document.hidden ? stream?.close() : connect());
  connect();
}
