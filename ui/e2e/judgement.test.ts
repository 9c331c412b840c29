import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  amend,
  button,
  call,
  expectSoundAtBothWidths,
  field,
  goTo,
  link,
  opened,
  rows,
  scratch,
  see,
  serve,
  visit,
  visitDemo,
} from "./harness";
import { message, OWNER } from "./mail";

const opinions = async (page: Page) => (await call(page, "GetFeedback", { days: 1 })).map(({ opinion }) => opinion);
const then = (hours: number) => `Date: ${new Date(Date.now() - hours * 3_600_000).toUTCString()}`;
const pressed = (page: Page) => opened(page).getByRole("button", { pressed: true }).allInnerTexts();

/** Opens a home that has imported these messages. */
async function visitWith(messages: string[]): Promise<Page> {
  const folder = scratch();
  for (const [index, text] of messages.entries()) writeFileSync(join(folder, `${index}.eml`), text);
  const page = await visit((await serve()).link);
  await link(page, "Connect my mail").waitFor();
  await call(page, "Import", { paths: [folder], me: [OWNER] });
  return page;
}

test("feedback shows as pressed, can be changed and taken back, and reaches the scorecard", async () => {
  const page = await visitDemo();
  const before = await opinions(page);
  const item = page.locator("a[data-key^=mail]").first();
  await item.click();
  await button(opened(page), "Useful").click();
  await see(page, "Noted: Useful");
  await page.keyboard.press("n");
  await expect.poll(() => opinions(page)).toEqual(["not_urgent", ...before]);
  await page.reload();
  await expect.poll(() => pressed(page)).toEqual(["Not urgent"]);
  await expectSoundAtBothWidths(page);
  await button(opened(page), "Not urgent").click();
  await see(page, "Feedback taken back");
  expect(await opinions(page)).toEqual(before);
  await button(page, "Undo").click();
  await expect.poll(() => pressed(page)).toEqual(["Not urgent"]);

  await goTo(page, "rest/quiet");
  const title = await item.locator(".title").innerText();
  await item.click();
  await button(opened(page), "Should have told me").click();
  await see(page, "Noted: Should have told me");
  await goTo(page, "trust/scorecard");
  await page.getByText("Show as a table").first().click();
  await page.getByRole("table").first().waitFor();
  await expectSoundAtBothWidths(page);
  await page.getByRole("list", { name: "Should have told me" }).getByText(title).click();
  await expect.poll(() => pressed(page)).toEqual(["Should have told me"]);
});

test("weeks of cards are charted, and the advice stands where the owner moves up", async () => {
  const page = await visitDemo();
  await amend(page, "GetScorecard", (score) => {
    const day = { ...score.total, cards: 5, approved: 4, undone: 1, denied: 0, expired: 1, seconds: 6 };
    const days = score.days.map((old, at) => (at < 8 ? old : { ...old, counts: day }));
    const total = { ...day, cards: 100, approved: 80, undone: 20, expired: 20, seconds: 120 };
    return { ...score, days, total, stage: "act", recommended: "assist", rubber_stamping: true };
  });
  await goTo(page, "trust/scorecard");
  await see(page, "100 cards in the last four weeks, or 5 a day");
  await see(page.getByRole("alert"), "Are you still reading the cards?");
  expect((await page.locator("dd").allInnerTexts()).slice(0, 4)).toEqual([
    "60% (60)",
    "20% (20)",
    "0% (0)",
    "20% (20)",
  ]);
  expect(
    await page
      .getByRole("img", { name: /Cards per day/ })
      .locator("rect")
      .count(),
  ).toBe(20);
  await expectSoundAtBothWidths(page);
  await link(page, "Choose a stage").click();
  await button(page, "Move down to 1").click();
  await button(page, "Move up to 2").click();
  await see(page.getByRole("dialog"), "Recommended: move down to stage 2");
});

test("the replay is offered once, after the first mail is in", async () => {
  const asked = message("Lease", "Could you sign the lease?").replace(/Date: .*/, then(120));
  const headers = [
    `From: ${OWNER}`,
    "To: sam@client.example",
    "Subject: Re: Lease",
    then(119),
    "Message-ID: <signed@example.com>",
  ];
  const page = await visitWith([
    asked,
    [...headers, `In-Reply-To: ${/Message-ID: (.*)/.exec(asked)?.[1]}`, "", "Signed.", ""].join("\r\n"),
  ]);
  await see(page, "the brief would have shown 100% (1 of 1)");
  await expectSoundAtBothWidths(page);
  await link(page, "See the scorecard").click();
  await see(page, "Recommended: stay at stage 1");
  await see(page, "Nothing is rated yet");
  await page.getByRole("img", { name: /Mail that you answered/ }).waitFor();
  await expectSoundAtBothWidths(page);
  await goTo(page, "today");
  await page.reload();
  await see(page, "Nothing needs you");
  await call(page, "GetReplay", { weeks: 4 });
  expect(await page.getByText("would have shown").count()).toBe(0);
});

test("what was learned shows its grounds, and can be switched off and undone", async () => {
  const subjects = ["Keys", "Paint", "Roof", "Stairs"];
  const page = await visitWith(
    subjects.map((subject) => message(subject, `This is urgent. Could you look at the ${subject}?`)),
  );
  for (const { key } of (await call(page, "GetToday", {})).brief.items) {
    await call(page, "GiveFeedback", { key, opinion: "useful", on_ping: false });
  }
  await goTo(page, "settings/ranking");
  const usual = await field(page, "Urgent").inputValue();
  const points = () => field(page, "Urgent").inputValue();
  await call(page, "LearnNow", {});
  const step = page.getByRole("group", { name: "Urgent +1" });
  await see(step, "You called 4 useful");
  await expect.poll(points).toBe(String(Number(usual) + 1));
  await expectSoundAtBothWidths(page);

  const learning = field(page, "Learn from my feedback and replies");
  await learning.uncheck();
  await expect.poll(points).toBe(usual);
  await learning.check();
  await see(page, "Learned +1");
  await button(page, "Undo all adjustments").click();
  await see(step, "Undone");
  await expect.poll(points).toBe(usual);
});

test("a watch is previewed, saved, edited, removed and put back", async () => {
  const page = await visitWith([message("Rent", "The boiler is mended."), message("Keys", "They are under the mat.")]);
  const dialog = page.getByRole("dialog");
  const watches = async () => (await call(page, "GetHome", {})).settings.watches;
  await goTo(page, "settings/watches");
  await button(page, "Add a watch").click();
  await field(dialog, "Name").fill("Landlord");
  await field(dialog, "From").fill("nobody");
  await see(dialog, "neither a mail address nor a domain");
  await field(dialog, "From").fill("client.example");
  await see(dialog, "matched 2 of 2");
  await field(dialog, "Words").fill("boiler");
  await see(dialog, "matched 1 of 2");
  await expectSoundAtBothWidths(page);
  await button(dialog, "Save").click();
  await see(page, "From client.example · Says “boiler”");

  await button(page, "Edit").click();
  await field(dialog, "Amount over").fill("2000.5");
  await dialog.getByRole("checkbox").check();
  await button(dialog, "Save").click();
  await see(page, "More than 2,000.50 is owed");
  const saved = [{ name: "Landlord", from: "client.example", words: ["boiler"], amount_over: "2000.5", ping: true }];
  expect(await watches()).toEqual(saved);
  await expectSoundAtBothWidths(page);
  await button(page, "Remove Landlord").click();
  await see(page, "No watches yet");
  await button(page, "Undo").click();
  await expect.poll(watches).toEqual(saved);
});

test("a follow-up says whose words it quotes", async () => {
  const asked = message("Quote", "Could you send me the quote?")
    .replace(/From: .*\r\nTo: .*/, `From: ${OWNER}\r\nTo: Sam Ortiz <sam@client.example>`)
    .replace(/Date: .*/, then(7 * 24));
  const page = await visitWith([asked]);
  await see(rows(page), "You asked Sam Ortiz: Could you send me the quote?");
});

test("an event lists what is still open with its guests", async () => {
  const page = await visitDemo();
  await page.locator("a[data-key^=event]").first().click();
  await opened(page).getByRole("list", { name: "Still open with these guests" }).getByRole("link").first().click();
  await button(opened(page), "Reply").waitFor();
});
