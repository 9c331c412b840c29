import { existsSync } from "node:fs";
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
  see,
  serve,
  startRig,
  titles,
  visit,
  visitDemo,
} from "./harness";
import { logInWith, message, OWNER, trust } from "./mail";

test("a real mailbox's brief and ping are kept, and the ping can be rated", async () => {
  const rig = await startRig();
  await rig.ask({ do: "deliver", user: OWNER, message: message("Lease", "Could you sign the lease by tomorrow?") });
  const page = await visit((await serve()).link);
  await link(page, "Connect my mail").click();
  const { settings } = await call(page, "GetHome", {});
  const watches = [{ name: "Boiler", from: null, words: ["boiler"], amount_over: null, ping: true }];
  await call(page, "SaveSettings", {
    settings: { ...settings, watches, brief_time: "00:00", quiet_from: settings.quiet_until },
  });
  await field(page, "Mail address").fill(OWNER);
  await field(page, "IMAP server").fill(rig.host);
  await field(page, "Port").fill(String(rig.imaps_port));
  await trust(page, rig.authority);
  await logInWith(page, rig.password);
  await see(page, /Next: (today|tomorrow), /);
  await link(page, "Past briefs and pings").click();
  await see(page, "Made at");
  await expect.poll(() => titles(page)).toEqual(["Lease"]);
  await expectSoundAtBothWidths(page);

  await link(page, "Pings").click();
  await see(page, "No pings so far");
  await rig.ask({ do: "deliver", user: OWNER, message: message("Heating", "The boiler has stopped.") });
  await rows(page).filter({ hasText: "It matches one of your watches." }).click();
  await button(opened(page), "Useful").click();
  await expect.poll(() => call(page, "GetFeedback", { days: 1 })).toMatchObject([{ opinion: "useful", on_ping: true }]);
  await expectSoundAtBothWidths(page);
});

test("an earlier brief opens by its day, and an outage and a failed notification say so", async () => {
  const page = await visitDemo();
  const { brief } = await call(page, "GetToday", {});
  const problem = { cause: "unreachable", detail: "No route to mail.example.com." } as const;
  const at = "2025-03-04T12:00:00Z";
  const stale = [{ source: OWNER, since: at, problem }];
  await amend(page, "GetNews", (_, { kinds }) =>
    kinds.includes("outage")
      ? [
          {
            id: 1,
            at,
            failure: "No notification service.",
            news: { kind: "outage", source: 1, name: OWNER, since: at, problem },
          },
        ]
      : [
          { id: 3, at: brief.at, failure: null, news: { kind: "brief", brief } },
          {
            id: 2,
            at,
            failure: "No notification service.",
            news: { kind: "brief", brief: { ...brief, items: [], stale } },
          },
        ],
  );
  await page.keyboard.press("h");
  await field(page, "Day").selectOption({ label: "Tuesday, March 4" });
  await see(page, "This brief is incomplete");
  await see(page, "Notification failed");
  await expectSoundAtBothWidths(page);
  await button(page, "Later brief").click();
  await expect.poll(() => titles(page)).toEqual(brief.items.map(({ title }) => title));
  await link(page, "Outages").click();
  await see(page, "The server can’t be reached. Down since Mar 4, 2025");
  await see(page, "Notification failed");
  await expectSoundAtBothWidths(page);
});

test("the brief's time, pings and retention are saved; a check-up and a backup run", async () => {
  const page = await visit((await serve()).link);
  await link(page, "Connect my mail").waitFor();
  const settings = async () => (await call(page, "GetHome", {})).settings;
  await goTo(page, "settings/brief");
  await button(page, "Sun").click();
  await field(page, "Comes at").fill("06:30");
  await field(page, "Quiet from").fill("22:00");
  await field(page, "Most pings in a day").fill("5");
  await field(page, "Also mail it to me").check();
  await see(page, "This needs stage 2");
  await expect.poll(settings).toMatchObject({
    brief_days: [1, 2, 3, 4, 5, 6],
    brief_time: "06:30:00",
    quiet_from: "22:00:00",
    pings_per_day: 5,
    mail_brief: true,
  });
  await expectSoundAtBothWidths(page);

  await link(page, "Upkeep").click();
  await button(page, "Run a check-up").click();
  await see(page, "One check needs your attention.");
  await button(page, "Back up now").click();
  expect(existsSync(await page.getByText(/backup-.*\.steward$/).innerText())).toBe(true);
  await field(page, "Keep mail and events for").selectOption({ label: "One year" });
  await see(page, "removed for good");
  expect((await settings()).keep_days).toBeNull();
  await expectSoundAtBothWidths(page);
  await button(page, "Save").click();
  await expect.poll(settings).toMatchObject({ keep_days: 365 });
});
