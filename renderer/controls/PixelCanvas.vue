<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';

const props = defineProps<{ pixels: ImageData }>();
const canvas = useTemplateRef('canvas');

watchPostEffect(() => canvas.value?.getContext('2d', { willReadFrequently: true })!.putImageData(props.pixels, 0, 0));
</script>

<template>
  <canvas ref="canvas" :width="pixels.width" :height="pixels.height" />
</template>
