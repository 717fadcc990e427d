import { Ctx, Field, FieldResolver, Float, ObjectType, Resolver, Root } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import { LifecycleEnum } from '../../debate/graphql/enums.js';
import { Argument } from '../../debate/graphql/fields.js';
import { Statement } from '../../debate/graphql/statement.js';
import type { StoredArgument, StoredStatement } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';
import { reasonAtStart } from '../../debate/scoring/lifecycle-info.js';
import { isDead, type Lifecycle } from '../../debate/scoring/lifecycle.js';

@ObjectType({ description: 'How an argument came to be refuted or outdated.', simpleResolvers: true })
class Obituary {
  @Field(() => DateTime, { description: 'When.' })
  at!: Date;

  @Field(() => LifecycleEnum, { description: 'REFUTED or OUTDATED.' })
  lifecycle!: Lifecycle;

  @Field(() => String, { description: 'Why.' })
  reason!: string;

  @Field(() => [Statement], { description: 'The objections that refuted it, the strongest first, up to 20.' })
  killedBy!: () => Promise<StoredStatement[]>;

  @Field(() => Float, { description: 'Its ReasonRank while it still counted.' })
  lastReasonRank!: number;
}

@Resolver(() => Argument)
export class LifecycleResolver {
  @FieldResolver(() => DateTime, { description: 'When it entered its status.' })
  lifecycleSince(@Root() argument: StoredArgument): Date {
    return argument.lifecycleSince ?? argument.createdAt;
  }

  @FieldResolver(() => String, { description: 'Why it entered its status.' })
  lifecycleReason(@Root() argument: StoredArgument): string {
    return argument.lifecycleReason ?? reasonAtStart(argument.lifecycle);
  }

  @FieldResolver(() => Obituary, { nullable: true, description: 'Set while it is refuted or outdated.' })
  obituary(@Root() argument: StoredArgument, @Ctx() context: RequestContext): Obituary | undefined {
    const { lifecycle, killedBy = [], lastReasonRank = argument.reasonRank } = argument;
    if (!isDead(lifecycle)) return undefined;
    const [at, reason] = [this.lifecycleSince(argument), this.lifecycleReason(argument)];
    return { at, lifecycle, reason, lastReasonRank, killedBy: () => readerOf(context).findMany(killedBy) };
  }
}
