// This and the desktop's are the longest tests. Files start in the order of their names, so these sort first.
import { test } from 'node:test';
import { inspectEveryScreen } from '../support/inspection.js';
import { useStage } from '../support/stage.js';

const stage = useStage();

test('every screen passes axe, fits, and shows awkward names as text, in Spanish on a small phone', () =>
  inspectEveryScreen(stage, { locale: 'es-ES', screen: 'small' }));
