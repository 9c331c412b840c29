import type { Stage } from "../api/types";
import { changeTrust } from "../state/gate.svelte";
import { sayFailure } from "../state/toast.svelte";

export const STAGES: Stage[] = ["observe", "assist", "act"];
export const stageNumber = (stage: Stage) => STAGES.indexOf(stage) + 1;
export const setPaused = (paused: boolean) => changeTrust({ change: paused ? "pause" : "resume" }).catch(sayFailure);
