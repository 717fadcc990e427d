/** The service gives this for a belief that has no prior of its own. */
export const USUAL_PRIOR = 50;
