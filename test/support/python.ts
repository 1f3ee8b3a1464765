import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { exists } from '../../stack/embedded/files.js';
import { cacheDirectory, whileInstalling } from '../../stack/embedded/programs.js';
import { repositoryRoot } from './folders.js';

export const pythonFolder = join(repositoryRoot, 'python');

/**
 * A Python that has the pinned packages, installed once into the user's cache. For `test.runIf`, it gives nothing on a
 * machine without Python 3.11.
 */
export async function providePython(): Promise<string | undefined> {
  const requirements = join(pythonFolder, 'requirements-dev.txt');
  const check = 'import ensurepip, sys; assert sys.version_info >= (3, 11); print(sys.executable, sys.version)';
  const found = await execa('python3', ['-c', check], { reject: false });
  if (found.failed) {
    console.error('Skipping the tests that need Python. Put python3 on PATH: 3.11 or later, with its venv module.');
    return undefined;
  }
  const hash = createHash('sha256')
    .update(found.stdout)
    .update(await readFile(requirements));
  const folder = join(cacheDirectory(process.env), 'python', hash.digest('hex').slice(0, 16));
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  // An environment embeds its path, so it cannot be built aside and renamed. This file marks it as whole.
  const marker = join(folder, '.installed');
  await whileInstalling('python', {}, async () => {
    if (await exists(marker)) return;
    await execa('python3', ['-m', 'venv', '--clear', folder]);
    const options = ['--disable-pip-version-check', '--no-deps', '--no-compile'];
    await execa(python, ['-m', 'pip', 'install', ...options, '--requirement', requirements]);
    await writeFile(marker, '');
  });
  return python;
}
