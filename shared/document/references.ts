import { z } from 'zod';

const REFERENCE_MODES = ['beside', 'wipe'] as const;

/** It goes by heights, as the camera's field of view does, so a wipe stays in register when the window is resized. */
const placementSchema = z.strictObject({
  /** The point of the image in the middle of the pane, in shares of its width and height. */
  x: z.number().min(0).max(1),
  y: z.number().min(0).max(1),
  /** The image's height in pane heights. */
  zoom: z.number().positive(),
});

/** An image to judge the look against. It is no part of the picture. All but `file` is saved as the camera is. */
export const referenceSchema = z.strictObject({
  id: z.string().min(1),
  file: z.string().min(1),
  shown: z.enum(REFERENCE_MODES).optional(),
  /** Where it was put in each mode. Absent: fitted. */
  beside: placementSchema.optional(),
  wipe: placementSchema.optional(),
});

export type Reference = z.infer<typeof referenceSchema>;
export type ReferenceMode = (typeof REFERENCE_MODES)[number];
export type Placement = z.infer<typeof placementSchema>;
