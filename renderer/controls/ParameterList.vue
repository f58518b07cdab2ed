<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import { holds, type Condition, type Parameter } from '#shared/shader/definition';
import FoldGroup from './FoldGroup.vue';
import IconButton from './IconButton.vue';
import { parameterMatches, switchesOf, type ParameterAccess } from './parameter-access';
import ParameterField from './ParameterField.vue';
import PropertyRow from './PropertyRow.vue';

const props = defineProps<{
  parameters: Parameter[];
  access: ParameterAccess;
  switches?: Condition;
  search?: string;
  /** Leaves out the group headings. */
  flat?: boolean;
}>();

/** A keyword that opens its group switches it, and so sits in its heading. */
const groups = computed(() => {
  const switches = { ...switchesOf(props.parameters, props.access), ...props.switches };
  const shown = props.parameters.filter(
    (parameter) => holds(parameter.when, switches) && parameterMatches(parameter, props.search),
  );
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
        :is-set="access.isSet(parameter)"
        :badge="access.badge?.(parameter)"
        :stacked="parameter.kind === 'ramp'"
        @reset="access.write(parameter, undefined)"
      >
        <ParameterField
          :parameter="parameter"
          :value="access.read(parameter)"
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
