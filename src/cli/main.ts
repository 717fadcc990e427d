#!/usr/bin/env node
import { CommanderError } from 'commander';
import { PublicError } from '../common/errors.js';
import { program } from './program.js';
import { Interrupted, tell } from './terminal.js';

const FAILURE = 1;
const WRONG_USAGE = 2;

// Otherwise graphql-js and Express check on every call for mistakes of development. Commands load them later.
process.env.NODE_ENV ??= 'production';

// A reader such as `head` may close the pipe before the end.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (error instanceof PublicError || error instanceof Interrupted) {
    tell(error.message);
    process.exitCode = FAILURE;
  } else if ((error as NodeJS.ErrnoException).code !== 'EPIPE') {
    throw error;
  }
}
