// The window's page, through WebKit's WebDriver.

import { expect, vi } from "vitest";
import type { Api } from "../../src/api/types";

const PATIENCE = { timeout: 20_000, interval: 200 };

export type Page = Awaited<ReturnType<typeof attach>>;

export async function attach(driver: string) {
  async function post(path: string, body: unknown) {
    const request = { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(40_000) };
    const reply = await fetch(driver + path, request);
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  const { sessionId } = await vi.waitFor(() => post("/session", { capabilities: {} }), PATIENCE);
  const command = (path: string, body = {}) => post(`/session/${sessionId}${path}`, body);

  /** Runs the body of a function in the page, and waits for what it returns. */
  const evaluate = (script: string, ...args: unknown[]) => command("/execute/sync", { script, args });

  const texts = (selector: string): Promise<string[]> =>
    evaluate("return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent.trim())", selector);

  /** Does something to the first visible element of a kind whose label or text matches, once there is one. */
  function withElement(selector: string, name: RegExp, act: (path: string) => Promise<unknown>) {
    const script = `const name = new RegExp(arguments[1], arguments[2]);
      return [...document.querySelectorAll(arguments[0])].find((found) => found.getClientRects().length && !found.disabled
        && name.test((found.ariaLabel ?? (found.labels?.[0] ?? found).textContent).trim()));`;
    return vi.waitFor(async () => {
      const found = await evaluate(script, selector, name.source, name.flags);
      if (!found)
        throw new Error(`No ${selector} is named ${name} in: ${await evaluate("return document.body.innerText")}`);
      await act(`/element/${Object.values(found)[0]}`);
    }, PATIENCE);
  }

  const click = (name: RegExp, selector = "a, button, summary") =>
    withElement(selector, name, (element) => command(`${element}/click`));

  const fill = (label: RegExp, text: string) =>
    withElement("input, textarea", label, async (element) => {
      await command(`${element}/clear`);
      // The driver types no line breaks, so several lines are pasted.
      if (!text.includes("\n")) return command(`${element}/value`, { text });
      await command(`${element}/click`);
      await evaluate("document.execCommand('insertText', false, arguments[0])", text);
    });

  /** Calls one of the shell's commands as the page's own code does. */
  const invoke = (name: string, args: unknown): Promise<{ ok?: unknown; error?: unknown }> =>
    evaluate(
      "return __TAURI_INTERNALS__.invoke(...arguments).then((ok) => ({ ok }), (error) => ({ error }))",
      name,
      args,
    );

  /** Asks with the window's rights. */
  async function call<Cmd extends keyof Api>(cmd: Cmd, payload: Api[Cmd]["payload"]): Promise<Api[Cmd]["reply"]> {
    const { ok, error } = await invoke("rpc", { envelope: { request: { cmd, payload } } });
    expect(error).toBeUndefined();
    return ok as Api[Cmd]["reply"];
  }

  await expect.poll(() => texts("h1")).not.toEqual([]);
  return { evaluate, texts, click, fill, invoke, call, titles: () => texts("a[data-key] .title") };
}
