const MAX_GRID_SIDE = 128;

/** Finds the triangles whose boxes meet, without trying every pair. */
export class BoxGrid {
  /** How many it would try. */
  readonly pairs: number = 0;
  private readonly side: number;
  /** Each triangle's first column and row, and its last. */
  private readonly spans: Uint8Array;

  constructor(
    private readonly triangles: number[],
    private readonly boxes: Float64Array,
  ) {
    const side = (this.side = Math.min(Math.ceil(Math.sqrt(triangles.length)), MAX_GRID_SIDE));
    const spans = (this.spans = new Uint8Array(boxes.length));
    for (let axis = 0; axis < 2; axis++) {
      const low = triangles.reduce((least, at) => Math.min(least, boxes[at * 4 + axis]), 1);
      const high = triangles.reduce((most, at) => Math.max(most, boxes[at * 4 + 2 + axis]), -1);
      for (const triangle of triangles)
        for (let at = triangle * 4 + axis; at < triangle * 4 + 4; at += 2)
          spans[at] = Math.min(((boxes[at] - low) / (high - low)) * side, side - 1);
    }

    // Marks at the boxes' corners add up to the number of boxes over each cell.
    const marks = new Int32Array((side + 1) ** 2);
    for (const triangle of triangles) {
      const at = triangle * 4;
      const top = spans[at + 1] * (side + 1);
      const bottom = (spans[at + 3] + 1) * (side + 1);
      marks[top + spans[at]]++;
      marks[top + spans[at + 2] + 1]--;
      marks[bottom + spans[at]]--;
      marks[bottom + spans[at + 2] + 1]++;
    }
    const columns = new Int32Array(side);
    for (let row = 0; row < side; row++) {
      for (let column = 0, inCell = 0; column < side; column++) {
        inCell += columns[column] += marks[row * (side + 1) + column];
        this.pairs += (inCell * (inCell - 1)) / 2;
      }
    }
  }

  forEachPair(visit: (first: number, second: number) => void): void {
    const { side, spans, boxes } = this;
    const cells = Array.from({ length: side * side }, (): number[] => []);
    for (const triangle of this.triangles) {
      const a = triangle * 4;
      for (let row = spans[a + 1]; row <= spans[a + 3]; row++) {
        for (let column = spans[a]; column <= spans[a + 2]; column++) {
          const cell = cells[row * side + column];
          for (const other of cell) {
            const b = other * 4;
            // A pair that shares several cells belongs to the first of them.
            if (Math.max(spans[a], spans[b]) !== column || Math.max(spans[a + 1], spans[b + 1]) !== row) continue;
            const meetsAcross = boxes[a] < boxes[b + 2] && boxes[b] < boxes[a + 2];
            if (meetsAcross && boxes[a + 1] < boxes[b + 3] && boxes[b + 1] < boxes[a + 3]) visit(other, triangle);
          }
          cell.push(triangle);
        }
      }
    }
  }
}
