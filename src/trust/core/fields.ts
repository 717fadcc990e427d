import { id, instant, label, object, oneOf, optional, textWithin } from '../../common/validation.js';
import { MODALITIES, RESULTS } from './events.js';

export const verificationInput = object({
  id: optional(id),
  personId: id,
  conceptId: id,
  modality: oneOf(MODALITIES),
  result: oneOf(RESULTS),
  context: optional(textWithin('textCharacters')),
  source: optional(label),
  timestamp: optional(instant),
});
