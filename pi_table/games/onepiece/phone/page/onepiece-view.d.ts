// What the table sends to a seat's page for ONE PIECE. A spot names a place that can be touched.
export interface Card {
  number: string;
  name: string;
  colours: string[];
  emblem: string;
  kind: string;
  traits: string;
  facts: string;
  text: string;
  picture: boolean;
  cost: number | null;
  power: number | null;
  counter: number;
  // The rest, and the present cost and power, are only for a card on the table.
  spot?: string;
  area?: string;
  now?: string;
  rested?: boolean;
  cost_change?: number;
  power_change?: number;
  don?: number;
  blocker?: boolean;
}

export interface Side {
  name: string;
  counts: string[];
  life: number;
  active: number;
  dons: number;
  given?: number;
  cards: Card[];
}

export interface Match {
  headline: string;
  where: string;
  battle: string;
  attack: { from: string; to: string; names: string; hits: boolean } | null;
  news: string[];
  deciding: number | null;
  turn_of: number | null;
  over: boolean;
  scorekeeper: boolean;
  hand: Card[];
  shown: Card[];
  sides: Side[];
}

export interface Choice {
  label: string;
  detail: string;
  about: string;
  inert: boolean;
  dimmed: boolean;
  chip: boolean;
}

export interface Question {
  stamp: string;
  title: string;
  about: string;
  card: Card | null;
  options: Choice[];
  depth: number;
  search: boolean;
  marks: string[];
  glowing: string[];
  touchable: string[];
  held: string | null;
  replay: boolean;
}

export interface CardData {
  counts: string;
  importing: boolean;
  report: string;
  download: { words: string; share: number } | null;
}

export interface View {
  language: string;
  next_language: { code: string; name: string };
  seat: number | null;
  match: Match | null;
  question: Question | null;
  undo: boolean;
  live_round: number | null; // the party's round that the table shows in play
  live_page: string;
  lobby: { name: string; paste: boolean } | null;
  host: (CardData & { trouble: string }) | null;
}
