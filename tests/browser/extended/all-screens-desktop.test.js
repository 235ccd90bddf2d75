import { test } from 'node:test';
import { inspectEveryScreen } from '../support/inspection.js';
import { useStage } from '../support/stage.js';

const stage = useStage();

test('every screen passes axe, fits, and shows awkward names as text, in English on a desktop', () =>
  inspectEveryScreen(stage, { locale: 'en-GB', screen: 'desktop' }));
