// What is used from gifenc, which ships no types. A delay is in milliseconds.
type FrameOptions = { palette?: number[][]; delay: number };

declare const gifenc: {
  GIFEncoder(): {
    writeFrame(
      pixels: Uint8Array,
      width: number,
      height: number,
      options: FrameOptions,
    ): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
};
export default gifenc;
