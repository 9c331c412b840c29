// Other people's words, made safe to show.

import type { Person } from "../api/types";

const codePoint = (character: string) =>
  `[U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}]`;

/**
 * Shows the character that makes text run backwards, and drops the other invisible ones. The two joiners stay, since
 * emoji and Persian need them.
 */
export const harmless = (text: string) =>
  text.replace(/\u202e/g, codePoint).replace(/(?![\n\t]|\u200c|\u200d)[\p{Cc}\p{Cf}]/gu, "");

/** For addresses and file names, where a hidden character would pass one off as another. */
export const exact = (text: string) => text.replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, codePoint);

export const nameOf = ({ name, address }: Person) => harmless(name).trim() || exact(address);

export const signed = (points: number) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** The host that a web link really leads to, in its ASCII form; nothing for any other kind of address. */
export function webHost(url: string): string | undefined {
  try {
    const { protocol, host } = new URL(url);
    return protocol === "https:" || protocol === "http:" ? host : undefined;
  } catch {
    return undefined;
  }
}

/** Addresses as people type a list of them. */
export const addressList = (typed: string) => typed.split(/[\s,;，；、]+/).filter(Boolean);

/** Names, which may hold spaces and commas. */
export const nameList = (typed: string) =>
  typed
    .split(/[;；]/)
    .map((name) => name.trim())
    .filter(Boolean);
