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
    const larger = new Uint32Array(2 * (this.length + more));
    larger.set(this.values);
    this.values = larger;
  }
}
