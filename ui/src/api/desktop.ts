// What only the desktop window can do. A browser never loads these libraries.

export { isTauri as inWindow } from "@tauri-apps/api/core";

export async function openInBrowser(url: string): Promise<void> {
  const { openUrl } = await import("@tauri-apps/plugin-opener");
  await openUrl(url);
}

export async function pickPaths(directory: boolean): Promise<string[]> {
  const { open } = await import("@tauri-apps/plugin-dialog");
  return (await open({ multiple: true, directory })) ?? [];
}

/** Resolves to a function that stops listening. */
export async function onDrop(take: (paths: string[]) => void): Promise<() => void> {
  const { getCurrentWebview } = await import("@tauri-apps/api/webview");
  return getCurrentWebview().onDragDropEvent(({ payload }) => {
    if (payload.type === "drop") take(payload.paths);
  });
}
