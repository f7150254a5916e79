// Decodes pictures in a worker.

/**
 * The pixels of a picture at the given size, or nothing if the browser cannot decode it.
 * @param {Blob} file
 * @param {number} width
 * @param {number} height
 * @returns {Promise<Uint8ClampedArray | undefined>}
 */
export async function pixels(file, width, height) {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!bitmap || !pen) return undefined;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height).data;
}
