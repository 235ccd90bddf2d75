/** Never run. `tsc` fails if it accepts any of these wrong calls. */
import { api } from '../../client/web/js/net/api.js';

// @ts-expect-error There is no such path.
api('GET', 'gmaes/abc');
// @ts-expect-error The path does not take this method.
api('PUT', 'server');
// @ts-expect-error The body is missing.
api('POST', 'codes');
// @ts-expect-error The body has the wrong field.
api('POST', 'codes', { body: { text: 'ABCD2345' } });
// @ts-expect-error The answer has no such field.
api('GET', 'server').then((server) => server.colour);
