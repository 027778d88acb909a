// The random rows of sitegen/stats/stream.py, draw for draw.
{
  const RANGE = 2 ** 32;

  function mixed(given) {
    let word = (given + 0x9e3779b9) >>> 0;
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return (word ^ (word >>> 16)) >>> 0;
  }

  function words(seed, draw, n) {
    const key = mixed(mixed(seed) + draw);
    return Array.from({ length: n }, (_, row) => mixed(mixed(key + mixed(row))));
  }

  function shuffle(seed, draw, n) {
    // Each word carries its row, so that a typed array can do the sorting.
    const tagged = Float64Array.from(words(seed, draw, n), (word, row) => word * n + row);
    return Array.from(tagged.sort(), (word) => word % n);
  }

  const resample = (seed, draw, n) =>
    words(seed, draw, n).map((word) => Math.floor((word * n) / RANGE));

  sitegen.live.stream = { resample, shuffle };
}
