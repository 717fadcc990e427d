/**
 * Ties a GraphQL class to the record behind it: `class Concept implements AllFields<ConceptRecord, Concept>`.
 * A plain `implements` lets a class leave out an optional field of the record. With this, that does not compile.
 */
export type AllFields<Shape, Class> = Shape & Record<Exclude<keyof Shape, keyof Class>, never>;
