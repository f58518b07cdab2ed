/** Of the numbers below `size`, which start apart. Each set is led by its lowest member. */
export class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(size: number) {
    this.parents = new Uint32Array(size);
    for (let member = 0; member < size; member++) this.parents[member] = member;
  }

  join(one: number, other: number): void {
    const first = this.leaderOf(one);
    const second = this.leaderOf(other);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  leaderOf(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  /** Gives each member the number of its set, counted from 0. */
  numbered(): { indices: Uint32Array; count: number } {
    const indices = new Uint32Array(this.parents.length);
    let count = 0;
    this.parents.forEach((parent, member) => (indices[member] = parent === member ? count++ : indices[parent]));
    return { indices, count };
  }
}
