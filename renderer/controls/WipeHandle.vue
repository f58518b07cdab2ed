<script setup lang="ts">
import { ChevronsLeftRight } from '@lucide/vue';
import { clamp, drag, shareOf } from './drag';

/** A share of the parent's width. */
const wipe = defineModel<number>({ required: true });

function press(start: PointerEvent): void {
  const parent = (start.currentTarget as Element).parentElement!;
  drag(start, { move: (_, __, event) => ([wipe.value] = shareOf(parent, event)) });
}
</script>

<template>
  <div
    class="wipe"
    role="slider"
    tabindex="0"
    aria-label="Wipe"
    :aria-valuenow="Math.round(wipe * 100)"
    :style="{ left: `${wipe * 100}%` }"
    @pointerdown="press"
    @keydown.left="wipe = clamp(wipe - 0.02, 0, 1)"
    @keydown.right="wipe = clamp(wipe + 0.02, 0, 1)"
  >
    <span><ChevronsLeftRight /></span>
  </div>
</template>

<style scoped>
.wipe {
  position: absolute;
  inset-block: 0;
  display: grid;
  place-content: center;
  width: 13px;
  outline: none;
  background: linear-gradient(#fff, #fff) center / 1px 100% no-repeat;
  translate: -50%;
  cursor: ew-resize;
}

span {
  display: grid;
  padding: 5px;
  border-radius: 50%;
  background: #fff;
  box-shadow: 0 1px 4px #0008;
  color: var(--window);
}

.wipe:focus-visible span {
  background: var(--accent);
}
</style>
