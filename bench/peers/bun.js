// Bun's server with its rooms in memory: it stores nothing, and answers at once.

import { host } from './bun-host.js';

host({
  handle: (room, member, command) => room.handle(member, command),
  tell: (send) => send(),
});
