import { uniqueProblems, type Problem } from '../problem';
import { isImageSlot, passUniform, type ShaderDefinition } from './definition';
import { namesIn, VEIL } from './host-api';
import { mtoonMapOf } from './model-defaults';
import { MTOON_PROPERTIES } from './mtoon-material';
import { definesSampleSlot } from './slots';
import { variantOf, type Variant } from './variant';

const VEIL_SIGNATURE = new RegExp(`\\bvec4\\s+${VEIL}\\s+\\(\\s+((const|in)\\s+)*Surface\\s+\\w+\\s+\\)`);

/** The mistakes that only the whole file shows, once each of its lines has been read without an error. */
export function checkShader(shader: ShaderDefinition): Problem[] {
  return [checkStructure, checkNames, checkModelNames, checkPassOrder, checkVeil].flatMap((check) => check(shader));
}

function checkStructure({ path, kind, view, subShaders, lines, passes }: ShaderDefinition): Problem[] {
  const problem = (message: string): Problem[] => [{ severity: 'error', file: path, line: 1, message }];
  // A plain search, because a missing brace hides functions from the scan and the compiler explains that better.
  const defines = (name: string): boolean => new RegExp(`\\b${name}\\s*\\(`).test(lines.join('\n'));
  const undefinedPass = passes.find(({ name }) => !defines(name));
  if (undefinedPass) return problem(`the pass ${undefinedPass.name} needs vec4 ${undefinedPass.name}(vec2 uv)`);
  if (kind === 'post') return defines('post') ? [] : problem('a post effect must define vec4 post(vec2 uv)');
  if (kind === 'material' && subShaders.length > 0) return problem('sub-shaders need a #pragma view line');
  if (view.match && subShaders.length === 0) return problem(`match=${view.match} needs a #pragma subshader`);
  return defines('shade') || defines('post') ? [] : problem('the file must define vec4 shade(Surface s)');
}

/** Pragmas and `sampleSlot` name parameters, which may be declared further down. */
function checkNames({ parameters, reach, passes, mtoon, lines, origins }: ShaderDefinition): Problem[] {
  const problems: Problem[] = [];
  const report = (severity: Problem['severity'], line: number, message: string): unknown =>
    problems.push({ severity, ...origins[line], message });
  const named = new Map(parameters.map((parameter) => [parameter.name, parameter]));

  for (const reader of [{ reach, line: 0 }, ...passes]) {
    const name = reader.reach?.parameter;
    if (name && !['float', 'int'].includes(named.get(name)?.kind ?? ''))
      report('error', reader.line, `reach names "${name}", which is not a float or int parameter`);
  }
  for (const { terms, line } of mtoon) {
    for (const name of Object.values(terms).flat())
      if (typeof name === 'string' && !named.has(name)) report('warning', line, `there is no parameter "${name}"`);
  }
  if (definesSampleSlot(lines)) return problems;
  for (const [index, line] of lines.entries()) {
    for (const [, name] of /^\s*#/.test(line) ? [] : line.matchAll(/\bsampleSlot\s*\(\s*(\w+)\s*,/g)) {
      if (!isImageSlot(named.get(name)?.kind))
        report('warning', index, `sampleSlot needs a sampler2D uniform by its own name, which "${name}" is not`);
    }
  }
  return problems;
}

/** Either mistake would leave a parameter at its default without a word. */
function checkModelNames({ parameters, declared, origins, readsModel }: ShaderDefinition): Problem[] {
  return parameters.flatMap((parameter): Problem[] => {
    const { name, fromModel = [] } = parameter;
    const warning = (message: string): Problem[] => [
      { severity: 'warning', ...origins[declared.find((one) => one.name === name)!.line], message },
    ];
    const unknown = fromModel.find((property) => !MTOON_PROPERTIES.includes(property));
    if (unknown !== undefined) return warning(`MToon has no "${unknown}". There are: ${MTOON_PROPERTIES.join(', ')}`);
    const asks = fromModel.length > 0 || mtoonMapOf(parameter);
    return asks && !readsModel ? warning(`"${name}" takes nothing from the model without a #pragma model line`) : [];
  });
}

/** A pass that is not drawn yet would read as black. */
function checkPassOrder(shader: ShaderDefinition): Problem[] {
  if (shader.passes.length === 0) return [];
  const problems = withKeywordsOnAndOff(shader).flatMap((variant) =>
    variant.passes.flatMap(({ name, line }, index): Problem[] => {
      const early = variant.passes.slice(index).find((later) => variant.needs(name).hostNames.has(passUniform(later)));
      if (!early) return [];
      const message = `the pass ${name} reads ${passUniform(early)} before it is drawn. A pass can read only those declared above it`;
      return [{ severity: 'error', ...shader.origins[line], message }];
    }),
  );
  return uniqueProblems(problems);
}

/** These would compile in the effect, and then break every transparent material. */
function checkVeil(shader: ShaderDefinition): Problem[] {
  const line = shader.lines.findIndex((text) => text.includes(VEIL));
  if (shader.kind !== 'post' || line < 0) return [];
  const error = (message: string): Problem[] => [{ severity: 'error', ...shader.origins[line], message }];
  const variants = withKeywordsOnAndOff(shader).filter(({ functions }) => functions.has(VEIL));
  if (!variants.every((variant) => VEIL_SIGNATURE.test(variant.linesFor(VEIL).join(' '))))
    return error(`a veil must be vec4 ${VEIL}(Surface s)`);
  const calls = variants.flatMap((variant) => [...variant.needs(VEIL).hostCalls]);
  const barred = namesIn('lights', 'slots', 'sceneColor', 'sceneGeometry', 'passes').find((name) =>
    calls.includes(name),
  );
  const help = 'It has the Surface, the parameters and texture(). Functions of one name count as one';
  return barred ? error(`${VEIL} runs inside each transparent surface, where it cannot use ${barred}. ${help}`) : [];
}

function withKeywordsOnAndOff(shader: ShaderDefinition): Variant[] {
  const keywords = shader.parameters.filter(({ kind }) => kind === 'keyword');
  return [true, false].map((isOn) => variantOf(shader, Object.fromEntries(keywords.map(({ name }) => [name, isOn]))));
}
