// The two tours are the longest tests. Each has a file whose name sorts first, so that they start first.
import { test } from 'node:test';
import { inspectEveryScreen } from './support/inspection.js';
import { useStage } from './support/stage.js';

const stage = useStage();

test('every screen passes axe, fits, and shows awkward names as text, in Spanish on a small phone', () =>
  inspectEveryScreen(stage, { locale: 'es-ES', screen: 'small' }));
