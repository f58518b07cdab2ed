<script setup lang="ts">
import { Pipette } from '@lucide/vue';
import { useEyeDropper } from '@vueuse/core';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed, shallowRef, watch } from 'vue';
import { HEX_COLOR, toHex, toLinearRgba } from '#shared/color';
import { drag, shareOf } from './drag';
import { hexToHsv, hsvToHex, type Hsv } from './hsv';
import IconButton from './IconButton.vue';
import NumberField from './NumberField.vue';

const props = defineProps<{ label: string; modelValue: string | number[]; hasAlpha?: boolean }>();
const emit = defineEmits<{ 'update:modelValue': [hex: string] }>();
const eyeDropper = useEyeDropper();

const rgba = computed(() => toLinearRgba(props.modelValue));
const hex = computed(() => toHex(rgba.value.slice(0, 3)));
/** Kept apart from the colour, which forgets its hue at grey and black. */
const hsv = shallowRef(hexToHsv(hex.value));
watch(hex, () => {
  if (hsvToHex(hsv.value) !== hex.value) hsv.value = hexToHsv(hex.value);
});

function set(color: string, alpha = rgba.value[3]): void {
  emit('update:modelValue', toHex(toLinearRgba(color).with(3, props.hasAlpha ? alpha : 1)));
}

function pick(start: PointerEvent, toHsv: (across: number, down: number) => Hsv): void {
  const area = start.currentTarget as Element;
  const follow = (event: PointerEvent): void => set(hsvToHex((hsv.value = toHsv(...shareOf(area, event)))));
  follow(start);
  drag(start, { move: (_, __, event) => follow(event) });
}

function typeHex({ target }: Event): void {
  const field = target as HTMLInputElement;
  const text = field.value.trim().replace(/^#?/, '#');
  if (HEX_COLOR.test(text)) set(text);
  else field.value = hex.value;
}

async function pickFromScreen(): Promise<void> {
  const picked = await eyeDropper.open().catch(() => undefined);
  if (picked && HEX_COLOR.test(picked.sRGBHex)) set(picked.sRGBHex);
}
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger class="field swatch fill" :style="{ background: hex }" :aria-label="label" :title="hex" />
    <PopoverPortal>
      <PopoverContent class="popup" side="left" :side-offset="8" :collision-padding="8">
        <div class="picker" :style="{ '--hue': hsv[0] }">
          <div class="shades" @pointerdown="pick($event, (across, down) => [hsv[0], across, 1 - down])">
            <i :style="{ left: `${hsv[1] * 100}%`, top: `${100 - hsv[2] * 100}%` }" />
          </div>
          <div class="hues" @pointerdown="pick($event, (across) => [across * 360, hsv[1], hsv[2]])">
            <i :style="{ left: `${hsv[0] / 3.6}%`, top: '50%' }" />
          </div>
          <div class="inline">
            <input type="text" class="field" aria-label="Hex" :value="hex" @change="typeHex" />
            <NumberField
              v-if="hasAlpha"
              label="Alpha"
              :range="[0, 1]"
              :model-value="rgba[3]"
              @update:model-value="set(hex, $event)"
            />
            <IconButton
              v-if="eyeDropper.isSupported.value"
              label="Pick from the screen"
              :icon="Pipette"
              @click="pickFromScreen"
            />
          </div>
        </div>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
.swatch {
  box-shadow: inset 0 0 0 1px #ffffff22;
}

.picker {
  display: grid;
  gap: 8px;
  width: 210px;
  padding: 4px;
}

.picker input {
  flex: 1;
}

.shades,
.hues {
  position: relative;
  border-radius: var(--radius);
  cursor: crosshair;
}

.shades {
  height: 150px;
  background: linear-gradient(transparent, #000), linear-gradient(to right, #fff, hsl(var(--hue) 100% 50%));
}

.hues {
  height: 12px;
  background: linear-gradient(to right, #f00, #ff0, #0f0, #0ff, #00f, #f0f, #f00);
}

i {
  position: absolute;
  width: 12px;
  height: 12px;
  border: 2px solid #fff;
  border-radius: 50%;
  box-shadow: 0 0 2px #000;
  translate: -50% -50%;
}
</style>
