import { GraphQLScalarType, valueFromASTUntyped } from 'graphql';
import { GraphQLDateTime, GraphQLJSON } from 'graphql-scalars';

/** Input passes as it is, for the service to check with `instant`: only that can name the field at fault. */
export const DateTime = new GraphQLScalarType({
  name: 'DateTime',
  description:
    'An instant, such as `2024-05-31T09:00:00Z`. As input it must name its zone, or be a day alone, which means midnight UTC.',
  serialize: GraphQLDateTime.serialize,
  parseValue: (value) => value,
  parseLiteral: (literal) => valueFromASTUntyped(literal),
});

export const Json = new GraphQLScalarType({
  ...GraphQLJSON.toConfig(),
  description: 'Any JSON value.',
  specifiedByURL: undefined,
});
