import { problemOf } from "../api/transport";
import { t } from "../lib/i18n";

const SHOWN_FOR = 8000;

export const toast = $state({ text: "", undoable: false });

const undos: (() => Promise<void>)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

export function say(text: string, undo?: () => Promise<void>): void {
  if (undo) undos.push(undo);
  Object.assign(toast, { text, undoable: Boolean(undo) });
  clearTimeout(timer);
  timer = setTimeout(() => (toast.text = ""), SHOWN_FOR);
}

export function sayFailure(error: unknown): void {
  const { cause, detail } = problemOf(error);
  say(`${t(`cause-${cause}`)} ${detail}`);
}

/** Takes back the latest action, even after its toast has gone. */
export function undo(): void {
  const latest = undos.pop();
  if (latest) latest().then(() => say(t("undone")), sayFailure);
  else say(t("nothing-to-undo"));
}

/** The same key names another item in another home. */
export function forgetUndos(): void {
  undos.length = 0;
  toast.undoable = false;
}
