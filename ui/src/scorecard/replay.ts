import { call } from "../api/call";
import type { ReplayCounts } from "../api/types";
import { t } from "../lib/i18n";
import { share } from "../lib/numbers";

/** It ranks weeks of mail again, so a screen asks once, not at every change. */
export const replay = () => call("GetReplay", { weeks: 4 });

export const headline = ({ answered, answered_shown: shown }: ReplayCounts) =>
  t("replay-headline", { answered, shown, share: share(shown, answered) });
