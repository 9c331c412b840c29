import { join } from "node:path";
import { test, vi } from "vitest";
import { goTo, opened, ROOT, rows, visitDemo } from "./harness";

test("today.png and card.png", async () => {
  // A zone in which it is morning now. These names count hours west of UTC.
  const west = ((new Date().getUTCHours() - 8 + 36) % 24) - 12;
  vi.stubEnv("TZ", `Etc/GMT${west < 0 ? "" : "+"}${west}`);
  const page = await visitDemo({ deviceScaleFactor: 1.5 });
  await rows(page).and(page.locator("[data-key^=mail]")).first().click();
  await opened(page).locator("mark").first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/images/today.png") });

  await goTo(page, "cards");
  await rows(page).filter({ hasText: "Send this reply" }).click();
  await page.locator(".commit[aria-disabled=false]").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/images/card.png") });
});
