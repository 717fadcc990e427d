// Read from the arguments here, because the sizes are constants that the other modules work out as they load.
export const IS_SMOKE = process.argv.includes('--smoke');

/** A count or a duration: the full one, or with --smoke the tiny one. */
export const sized = (full, tiny) => (IS_SMOKE ? tiny : full);
