import { readFileSync } from 'node:fs';

export const SCREENS = JSON.parse(readFileSync(new URL('../../../client/web/screens.json', import.meta.url)));
