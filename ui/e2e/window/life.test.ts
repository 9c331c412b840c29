import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../harness";
import { APP, launch, TITLE } from "./app";
import { startDesktop } from "./desktop";

const CLI = process.env.STEWARD ?? join(ROOT, "target/debug/steward");

test("closing leaves the home and no WebKit process; a second launch reopens the window as it was", async () => {
  const desktop = await startDesktop();
  const app = await launch(desktop);
  const page = await app.page();
  await page.click(/^Try a sample business$/);
  await expect.poll(page.titles).toHaveLength(5);
  expect(await app.helpers()).not.toEqual([]);

  await desktop.close(TITLE);
  await expect.poll(app.helpers).toEqual([]);
  const sampleBrief = async () => (await app.ask("GetToday", {}, true)).brief.items.map(({ key }) => key);
  const before = await sampleBrief();
  expect(before).toHaveLength(5);

  await desktop.run(APP);
  await desktop.run(APP);
  await expect.poll(() => desktop.windows(TITLE)).toHaveLength(1);
  // The keys for Next and Done do this only in a page that works and remembers that it showed the sample.
  const afterKeys = () => desktop.run("xdotool", "key", "--delay", "300", "j", "e").then(sampleBrief);
  await expect.poll(afterKeys).not.toEqual(before);

  await desktop.run(APP, "--quit");
  expect(await app.exited).toBe(0);
});

test("the tray pauses, resumes, starts at login, opens the window and quits", async () => {
  const desktop = await startDesktop();
  const app = await launch(desktop, "--hidden");
  await expect
    .poll(app.tray.labels)
    .toEqual(["No cards waiting", "Open Steward", "Pause", "Start at login", "Quit Steward"]);

  await app.tray.choose("Pause");
  await expect.poll(app.tray.labels).toContain("Paused · No cards waiting");
  expect((await app.ask("GetTrust", {})).paused).toBe(true);
  await app.tray.choose("Resume");
  await expect.poll(app.tray.labels).toContain("Pause");
  expect((await app.ask("GetTrust", {})).paused).toBe(false);

  const entry = () => desktop.read(".config/autostart/Steward.desktop");
  await app.tray.choose("Start at login");
  await expect.poll(entry).toContain(`Exec=${APP} --hidden`);
  await app.tray.choose("Start at login");
  await expect.poll(entry).toBe("");

  expect(await app.helpers()).toEqual([]);
  await app.tray.choose("Open Steward");
  await app.page();
  await app.tray.choose("Quit Steward");
  expect(await app.exited).toBe(0);
});

test("with no tray, the window's own menu quits", async () => {
  const desktop = await startDesktop();
  const app = await launch(desktop);
  await app.page();
  await app.ask("ChangeTrust", { change: { change: "pause" } });
  await expect.poll(app.tray.labels).toContain("Resume");
  await desktop.run("xdotool", "key", "--delay", "500", "F10", "Up");
  await desktop.shoot("menu");
  await desktop.run("xdotool", "key", "Return");
  await expect.poll(() => app.child.exitCode).toBe(0);
});

test("two data folders run side by side, and a signal ends one cleanly", async () => {
  const desktop = await startDesktop();
  const [own, demo] = [await launch(desktop, "--hidden"), await launch(desktop, "--hidden", "--demo")];
  expect((await demo.ask("GetHome", {})).sample).toBe(true);
  demo.child.kill();
  expect(await demo.exited).toBe(0);
  expect((await own.ask("GetHome", {})).sample).toBe(false);
});

test("a folder that is in use, or unusable, is named in a dialog and on standard error", async () => {
  const desktop = await startDesktop();
  const [used, file] = [scratch(), join(scratch(), "file")];
  writeFileSync(file, "");
  await desktop.start(CLI, ["serve", "--listen", "127.0.0.1:0"], { STEWARD_HOME: used }).firstLine;
  for (const [folder, why] of [
    [used, `already running on ${used}`],
    [file, `Cannot use ${file}`],
  ]) {
    const app = desktop.start(APP, [], { STEWARD_HOME: folder });
    await expect.poll(app.errors).toContain(why);
    await desktop.shoot("refused");
    await desktop.close("Steward cannot start");
    expect(await app.exited).toBe(1);
  }
});
