import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// A folder of src/ may import only from those before it, so features cannot form a circle.
const FOLDERS = [
  'common',
  'access',
  'db',
  'local-neo4j',
  'embedding',
  'api',
  'people',
  'concepts',
  'trust',
  'receipts',
  'debate',
  'expertise',
  'explain',
  'history',
  'moderation',
  'text-analysis',
  'search',
  'formats',
  'import-export',
  'library',
  'app',
  'server',
  'cli',
];

// Within a feature, a layer may import only from those before it.
const LAYERS = ['core', 'store', 'service', 'graphql'];

const GRAPHQL = {
  regex: '^(graphql|type-graphql|graphql-scalars)$',
  message: 'Only graphql/ knows GraphQL.',
};
const IO = {
  regex: '^(node:(?!crypto$)|neo4j-driver$|dataloader$)|\\./(db|api|access)/',
  message: 'A core is pure.',
};
const BANNED_IN_LAYER = { core: [GRAPHQL, IO], store: [GRAPHQL], service: [GRAPHQL], graphql: [] };

const after = (names, name) => names.slice(names.indexOf(name) + 1);
const against = (names) =>
  names.length ? [{ regex: `^\\.\\./(.*/)?(${names.join('|')})/`, message: 'Imports run one way.' }] : [];
const restrict = (files, patterns) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const importDirection = FOLDERS.flatMap((folder) => [
  restrict(`src/${folder}/**`, against(after(FOLDERS, folder))),
  ...LAYERS.map((layer) =>
    restrict(`src/${folder}/${layer}/**`, [
      ...against([...after(FOLDERS, folder), ...after(LAYERS, layer)]),
      ...BANNED_IN_LAYER[layer],
    ]),
  ),
]);

export default defineConfig(
  { ignores: ['dist', 'src/explorer/api/schema.d.ts'] },
  { languageOptions: { globals: globals.node } },
  js.configs.recommended,
  ts.configs.strict,
  ts.configs.stylistic,
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // The GraphQL classes and the driver's options describe plain objects.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  importDirection,
  // The explorer knows the service only by its API.
  restrict('src/explorer/**', [{ regex: `^\\.\\./\\.\\./(${FOLDERS.join('|')})/`, message: 'Use the API.' }]),
  {
    files: ['src/*/core/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Decorator', message: 'A core has no decorators.' },
        {
          selector:
            "NewExpression[callee.name='Date'][arguments.length=0], MemberExpression[object.name='Date'][property.name='now']",
          message: 'A core has no clock: take the instant as a parameter.',
        },
      ],
    },
  },
);
