/** Saves a screenshot as a PNG with a palette, which is about a third of the size. */
import { writeFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';

/** Runs in the page, which can decode a PNG. Gives its pixels as RGBA, in base64. */
async function decode(png) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([context.getImageData(0, 0, width, height).data]));
  await new Promise((done) => (reader.onload = done));
  return { width, height, rgba: reader.result.split(',')[1] };
}

/** Some colours, with their mean and the channel in which that mean is furthest off. */
function group(colours) {
  const total = (value) => colours.reduce((sum, { rgb, weight }) => sum + weight * value(rgb), 0);
  const mean = [0, 1, 2].map((channel) => total((rgb) => rgb[channel]) / total(() => 1));
  const errors = mean.map((middle, channel) => total((rgb) => (rgb[channel] - middle) ** 2));
  const error = colours.length > 1 ? Math.max(...errors) : 0;
  return { colours, mean, error, channel: errors.indexOf(error) };
}

/** Splits the worst group at its mean until there are `size` of them. */
function palette(pixels, size) {
  const counts = new Map();
  for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const rgbOf = (pixel) => [pixel >> 16, (pixel >> 8) & 255, pixel & 255];
  const groups = [group([...counts].map(([pixel, weight]) => ({ pixel, rgb: rgbOf(pixel), weight })))];
  while (groups.length < size && groups[0].error > 0) {
    const { colours, mean, channel } = groups.shift();
    for (const low of [true, false])
      groups.push(group(colours.filter(({ rgb }) => rgb[channel] <= mean[channel] === low)));
    groups.sort((a, b) => b.error - a.error);
  }
  return groups;
}

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Writes the opaque `screenshot` to `path` in at most `colours` colours, and gives the file's size. */
export async function savePng(browser, screenshot, path, colours = 256) {
  const page = await browser.newPage();
  const { width, height, rgba } = await page.evaluate(decode, screenshot.toString('base64'));
  await page.close();
  const bytes = Buffer.from(rgba, 'base64');
  const pixels = Uint32Array.from({ length: width * height }, (_, index) => bytes.readUIntBE(4 * index, 3));
  const groups = palette(pixels, colours);
  const indexOf = new Map(groups.flatMap((each, index) => each.colours.map(({ pixel }) => [pixel, index])));

  // Each row starts with a zero, for "no filter".
  const rows = Buffer.alloc((width + 1) * height);
  pixels.forEach((pixel, index) => (rows[index + 1 + Math.floor(index / width)] = indexOf.get(pixel)));
  // The size, then 8 bits a pixel and "has a palette".
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 3, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const png = Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    chunk('PLTE', Buffer.from(groups.flatMap(({ mean }) => mean.map(Math.round)))),
    chunk('IDAT', deflateSync(rows, { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
  writeFileSync(path, png);
  return png.length;
}
