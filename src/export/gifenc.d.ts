// What is used from gifenc, which ships no types.
interface FrameOptions {
  palette?: number[][];
  /** In milliseconds. */
  delay: number;
  colorDepth?: number;
}

declare const gifenc: {
  GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
};
export default gifenc;
