// What an ambiguous statement asks. The home names the file first, and the command line's option for the answer last.

import type { Hints, Problem } from "../api/types";

/** For each option, its answers and the hint that each gives. A column has to be typed. */
const ANSWERS = {
  dates: {
    "day-first": { dates: "day_first" },
    "month-first": { dates: "month_first" },
    "year-first": { dates: "year_first" },
  },
  decimal: { point: { decimal: "point" }, comma: { decimal: "comma" } },
  spending: { positive: { spending: "positive" }, negative: { spending: "negative" } },
  side: { receivable: { side: "receivable" }, payable: { side: "payable" } },
  "ignore-balances": { "ignore-balances": { ignore_balances: true } },
  "amount-column": {},
} satisfies Record<string, Record<string, Hints>>;

export type Question = { topic: string; path: string; finding: string; answers: [string, Hints][] };

/** An answer goes to the one file that asked, since its neighbours may be written another way. */
export function questionOf({ cause, detail }: Problem, paths: string[]): Question | undefined {
  const given = paths.find((path) => detail.startsWith(path));
  const end = given === undefined ? -1 : detail.indexOf(": ", given.length - 1);
  const advice = detail.lastIndexOf(". ") + 1;
  const asking = Object.entries(ANSWERS).find(([option]) => detail.includes(`--${option}`, advice));
  if (cause !== "ambiguous" || end < 0 || !asking) return undefined;
  const [topic, answers] = asking;
  return {
    topic,
    path: detail.slice(0, end),
    finding: detail.slice(end + 2, advice),
    answers: Object.entries<Hints>(answers).filter(([answer]) => detail.includes(answer, advice)),
  };
}
