<script setup lang="ts">
import { ChevronsLeftRight } from '@lucide/vue';
import { clamp, drag, shareOf } from '../../controls/drag';
import { useViews } from '../../stores/views';

const views = useViews();

function press(start: PointerEvent): void {
  const viewport = (start.currentTarget as Element).parentElement!;
  drag(start, { move: (_, __, event) => ([views.wipe] = shareOf(viewport, event)) });
}
</script>

<template>
  <div
    class="wipe"
    role="slider"
    tabindex="0"
    aria-label="Wipe"
    :aria-valuenow="Math.round(views.wipe! * 100)"
    :style="{ left: `${views.wipe! * 100}%` }"
    @pointerdown="press"
    @keydown.left="views.wipe = clamp(views.wipe! - 0.02, 0, 1)"
    @keydown.right="views.wipe = clamp(views.wipe! + 0.02, 0, 1)"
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
