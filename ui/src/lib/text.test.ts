import { expect, test } from "vitest";
import { pieces, quotePattern, wordPatterns } from "./highlight";
import { addressList, exact, harmless, webHost } from "./text";

const shown = (text: string, patterns: RegExp[]) =>
  pieces(text, patterns)
    .map(({ text, marked }) => (marked ? `«${text}»` : text))
    .join("");

test.each([
  ["Send it by\n  Friday noon.", ["by Friday noon"], "Send it «by\n  Friday noon»."],
  ["请在本周\n五前付款", ["本周五前"], "请在«本周\n五前»付款"],
  ["Annual report, Ann. Ann?", ["Ann"], "Annual report, «Ann». Ann?"],
  ["Pay $1,200.00 (net) today", ["Pay $1,200.00 (net)", "$1,200.00", "(net) today"], "«Pay $1,200.00 (net) today»"],
  ["by Fri\u200bday", ["by Friday"], "«by Friday»"],
  ["by Monday", ["by Friday", "", ".*"], "by Monday"],
])("quotes are found in %j", (text, quotes, expected) => {
  expect(shown(text, quotes.map(quotePattern))).toBe(expected);
});

test("search words are found everywhere, in any case", () => {
  expect(shown("Invoice 发票, invoices", wordPatterns('"invoice" 发票 ('))).toBe("«Invoice» «发票», «invoice»s");
});

test.each([
  ["bill\u202efdp.exe", "bill[U+202E]fdp.exe"],
  ["a\u200bb\u2066c\u0007\u{e0041}", "abc"],
  ["one\r\n\ttwo 👩\u200d💻", "one\n\ttwo 👩\u200d💻"],
])("%j is made harmless", (text, expected) => expect(harmless(text)).toBe(expected));

test("an address hides nothing", () => expect(exact("bo\u200dss@example.com")).toBe("bo[U+200D]ss@example.com"));

test.each([
  ["https://bank.example@other.test/pay", "other.test"],
  ["http://bänk.example", "xn--bnk-qla.example"],
  ["javascript:alert(1)", undefined],
  ["not a link", undefined],
])("the host of %s", (url, host) => expect(webHost(url)).toBe(host));

test("a list of addresses may be typed in either language", () => {
  expect(addressList(" a@x.test，b@x.test; c@x.test,")).toEqual(["a@x.test", "b@x.test", "c@x.test"]);
});
