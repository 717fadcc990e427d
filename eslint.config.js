import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript';
import ts from 'typescript-eslint';

// A folder of src/ may import only from those before it, so features cannot form a circle.
const FOLDERS = [
  'vendor',
  'common',
  'access',
  'db',
  'local-neo4j',
  'embedding',
  'api',
  'people',
  'spaces',
  'concepts',
  'trust',
  'receipts',
  'debate',
  'expertise',
  'explain',
  'decisions',
  'history',
  'moderation',
  'text-analysis',
  'search',
  'formats',
  'import-export',
  'library',
  'app',
  'mcp',
  'server',
  'cli',
];

// Within a feature, a layer may import only from those before it.
const LAYERS = ['core', 'store', 'service', 'graphql'];
const DEBATE_LAYERS = ['model', 'scoring', 'store', 'upkeep', 'commands', 'graphql'];
const PURE = [
  'src/*/core/**',
  'src/formats/**',
  'src/debate/{model,scoring}/**',
  'src/debate/{nodes,events,effects,causes,log-entries}.ts',
];

const GRAPHQL = {
  regex: '^(graphql|type-graphql|graphql-scalars)$',
  message: 'Only graphql/ knows GraphQL.',
};
const IO = {
  regex: '^(node:(?!buffer$|crypto$|util$)|neo4j-driver$|dataloader$)|\\./(db|api|access)/|/(store|service)/',
  allowTypeImports: true,
  message: 'This code is pure.',
};
// Its reads have no filter, and its writes no effects. Upkeep is for the composition root and the command line.
const DEBATE_STORE = { regex: '(^|/)debate/store/', message: "Use the debate's reader and writer." };
const DEBATE_UPKEEP = { regex: '(^|/)debate/upkeep/', message: 'Apply an event, and upkeep follows.' };
const OWN_STORE = { regex: '^\\.\\./(store|upkeep)/', message: DEBATE_STORE.message };

const after = (names, name) => names.slice(names.indexOf(name) + 1);
const against = (names) =>
  names.length ? [{ regex: `^\\.\\./(.*/)?(${names.join('|')})/`, message: 'Imports run one way.' }] : [];
const restrict = (files, patterns) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

function bansIn(folder, layer) {
  const isDebate = folder === 'debate';
  const layers = isDebate ? DEBATE_LAYERS : LAYERS;
  return [
    ...against([...after(FOLDERS, folder), ...(layer ? after(layers, layer) : [])]),
    DEBATE_STORE,
    ...(['app', 'cli'].includes(folder) ? [] : [DEBATE_UPKEEP]),
    ...(isDebate && ['commands', 'graphql'].includes(layer) ? [OWN_STORE] : []),
    ...(layer && layer !== 'graphql' ? [GRAPHQL] : []),
    ...(folder === 'formats' || ['core', 'model', 'scoring'].includes(layer) ? [IO] : []),
  ];
}

const importDirection = [
  ...FOLDERS.flatMap((folder) => [
    restrict(`src/${folder}/**`, bansIn(folder)),
    ...(folder === 'debate' ? DEBATE_LAYERS : LAYERS).map((layer) =>
      restrict(`src/${folder}/${layer}/**`, bansIn(folder, layer)),
    ),
  ]),
  restrict('src/debate/{nodes,events,effects,causes,log-entries}.ts', [...bansIn('debate'), IO]),
];

const importsOfFile = new Map();

function resolved(file, specifier) {
  const stem = resolve(dirname(file), specifier).replace(/\.js$/, '');
  return specifier.startsWith('.') ? [`${stem}.ts`, `${stem}.tsx`].filter((path) => existsSync(path)) : [];
}

function importsOf(file) {
  if (!importsOfFile.has(file)) {
    const { importedFiles } = typescript.preProcessFile(readFileSync(file, 'utf8'));
    importsOfFile.set(
      file,
      importedFiles.flatMap(({ fileName }) => resolved(file, fileName)),
    );
  }
  return importsOfFile.get(file);
}

// The published rules pass over imports of types, which tangle two files just as much for a reader.
const noCircularImports = {
  create(context) {
    function check({ source }) {
      const reached = new Set(source ? resolved(context.filename, source.value) : []);
      for (const file of reached) for (const next of importsOf(file)) reached.add(next);
      if (reached.has(context.filename))
        context.report({ node: source, message: 'This import leads back here.' });
    }
    return { ImportDeclaration: check, ExportNamedDeclaration: check, ExportAllDeclaration: check };
  },
};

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
    plugins: { local: { rules: { 'no-circular-imports': noCircularImports } } },
    rules: {
      'local/no-circular-imports': 'error',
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
    files: PURE,
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Decorator', message: 'Pure code has no decorators.' },
        {
          selector:
            "NewExpression[callee.name='Date'][arguments.length=0], MemberExpression[object.name='Date'][property.name='now']",
          message: 'Pure code has no clock: take the instant as a parameter.',
        },
      ],
    },
  },
);
