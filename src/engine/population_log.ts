/** A run's populations by generation, in a buffer that grows and is used again for the next run. */
export class PopulationLog {
  values = new Uint32Array(4096);
  length = 0;

  push(population: number): void {
    this.#reserve(1);
    this.values[this.length++] = population;
  }

  append(populations: Uint32Array): void {
    this.#reserve(populations.length);
    this.values.set(populations, this.length);
    this.length += populations.length;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.values.length) return;
    // A transfer frees the old buffer at once. Left to the collector, those of a long run would add up.
    this.values = new Uint32Array(this.values.buffer.transferToFixedLength(6 * (this.length + more) & ~3));
  }
}
