/** The ways of showing understanding, from the weakest evidence to the strongest. */
export const MODALITIES = {
  GRILL_RECALL: 'A quiz or test of recall',
  GRILL_INFERENCE: 'Reasoning from it',
  GRILL_DISCRIMINATION: 'Telling it from something like it',
  SKETCH_DIAGRAM: 'Drawing its structure',
  SKETCH_PROCESS: 'Drawing its steps',
  GRILL_TRANSFER: 'Applying it to a new case',
  WRITE_EXPLANATION: 'Explaining it in writing',
  SANDBOX_EXECUTION: 'Making something that works',
  EXTERNAL_OBSERVED: 'Being seen to use it elsewhere',
  SANDBOX_DEBUGGING: 'Mending something that does not work',
  WRITE_TEACHING: 'Teaching it to someone',
  INTEGRATED_USE: 'Using it unprompted in larger work',
};

export type Modality = keyof typeof MODALITIES;
