<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import { isImageSlot, type Parameter, type ShaderDefinition, type Switches } from '#shared/shader/definition';
import { switchesOf, variantsOf } from '#shared/shader/switches';
import { useGesture } from '../stores/undo';
import FoldGroup from './FoldGroup.vue';
import IconButton from './IconButton.vue';
import { parameterMatches, type ParameterAccess } from './parameter-access';
import ParameterField from './ParameterField.vue';
import PropertyRow from './PropertyRow.vue';
import { isShown, type ModelImages, type SlotContext } from './slot-context';

const props = defineProps<{
  parameters: Parameter[];
  access: ParameterAccess;
  /** The file that declares them, which hides those that are switched off. */
  shader?: ShaderDefinition;
  /** Beyond its own keywords and slots. */
  switches?: Switches;
  model?: ModelImages;
  search?: string;
  /** Leaves out the group headings. */
  flat?: boolean;
}>();

const variants = computed(() => {
  const { shader, access, model, switches } = props;
  if (!shader) return undefined;
  const own = switchesOf(shader.parameters, access.read, (value) => isShown(value, model));
  return variantsOf(shader, { ...own, ...switches });
});

function contextOf({ name, kind }: Parameter): SlotContext | undefined {
  if (!variants.value || !isImageSlot(kind)) return undefined;
  const reads = variants.value.map((variant) => variant.needs().slots.get(name)).find(Boolean);
  return { reads, isInMaterial: Boolean(props.model), model: props.model };
}

/** Three numbers beside a label leave room for one digit each. */
function isWide(parameter: Parameter): boolean {
  const { kind } = parameter;
  return kind === 'ramp' || (kind === 'vector' && (props.access.read(parameter) as number[]).length > 2);
}

function reset(parameter: Parameter): void {
  useGesture().inOneStep(() => {
    props.access.write(parameter, undefined);
    props.access.link?.(parameter)?.set(undefined);
  });
}

/** A keyword that opens its group switches it, and so sits in its heading. */
const groups = computed(() => {
  const isOn = ({ name }: Parameter): boolean => variants.value?.some(({ parameters }) => parameters.has(name)) ?? true;
  const shown = props.parameters.filter((parameter) => isOn(parameter) && parameterMatches(parameter, props.search));
  return [...Map.groupBy(shown, ({ group }) => (props.flat ? '' : group || 'Parameters'))].map(([title, members]) => {
    const toggle = members[0].kind === 'keyword' && members[0].group && title ? members[0] : undefined;
    return { title, toggle, rows: members.filter((member) => member !== toggle) };
  });
});
</script>

<template>
  <component
    :is="title ? FoldGroup : 'div'"
    v-for="{ title, toggle, rows } in groups"
    :key="title"
    v-bind="title ? { title, isForcedOpen: Boolean(search) } : {}"
  >
    <template #default>
      <PropertyRow
        v-for="parameter in rows"
        :key="parameter.name"
        :label="parameter.label"
        :tooltip="`${parameter.tooltip ?? parameter.label}\n${parameter.name}`"
        :is-set="access.isSet(parameter) || Boolean(access.link?.(parameter)?.current)"
        :badge="access.badge?.(parameter)"
        :stacked="isWide(parameter)"
        @reset="reset(parameter)"
      >
        <ParameterField
          :parameter="parameter"
          :value="access.read(parameter)"
          :slot-context="contextOf(parameter)"
          :link="access.link?.(parameter)"
          @change="access.write(parameter, $event)"
        />
      </PropertyRow>
    </template>
    <template v-if="toggle" #actions>
      <IconButton
        v-if="access.isSet(toggle)"
        :label="`Reset ${toggle.label}`"
        :icon="RotateCcw"
        @click="access.write(toggle, undefined)"
      />
      <ParameterField
        :parameter="toggle"
        :value="access.read(toggle)"
        :title="`${toggle.tooltip ?? toggle.label}\n${toggle.name}`"
        @change="access.write(toggle, $event)"
      />
    </template>
  </component>
</template>
