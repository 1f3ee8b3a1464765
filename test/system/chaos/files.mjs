// The toolbox's kinds of call. Each has a file of its own, to which every effect adds one line.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const fileOf = (label) => `${label.replaceAll('/', '_')}.txt`;

/** The input of each of the toolbox's tools, for that of a planned call. */
export const toolBoxInputs = {
  edit: ({ label }) => ({ path: fileOf(label), oldText: 'begun\n', newText: 'begun\neffect\n' }),
  bash: ({ label }) => ({ command: `echo effect >> ${fileOf(label)}` }),
};

export function openFiles(root, write) {
  /** For each label, how many of its file's effects the journal has. */
  const noted = new Map();
  return {
    root,
    create(label) {
      if (noted.has(label)) return;
      writeFileSync(join(root, fileOf(label)), 'begun\n');
      noted.set(label, 0);
    },
    /** Copies effects from the files to the journal. A worker could be killed between having one and noting it. */
    noteEffects(labels = [...noted.keys()]) {
      for (const label of labels.filter((label) => noted.has(label))) {
        const effects = readFileSync(join(root, fileOf(label)), 'utf8').split('effect').length - 1;
        for (let count = noted.get(label); count < effects; count++) write({ type: 'effect', label, key: label });
        noted.set(label, effects);
      }
    },
  };
}
