<script setup lang="ts">
import { CircleAlert, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import { basename } from '#shared/paths';
import type { Problem } from '#shared/problem';
import { canShow, showProblem } from './show-problem';

/** `isBrief` keeps it to three lines. */
const props = defineProps<{ problem: Problem; isBrief?: boolean }>();
const isLink = computed(() => canShow(props.problem));
/** Every second one is code. */
const parts = computed(() => props.problem.message.split(/`([^`]+)`/));

function show(): void {
  // A drag over the text is for copying it.
  if (isLink.value && getSelection()?.isCollapsed) void showProblem(props.problem);
}
</script>

<template>
  <span class="problem fill" :class="[problem.severity, { link: isLink }]" @click="show">
    <component :is="problem.severity === 'error' ? CircleAlert : TriangleAlert" />
    <span :class="{ brief: isBrief }">
      <strong
        :title="problem.file"
        :role="isLink ? 'link' : undefined"
        :tabindex="isLink ? 0 : undefined"
        @keydown.enter.stop="showProblem(problem)"
        >{{ basename(problem.file) }}{{ problem.line ? `:${problem.line}` : '' }}</strong
      >
      {{ problem.node ? `Node ${problem.node}: ` : '' }}
      <template v-for="(part, index) in parts" :key="index">
        <code v-if="index % 2" @click.stop>{{ part }}</code>
        <template v-else>{{ part }}</template>
      </template>
    </span>
  </span>
</template>

<style scoped>
.problem {
  display: flex;
  gap: 7px;
  overflow-wrap: anywhere;
  user-select: text;
}

.brief {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}

.link {
  cursor: pointer;
}

.link:hover strong {
  text-decoration: underline;
}

svg {
  margin-top: 1px;
}

strong {
  margin-right: 4px;
  font-weight: 600;
}

code {
  padding: 0 3px;
  border-radius: 3px;
  background: #ffffff14;
  font-size: 11px;
  cursor: text;
  user-select: all;
}

.error :is(svg, strong) {
  color: var(--error);
}

.warning :is(svg, strong) {
  color: var(--warning);
}
</style>
