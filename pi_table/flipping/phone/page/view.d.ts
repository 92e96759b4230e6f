// What the table sends to the guests' page.
export interface Flip {
  card: string;
  name: string;
  player: string;
}

export interface Round {
  round: number;
  revision: number;
  open: boolean; // it takes flips
  goes_on: boolean; // it is open, or waits for a shuffle
  next: string; // what starting would do now
  peeling: boolean;
  put_aside: boolean;
  past: boolean; // the table has left its result
  real_deck: boolean;
  players: string[];
  animals: string[];
  gone: number[];
  stake: string;
  reward: boolean; // the stake is one
  turn: string | null;
  calls: { call: string; name: string; safe: number }[];
  called: string | null;
  flipped: string[]; // since the last shuffle
  cards_left: number;
  risk: number; // that the next card picks the player in turn
  flips: Flip[];
  reason: string;
  chances: number[] | null;
  // The rest comes from the game.
  outcome: { caption: string; headline: string } | null;
  ranking: string[];
  note?: string; // a line more in the banner
  deciding?: { flip: number; reason: string } | null; // to show in place of the last flip
  owed?: number;
  badges?: string[]; // by seat
  help?: { label: string; cards: string[] } | null;
}

export interface Correctable {
  round: number;
  revision: number;
  flips: Flip[];
}

export interface Question {
  question: number; // tells it from the next
  title: string;
  advice: string;
  cards: { card: string; name: string }[];
  picture: string | null;
}

export interface Host {
  volume: number;
  real_deck: boolean;
  modes: { name: string; chosen: boolean; settings: object }[];
  correctable: Correctable | null;
  languages: Record<string, string>;
  question: Question | null;
  report: string; // what is in it
  undo: string | null;
  trouble: string;
}

export type RulesPage = [title: string, line: string, panels: [cards: string, heading: string, text: string][]];

export interface View {
  language: string;
  next_language: { code: string; name: string };
  game: string;
  games: { name: string; title: string; page: string }[];
  on_table: string;
  live_round: number | null; // the round that the table shows in play, of any game
  resting: boolean;
  goal: string;
  rules: RulesPage[];
  seats: string[];
  animals: string[];
  with_phone: string[];
  counted: boolean; // somebody has chosen the seats
  waiting: string[];
  stake: string;
  reward: boolean; // the stake is one
  round: Round | null;
  you: string | null;
  ousted?: boolean; // another phone has taken this one's seat
  host: Host | null;
}
