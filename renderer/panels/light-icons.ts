import { ArrowDownRight, Flashlight, Lightbulb } from '@lucide/vue';

export const LIGHT_ICONS = { point: Lightbulb, spot: Flashlight, directional: ArrowDownRight };
