// Writing to the owner, and connecting their mailbox through the form.

import type { Page } from "playwright-core";
import { button, field } from "./harness";

export const OWNER = "mei@example.com";

export function message(subject: string, body: string, type = "text/plain"): string {
  const headers = [
    "From: Sam Ortiz <sam@client.example>",
    `To: ${OWNER}`,
    `Subject: ${subject}`,
    `Date: ${new Date().toUTCString()}`,
    `Message-ID: <${crypto.randomUUID()}@client.example>`,
    `Content-Type: ${type}; charset=utf-8`,
  ];
  return [...headers, "", body, ""].join("\r\n");
}

export async function trust(page: Page, authority: string) {
  await page.getByText("Advanced").click();
  await page.getByLabel("Private certificate authority").fill(authority);
}

export async function logInWith(page: Page, password: string) {
  await field(page, "Password").fill(password);
  await button(page, "Connect").click();
}
