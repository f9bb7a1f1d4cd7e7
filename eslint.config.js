import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.rig/', '.tools/', 'out/', 'static/dist/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-shadow': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['static/client/**'], languageOptions: { globals: globals.node } },
  { files: ['static/client/**'], languageOptions: { globals: globals.browser } },
  { files: ['static/client/**/*.test.js'], languageOptions: { globals: globals.node } },
  {
    files: ['e2e/**'],
    // Tests hand functions to the page, and Playwright wants `{}` from a fixture that needs no other.
    languageOptions: { globals: globals.browser },
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
  {
    files: ['e2e/tests/**', '**/*.test.js'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'CallExpression[callee.property.name="catch"] > :function[params.length=0]',
          message: 'A test must not swallow an error. Assert on it, or retry with toPass.',
        },
      ],
    },
  },
];
