import 'reflect-metadata';
import { type GraphQLSchema, lexicographicSortSchema, printSchema } from 'graphql';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { BundleResolver } from '../concepts/graphql/bundle.js';
import { ConceptResolver } from '../concepts/graphql/concept.js';
import { ConceptMutations } from '../concepts/graphql/mutations.js';
import { ArgumentResolver, EvidenceResolver } from '../debate/graphql/argument.js';
import { BeliefResolver } from '../debate/graphql/belief.js';
import { DebateMutations } from '../debate/graphql/mutations.js';
import { StatementResolver } from '../debate/graphql/statement.js';
import { QuestionMutations } from '../decisions/graphql/mutations.js';
import { DecisionResolver, OptionResolver, QuestionResolver } from '../decisions/graphql/questions.js';
import { ExpertiseResolver } from '../expertise/graphql/person.js';
import { ExplanationResolver } from '../explain/graphql/belief.js';
import { ScenarioResolver } from '../explain/graphql/scenario.js';
import { VerdictResolver } from '../explain/graphql/verdict.js';
import { ChangeResolver } from '../history/graphql/changes.js';
import { DeletedResolver } from '../history/graphql/deleted.js';
import {
  BeliefHistoryResolver,
  LifecycleResolver,
  ScoreChangeResolver,
} from '../history/graphql/statements.js';
import { DocumentResolver } from '../import-export/graphql/documents.js';
import { ExportResolver, QuestionExportResolver } from '../import-export/graphql/export.js';
import { ImportResolver } from '../import-export/graphql/import.js';
import { ModerationResolver } from '../moderation/graphql/moderation.js';
import { OpinionResolver, PersonOpinionsResolver } from '../moderation/graphql/opinions.js';
import { PersonResolver } from '../people/graphql/person.js';
import { ReceiptResolver } from '../receipts/graphql/receipts.js';
import { ReceiptFields } from '../receipts/graphql/types.js';
import { SearchResolver } from '../search/graphql/search.js';
import { MemberResolver } from '../spaces/graphql/members.js';
import { SpaceResolver } from '../spaces/graphql/spaces.js';
import { ThreeMindResolvers } from '../text-analysis/graphql/three-mind.js';
import { PersonTrustResolver } from '../trust/graphql/person.js';
import { TrustResolver } from '../trust/graphql/trust.js';
import { VerificationResolver } from '../trust/graphql/verification.js';
import { meterResolvers } from './limits/answer-meter.js';
import { asSubgraph, subgraphSdl } from './subgraph.js';

const ROOT_DESCRIPTIONS = {
  Query: 'Reads. Every score reflects all writes that were acknowledged before the request.',
  Mutation:
    'Writes. Each is stored whole or not at all, and has rescored all that it affects when it returns.',
  Subscription: 'Live updates, over a WebSocket with graphql-ws.',
};

function build(): GraphQLSchema {
  const built = buildSchemaSync({
    resolvers: [
      StatementResolver,
      BeliefResolver,
      ArgumentResolver,
      EvidenceResolver,
      DebateMutations,
      DeletedResolver,
      ImportResolver,
      DocumentResolver,
      ExportResolver,
      QuestionExportResolver,
      PersonResolver,
      SpaceResolver,
      MemberResolver,
      ConceptResolver,
      ConceptMutations,
      BundleResolver,
      VerificationResolver,
      TrustResolver,
      PersonTrustResolver,
      ExpertiseResolver,
      ExplanationResolver,
      ScenarioResolver,
      VerdictResolver,
      QuestionResolver,
      DecisionResolver,
      OptionResolver,
      QuestionMutations,
      BeliefHistoryResolver,
      ScoreChangeResolver,
      LifecycleResolver,
      ChangeResolver,
      ModerationResolver,
      OpinionResolver,
      PersonOpinionsResolver,
      SearchResolver,
      ReceiptResolver,
      ReceiptFields,
      ...ThreeMindResolvers,
    ],
    // type-graphql insists on one, though each subscription here brings its own source.
    pubSub: {} as PubSub,
  });
  // type-graphql has no option for these.
  for (const [name, description] of Object.entries(ROOT_DESCRIPTIONS)) {
    Object.assign(built.getType(name) ?? {}, { description });
  }
  return built;
}

const api = build();

/** What is served. */
export const schema = meterResolvers(asSubgraph(api));

/** The API for clients, and the same with its directives for a gateway. */
export function printSdl(): { api: string; subgraph: string } {
  return { api: `${printSchema(lexicographicSortSchema(api))}\n`, subgraph: subgraphSdl(api) };
}
