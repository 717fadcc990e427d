import type { JsonSource } from '../json-source.js';
import { ConceptFileBuilder, linkStrength } from './concept-file.js';
import type { ConceptFile } from './learning-file.js';
import { readConcept } from './pack.js';
import { Tree } from './tree.js';
import { typedId } from './values.js';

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
