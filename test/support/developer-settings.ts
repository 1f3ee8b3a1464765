import { fileURLToPath } from 'node:url';

const privatePattern =
  /^(TEMPORAL_|COUNTERSIGN_|OPENAI_|ANTHROPIC_|GOOGLE_|GEMINI_|OLLAMA_|OTEL_|PG[A-Z])|_API_KEY$|^DATABASE_URL$/;
const keptPattern = /^COUNTERSIGN_(CORPORA$|TEST_|TEMPORAL_PATH$|BUBBLEWRAP_PATH$|CACHE_DIR$)/;

/** Temporal reads a profile from the user's home unless it is pointed at another file. */
export const emptyTemporalProfile = fileURLToPath(new URL('empty-profile.toml', import.meta.url));

/** Removes whatever could lead a test to the developer's own servers or accounts, or change what it sees. */
export function removeDeveloperSettings(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(env)) {
    if (privatePattern.test(name) && !keptPattern.test(name)) delete env[name];
  }
  env.TEMPORAL_CONFIG_FILE = emptyTemporalProfile;
  // Many programs colour even piped output when `CI` or `FORCE_COLOR` is set, and tests match what they print.
  delete env.FORCE_COLOR;
  env.NO_COLOR = '1';
}
