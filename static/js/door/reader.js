// Finding a QR code in a picture.

const canvas = document.createElement("canvas");
const context = canvas.getContext("2d", { willReadFrequently: true });
// A large photo of a small code needs its detail, and one of a screen reads better without.
const PHOTO_SIDES = [1200, 2400, 600];

// Left to itself, the library would fetch this from another host.
ZXingWASM.prepareZXingModule({ overrides: { locateFile: () => document.querySelector("[data-reader]").dataset.reader } });

/** The first code in a video frame or an image, scaled to at most `side` pixels. It may be one that is not valid. */
export async function readPicture(source, width, height, side) {
  const scale = Math.min(1, side / Math.max(width, height));
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
  const found = await ZXingWASM.readBarcodes(pixels, { formats: ["QRCode"], textMode: "Plain", returnErrors: true });
  return found.find((code) => code.isValid) ?? found[0];
}

/** A photo's code as `text`, or the `problem` with it. */
export async function readPhoto(file) {
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return { problem: "not-a-photo" };
  let problem = "no-code-in-photo";
  for (const side of PHOTO_SIDES) {
    const code = await readPicture(image, image.width, image.height, side);
    if (code?.isValid) return { text: code.text };
    if (code) problem = "damaged-help";
  }
  return { problem };
}
