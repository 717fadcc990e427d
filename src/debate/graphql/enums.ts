import { enumType } from '../../api/schema-helpers.js';
import type { EvidenceReview, Stance, VoteDirection } from '../model/records.js';
import type { Interpretation, ScoreBasis, Verdict } from '../scoring/interpretation.js';
import type { Lifecycle } from '../scoring/lifecycle.js';
import type { StrengthModel } from '../scoring/strength.js';
import type { BeliefOrder, ReasonOrder } from '../reader.js';

export const StanceEnum = enumType<Stance>('Stance', 'How a reason bears on a statement.', {
  SUPPORTS: 'It speaks for the statement.',
  OPPOSES: 'It speaks against the statement.',
});

export const VoteDirectionEnum = enumType<VoteDirection>(
  'VoteDirection',
  'What a voter thinks of an argument.',
  {
    UP: 'It is a good argument.',
    DOWN: 'It is a poor argument.',
  },
);

export const EvidenceReviewEnum = enumType<EvidenceReview>('EvidenceReview', 'What a reviewer found.', {
  VERIFIED: 'The evidence holds up.',
  DISPUTED: 'The evidence does not hold up.',
});

export const LifecycleEnum = enumType<Lifecycle>(
  'Lifecycle',
  "An argument's status, which scales its ReasonRank.",
  {
    ACTIVE: 'It counts in full.',
    WEAKENED: 'Its objections clearly outweigh its support. It counts 0.7 times.',
    CONDITIONAL: 'It holds under conditions. It counts 0.8 times.',
    OUTDATED: 'Its freshness is below 30. It counts 0.3 times, and not at all in a conclusion score.',
    REFUTED:
      'Its objections are strong and its support is weak. It counts 0.1 times, and not at all in a conclusion score.',
  },
);

export const VerdictEnum = enumType<Verdict>('Verdict', 'The level of a whole score.', {
  STRONGLY_SUPPORTED: 'From 80 to 100.',
  MODERATELY_SUPPORTED: 'From 60 to 79.',
  CONTESTED: 'From 40 to 59.',
  WEAKLY_SUPPORTED: 'From 20 to 39.',
  LIKELY_FALSE: 'From 0 to 19.',
});

export const VerdictConfidenceEnum = enumType<Interpretation['confidence']>(
  'VerdictConfidence',
  'How far a verdict is from undecided.',
  {
    LOW: 'Contested.',
    MODERATE: 'Moderately or weakly supported.',
    HIGH: 'Strongly supported or likely false.',
  },
);

export const VerdictColorEnum = enumType<Interpretation['color']>(
  'VerdictColor',
  'The colour to show a verdict in.',
  {
    GREEN: 'From 60 up.',
    YELLOW: 'From 40 to 59.',
    RED: 'Below 40.',
  },
);

export const ScoreBasisEnum = enumType<ScoreBasis>('ScoreBasis', "Which of a belief's scores is meant.", {
  STANDING: 'The standing, by which its `verdict` goes.',
  CONCLUSION: 'The conclusion score: a mean over its direct reasons.',
  STRENGTH: 'The strength, which an objection can never raise.',
});

export const StrengthModelEnum = enumType<StrengthModel>(
  'StrengthModel',
  'How reasons add up to a strength.',
  {
    QUADRATIC_ENERGY:
      'Support and opposition cancel out, and what is left moves the base. These figures are stored.',
    DF_QUAD: 'Each side counts as the chance that at least one of its reasons holds.',
    BAYESIAN: 'Each reason adds to the log-odds, or takes from them.',
  },
);

export const BeliefOrderEnum = enumType<BeliefOrder>(
  'BeliefOrder',
  'The order of a list of beliefs. Ties go by id.',
  {
    NEWEST: 'The latest created first.',
    HIGHEST_SCORE: 'The highest score first.',
    LOWEST_SCORE: 'The lowest score first.',
    MOST_CONTESTED: 'The score nearest to 50 first. By STANDING, beliefs with no reasons come last.',
    MOST_ARGUED: 'The one with the most direct reasons first.',
  },
);

export const ReasonOrderEnum = enumType<ReasonOrder>(
  'ReasonOrder',
  'The order of a list of reasons. Ties go by id.',
  {
    STANDING: 'The highest standing first.',
    WEIGHTED_SCORE: 'The highest weighted score first.',
  },
);

export type StakeholderEffect = 'BENEFITS' | 'HARMED' | 'NEUTRAL';

export const StakeholderEffectEnum = enumType<StakeholderEffect>(
  'StakeholderEffect',
  'How a stakeholder fares.',
  {
    BENEFITS: 'The magnitude is above 0.',
    HARMED: 'The magnitude is below 0.',
    NEUTRAL: 'The magnitude is 0.',
  },
);
