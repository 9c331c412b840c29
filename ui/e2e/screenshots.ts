import { join } from "node:path";
import { test } from "vitest";
import { opened, ROOT, rows, visitDemo } from "./harness";

test("today.png", async () => {
  const page = await visitDemo({ deviceScaleFactor: 1.5 });
  await rows(page).and(page.locator("[data-key^=mail]")).first().click();
  await opened(page).locator("mark").first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/images/today.png") });
});
