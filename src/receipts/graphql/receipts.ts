import { Arg, Args, ArgsType, Ctx, Field, ID, Mutation, ObjectType, Query, Resolver } from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { Json } from '../../api/scalars.js';
import type { AllFields } from '../../common/all-fields.js';
import type { Page } from '../../common/paging.js';
import type { ReceiptKey } from '../core/keys.js';
import type { ReceiptStatus } from '../core/principles.js';
import type { Receipt } from '../core/wire.js';
import { issueReceipt } from '../service/issuing.js';
import {
  checkReceipts,
  findReceipt,
  listReceipts,
  readKeys,
  type ReceiptsRequest,
} from '../service/receipts.js';
import type { ReceiptSigner } from '../service/signer.js';
import { ReceiptInput } from './input.js';
import { ReceiptStatusEnum, TrustReceipt } from './types.js';

const TrustReceiptConnection = connectionType('TrustReceipt', () => TrustReceipt);

@ObjectType('ReceiptKey', {
  description: 'A key that signs receipts, or has signed some.',
  simpleResolvers: true,
})
class ReceiptKeyType implements AllFields<ReceiptKey, ReceiptKeyType> {
  @Field(() => ID, { description: "What a receipt's `metadata.keyId` calls it." })
  id!: string;

  @Field(() => String, { description: 'The 32 bytes of an Ed25519 public key, in hex.' })
  publicKey!: string;
}

@ObjectType({ description: 'What verifying some receipts has found.', simpleResolvers: true })
class ReceiptCheck {
  @Field(() => Boolean, { description: 'Whether there is no problem.' })
  valid!: boolean;

  @Field(() => [String], {
    description: 'Names each receipt that is edited, forged, out of order or missing.',
  })
  problems!: string[];
}

@ArgsType()
class ReceiptsArgs extends PageArgs implements AllFields<ReceiptsRequest, ReceiptsArgs> {
  @Field(() => ID, { nullable: true, description: "Only this session's." })
  sessionId?: string | null;

  @Field(() => String, { nullable: true, description: "Only this agent's." })
  agentId?: string | null;

  @Field(() => ReceiptStatusEnum, { nullable: true, description: 'Only those with this status.' })
  status?: ReceiptStatus | null;
}

@Resolver()
export class ReceiptResolver {
  @Mutation(() => TrustReceipt, {
    description: "Scores an exchange with an AI, signs the result, and adds it to its session's chain.",
  })
  async issueReceipt(
    @Ctx() context: RequestContext,
    @Ctx('signer') signer: ReceiptSigner,
    @Arg('input', () => ReceiptInput, { description: 'The exchange.' }) input: ReceiptInput,
  ): Promise<Receipt | undefined> {
    return findReceipt(context, await issueReceipt(context, signer, input));
  }

  @Query(() => TrustReceipt, { nullable: true, description: 'The receipt with this hash.' })
  trustReceipt(
    @Ctx() context: RequestContext,
    @Arg('hash', () => ID, { description: 'Its hash.' }) hash: string,
  ): Promise<Receipt | undefined> {
    return findReceipt(context, hash);
  }

  @Query(() => TrustReceiptConnection, {
    nullable: true,
    description: 'Receipts, the oldest first. For issuers and admins.',
  })
  trustReceipts(
    @Ctx() context: RequestContext,
    @Args(() => ReceiptsArgs) request: ReceiptsArgs,
  ): Promise<Page<Receipt>> {
    return listReceipts(context, request);
  }

  @Query(() => [ReceiptKeyType], {
    description: "This instance's key, and then every other that has signed a receipt.",
  })
  receiptKeys(@Ctx() context: RequestContext, @Ctx('signer') signer: ReceiptSigner): Promise<ReceiptKey[]> {
    return readKeys(context, signer);
  }

  @Query(() => ReceiptCheck, { description: 'Checks hashes, signatures, arithmetic and chains.' })
  async verifyReceipts(
    @Ctx() context: RequestContext,
    @Ctx('signer') signer: ReceiptSigner,
    @Arg('receipts', () => [Json], { description: "Their documents, each session's in its order." })
    receipts: unknown[],
    @Arg('wholeChain', () => Boolean, {
      defaultValue: true,
      description:
        'Whether each session must be there from its first receipt to its latest. If not, each is checked alone.',
    })
    wholeChain: boolean,
  ): Promise<ReceiptCheck> {
    const problems = await checkReceipts(context, signer, receipts, wholeChain);
    return { valid: problems.length === 0, problems };
  }
}
