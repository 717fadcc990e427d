// The service's errors, in the user's words.

import type { CombinedError } from 'urql';

interface Details {
  code?: string;
  field?: string;
  limit?: string;
  value?: number;
  line?: number;
  statementId?: string;
}

const FIELD_NAMES: Record<string, string | undefined> = {
  text: 'The text',
  title: 'The title',
  name: 'The name',
  url: 'The address',
  reason: 'The reason',
  rationale: 'The reason',
  publishedAt: 'The date',
  timestamp: 'The date',
  personId: 'The person',
  documentId: 'The name',
  id: 'The address',
  passMark: 'The pass mark',
  outOf: 'The maximum',
  encoding: 'The encoding',
  hash: 'The hash',
};

function detailsOf(error: CombinedError | undefined): Details {
  return error?.graphQLErrors[0]?.extensions ?? {};
}

export function codeOf(error: CombinedError | undefined): string | undefined {
  return detailsOf(error).code;
}

function overLimit({ limit = '', value = 0 }: Details, message: string): string {
  if (limit.endsWith('Characters'))
    return `That is too long. The most is ${value.toLocaleString()} characters.`;
  if (/^(request|import|workbook)Bytes$/.test(limit))
    return `That is too large. The most that you can send is ${Math.round(value / 2 ** 20)} MB.`;
  if (limit === 'rate' || limit === 'cost') return 'That was a lot at once. Wait a minute, and try again.';
  return /^(explain|requestSteps|answer)/.test(limit) ? 'This debate is too large for that.' : message;
}

export function messageOf(error: CombinedError): string {
  const message = error.graphQLErrors[0]?.message;
  if (message === undefined) return 'The service cannot be reached. Try again in a moment.';
  const details = detailsOf(error);
  const { code, field, line, statementId } = details;
  if (code === 'LIMIT_EXCEEDED') return overLimit(details, message);
  if (line !== undefined) return message;
  if (field && message.startsWith(field))
    return (FIELD_NAMES[field.split('.').at(-1) ?? ''] ?? 'A value') + message.slice(field.length);
  if (code === 'CONFLICT' && statementId)
    return 'This has been said here already. Vote on it or reply to it instead.';
  const [, bundle] = /cannot be deleted: the bundle (".*") requires it/.exec(message) ?? [];
  if (bundle) return `The checklist ${bundle} needs this topic. Take it off that checklist first.`;
  if (code === 'NOT_FOUND' && /^There is no (statement|argument|belief|evidence|question|link)/.test(message))
    return 'It has been deleted or hidden in the meantime.';
  if (code === 'FORBIDDEN' && message.includes('needs the role'))
    return 'Your role in this space does not allow this.';
  if (code === 'UNAUTHENTICATED') return 'Sign in first.';
  // An id that the service made up would tell the reader nothing.
  return message.replace(/ "[0-9a-f-]{20,}"/g, '');
}
