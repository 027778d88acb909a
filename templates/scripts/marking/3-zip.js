// Zip files: read as learning platforms hand work over, and written with no compression.
{
  const [ENTRY, LISTED, END] = [0x04034b50, 0x02014b50, 0x06054b50];
  const [STORED, UTF8_NAMES, FIRST_DAY] = [0, 0x800, 0x21];

  const CRC = Uint32Array.from({ length: 256 }, (_, byte) => {
    for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
    return byte;
  });

  function checksum(bytes) {
    let sum = -1;
    for (let at = 0; at < bytes.length; at++) sum = CRC[(sum ^ bytes[at]) & 255] ^ (sum >>> 8);
    return ~sum;
  }

  const short = (value) => [value & 255, (value >>> 8) & 255];
  const long = (value) => [...short(value), ...short(value >>> 16)];

  window.sitegen.zip = {
    /** Each file's name, and a function that reads its text. Throws if the zip is damaged. */
    async read(blob) {
      const view = new DataView(await blob.arrayBuffer());
      const [shortAt, longAt] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
      let end = view.byteLength - 22;
      while (longAt(end) !== END) end--;
      const files = [];
      for (let at = longAt(end + 16); files.length < shortAt(end + 10); ) {
        if (longAt(at) !== LISTED) throw new RangeError("The list of files is damaged.");
        const [method, size, entry] = [shortAt(at + 10), longAt(at + 20), longAt(at + 42)];
        const start = entry + 30 + shortAt(entry + 26) + shortAt(entry + 28);
        const packed = () => new Blob([new Uint8Array(view.buffer, start, size)]).stream();
        const unpacked = () => packed().pipeThrough(new DecompressionStream("deflate-raw"));
        files.push({
          name: new TextDecoder().decode(new Uint8Array(view.buffer, at + 46, shortAt(at + 28))),
          text: async () => new Response(method === STORED ? packed() : unpacked()).text(),
        });
        at += 46 + shortAt(at + 28) + shortAt(at + 30) + shortAt(at + 32);
      }
      return files;
    },

    /** `files` are pairs of a name and its text. */
    write(files) {
      const [entries, list] = [[], []];
      let offset = 0;
      for (const pair of files) {
        const [name, data] = pair.map((text) => new TextEncoder().encode(text));
        const about = [
          ...[20, UTF8_NAMES, STORED, 0, FIRST_DAY].flatMap(short),
          ...[checksum(data), data.length, data.length].flatMap(long),
          ...[name.length, 0].flatMap(short),
        ];
        const head = Uint8Array.from([...long(ENTRY), ...about, ...name]);
        entries.push(head, data);
        list.push(...long(LISTED), ...short(20), ...about, ...Array(10).fill(0), ...long(offset), ...name);
        offset += head.length + data.length;
      }
      const counts = [0, 0, files.length, files.length].flatMap(short);
      const end = [...long(END), ...counts, ...long(list.length), ...long(offset), ...short(0)];
      return new Blob([...entries, Uint8Array.from(list), Uint8Array.from(end)]);
    },
  };
}
