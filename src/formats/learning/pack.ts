import { label } from '../../common/validation.js';
import {
  bundleInput,
  type BundleRecord,
  type ConceptRecord,
  description,
  TRUST_LEVELS,
} from '../../concepts/core/records.js';
import type { JsonSource } from '../json-source.js';
import { ConceptFileBuilder, linkStrength, linkType } from './concept-file.js';
import type { ConceptFile } from './learning-file.js';
import { Tree } from './tree.js';
import { choice, compact, typed, typedFraction, typedId, typedOrBlank } from './values.js';

const conceptName = typedOrBlank(label);
const conceptDescription = typedOrBlank(description);
const level = typed(choice(TRUST_LEVELS));
const confidence = typedOrBlank(typedFraction);

/** Reads a domain pack, whether it came as JSON or as YAML. */
export function readPack(source: JsonSource): ConceptFile {
  const pack = new Tree(source);
  const file = new ConceptFileBuilder();
  const concepts = pack.field('concepts');
  const edges = [...pack.field('edges').items(), ...pack.field('relationships').items()];

  for (const concept of concepts.items()) file.addConcept(readConcept(concept), concept.line);
  for (const edge of edges) {
    const link = {
      fromId: edge.field('from', 'fromId', 'source').read(typedId),
      toId: edge.field('to', 'toId', 'target').read(typedId),
      type: edge.field('type').read(linkType),
      inferenceStrength: edge.field('inferenceStrength', 'strength').read(linkStrength),
    };
    file.addLink(link, edge.line);
  }
  for (const [name, bundle] of namedBundles(pack.field('bundles'))) {
    file.addBundle(readBundle(name, bundle), bundle.line);
  }
  return file.build('domain-pack', concepts.isMissing && edges.length > 0);
}

function readConcept(concept: Tree): ConceptRecord {
  const isBare = typeof concept.value !== 'object';
  const id = (isBare ? concept : concept.field('id')).read(typedId);
  if (isBare) return { id, name: id };
  return {
    id,
    name: concept.field('name').read(conceptName) ?? id,
    description: concept.field('description').read(conceptDescription),
  };
}

function namedBundles(bundles: Tree): [string, Tree][] {
  if (Array.isArray(bundles.value)) {
    return bundles.items().map((bundle) => [bundle.field('name').read(typedId), bundle]);
  }
  return bundles.entries().map(([name, bundle]) => [bundle.read(typedId, name), bundle]);
}

function readBundle(name: string, bundle: Tree): BundleRecord {
  const list = bundle.field('required');
  if (list.isMissing) throw list.error('must be a list, but is missing');
  const required = list.items().map((item) =>
    compact({
      conceptId: item.field('concept', 'conceptId').read(typedId),
      minLevel: item.field('minLevel').read(level),
      minConfidence: item.field('minConfidence').read(confidence),
    }),
  );
  return bundle.read(bundleInput, { name, required });
}

/** Reads either file of Marble's curriculum. */
export function readMarble(source: JsonSource): ConceptFile {
  const root = new Tree(source);
  const file = new ConceptFileBuilder();
  const topics = root.field('topics').items();
  for (const topic of topics) file.addConcept(readConcept(topic), topic.line);
  for (const dependency of root.field('dependencies').items()) {
    const link = {
      fromId: dependency.field('prerequisiteId').read(typedId),
      toId: dependency.field('topicId').read(typedId),
      inferenceStrength: dependency.field('strength').read(linkStrength),
    };
    file.addLink(link, dependency.line);
  }
  return topics.length > 0 ? file.build('marble-topics', false) : file.build('marble-dependencies', true);
}
