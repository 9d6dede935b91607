// Packs files as a zip, uncompressed.

const UTF8_NAMES = 0x800;
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const crc32 = (bytes) => ~bytes.reduce((crc, b) => CRC_TABLE[(crc ^ b) & 255] ^ (crc >>> 8), -1);

const u16 = (n) => [n & 255, (n >>> 8) & 255];
const u32 = (n) => [...u16(n), ...u16(n >>> 16)];
const zeros = (count) => Array(count).fill(0);
const timeAndDate = (at) => [
  ...u16((at.getHours() << 11) | (at.getMinutes() << 5)),
  ...u16(((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate()),
];

/** A Blob, from a list of [path, Uint8Array]. */
export function zip(files) {
  const parts = [];
  const index = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const details = [
      [u16(20), u16(UTF8_NAMES), u16(0), timeAndDate(new Date()), u32(crc32(bytes))],
      [u32(bytes.length), u32(bytes.length), u16(name.length), u16(0)],
    ].flat(2);
    const header = Uint8Array.from([...u32(0x04034b50), ...details, ...name]);
    index.push(...u32(0x02014b50), ...u16(20), ...details, ...zeros(10), ...u32(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const count = u16(files.length);
  const end = [u32(0x06054b50), zeros(4), count, count, u32(index.length), u32(offset), zeros(2)];
  return new Blob([...parts, Uint8Array.from([...index, ...end.flat()])]);
}
