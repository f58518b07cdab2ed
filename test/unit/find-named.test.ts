import { expect, it } from 'vitest';
import { findNamed } from '../../electron/files/find-named';

it.each([
  ['Adventure', 'adventure'],
  ['noir', 'noir'],
  ['NOIR', 'Noir'],
  ['caf\u00e9', 'Cafe\u0301'],
  ['cafe', undefined],
])('a style or preset typed as %s is %s', (typed, expected) => {
  expect(findNamed(['Noir', 'noir', 'adventure', 'Cafe\u0301'], (name) => name, typed)).toBe(expected);
});
