import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', 'thetalab-results/', '**/.venv/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
];
