import { enumType } from '../../api/schema-helpers.js';
import type { ConceptLinkType, TrustLevel } from '../core/records.js';

export const ConceptLinkTypeEnum = enumType<ConceptLinkType>(
  'ConceptLinkType',
  'How one concept leads to another. Trust spreads in that direction.',
  {
    PREREQUISITE_OF: 'It must be understood before the other. Its default strength is 0.4.',
    COMPONENT_OF: 'It is a part of the other. Its default strength is 0.7.',
    RELATED_TO: 'It has a bearing on the other. Its default strength is 0.2.',
  },
);

export const TrustLevelEnum = enumType<TrustLevel>(
  'TrustLevel',
  'What is known of how a person understands a concept, from the least to the greatest.',
  {
    UNTESTED: 'Nothing speaks for it.',
    CONTESTED: 'Something speaks for it, and a failure against it.',
    INFERRED: 'It follows from success on a concept that leads to it.',
    VERIFIED: 'They have shown it, and nothing speaks against it.',
  },
);
