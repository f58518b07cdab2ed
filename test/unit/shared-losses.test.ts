import { expect, it } from 'vitest';
import { sharedLosses } from '#shared/targets/shared-losses';

it('names every subject once, beside all who lose the same', () => {
  const losses = Object.entries({
    M_Eyes: [],
    M_Skin: ['its rim', 'its outline'],
    M_Hair: ['its rim'],
    M_Coat: ['its rim', 'its outline'],
    M_Boots: ['its rim', 'its outline'],
    Bloom: [],
  }).map(([subject, lost]) => ({ subject, lost }));
  expect(sharedLosses(losses, (subject) => subject.replace('M_', ''))).toEqual([
    'Each of Skin, Coat and Boots loses its rim, its outline',
    'Hair loses its rim',
    'Each of Eyes and Bloom loses nothing',
  ]);
});
