// seedrandom's Alea alone, which loads much faster than the whole package.
export default function alea(seed: string): () => number;
