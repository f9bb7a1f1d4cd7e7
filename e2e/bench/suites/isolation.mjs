// What much long work at once costs the host, and a quick read.
import { time } from '../bench.mjs';
import { withHost } from '../host.mjs';

/** @param {import('../bench.mjs').Bench} bench */
export default function isolation(bench) {
  const { home, id } = bench.corpus('large');
  return withHost(home, async (host) => {
    const read = () => host.request(`stream?id=${id}&limit=100`);
    await read();
    const alone = await time(11, read);
    const exportAll = () => host.request('export', { id, all: true, kind: 'html', deliver: 'review' });
    const exports = Promise.all(Array.from({ length: 30 }, exportAll));
    const meanwhile = await time(11, read);
    await exports;
    bench.within('large, a page during 30 exports at once, against none', meanwhile, alone);
    bench.atMost('the peak memory of those exports', host.peakMiB(), 'MiB', 130);
  });
}
