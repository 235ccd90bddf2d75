import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', '**/node_modules/', '**/.venv/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 500],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['client/web/**', 'src/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-console': 'error',
      // Names come from strangers, so nothing is ever parsed as markup.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { ignores: ['client/web/**'], languageOptions: { globals: globals.node } },
  // Tests hand functions to the page.
  { files: ['tests/browser/**'], languageOptions: { globals: globals.browser } },
];
