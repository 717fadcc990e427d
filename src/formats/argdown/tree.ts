// The library's own types for these come from Chevrotain 9, whose typings do not resolve under NodeNext.

export interface Token {
  image: string;
  startOffset: number;
  startLine: number;
  endLine: number;
  tokenType: { name: string };
}

export interface ParserError {
  token: Token;
  context: { ruleStack: string[] };
}

/** A node of the library's syntax tree, named after its grammar rule. */
export interface Rule {
  name: string;
  children: SyntaxNode[];
}

type SyntaxNode = Rule | Token;

function isToken(node: SyntaxNode): node is Token {
  return 'image' in node;
}

/** The name of a node's token type or grammar rule. */
export function nameOf(node: SyntaxNode): string {
  return isToken(node) ? node.tokenType.name : node.name;
}

export function childRules(rule: Rule | undefined): Rule[] {
  return rule?.children.filter((child): child is Rule => !isToken(child)) ?? [];
}

export function findRule(rule: Rule, name: string): Rule | undefined {
  return childRules(rule).find((child) => child.name === name);
}

export function findToken(rule: Rule, name: RegExp): Token | undefined {
  return rule.children.filter(isToken).find((token) => name.test(nameOf(token)));
}

export function tokensOf(node: SyntaxNode, tokens: Token[] = []): Token[] {
  if (isToken(node)) tokens.push(node);
  else for (const child of node.children) tokensOf(child, tokens);
  return tokens;
}

export function lineOf(node: SyntaxNode | undefined): number {
  if (!node) return 1;
  return isToken(node) ? node.startLine : lineOf(node.children[0]);
}
