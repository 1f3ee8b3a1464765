// Stands in for your deployment platform. It keeps releases in files, so that they outlive a worker.
import { appendFile, mkdir, readFile } from 'node:fs/promises';

export const services = ['checkout', 'search'] as const;
export const environments = ['staging', 'production'] as const;

export interface Target {
  service: (typeof services)[number];
  environment: (typeof environments)[number];
}

export interface Release {
  version: string;
  /** Names the request that made it. */
  key: string;
}

const fileOf = ({ service, environment }: Target): string => `releases/${service}.${environment}.jsonl`;

/** Oldest first. */
export async function listReleases(target: Target): Promise<Release[]> {
  const text = await readFile(fileOf(target), 'utf8').catch((error) =>
    error.code === 'ENOENT' ? '' : Promise.reject(error),
  );
  return text.split('\n').flatMap((line) => (line === '' ? [] : JSON.parse(line)));
}

export async function liveVersion(target: Target): Promise<string> {
  return (await listReleases(target)).at(-1)?.version ?? '1.0.0';
}

export async function release(target: Target, next: Release): Promise<void> {
  await mkdir('releases', { recursive: true });
  await appendFile(fileOf(target), `${JSON.stringify(next)}\n`);
}
