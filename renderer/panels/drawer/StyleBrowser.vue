<script setup lang="ts">
import { onUnmounted } from 'vue';
import { useStylePreviews } from '../../stores/style-previews';
import { useStyles } from '../../stores/styles';
import StyleTile from './StyleTile.vue';

const [previews, styles] = [useStylePreviews(), useStyles()];
previews.show(true);
onUnmounted(() => previews.show(false));
</script>

<template>
  <div class="tiles scroll">
    <StyleTile v-for="entry in styles.entries" :key="entry.reference" :entry="entry" />
  </div>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(120px, 1fr));
  gap: 6px 10px;
  align-content: start;
  padding: 8px 12px;
}
</style>
