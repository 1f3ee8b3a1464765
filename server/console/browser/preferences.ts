type Preference = 'theme' | 'shortcuts';

/** Stands in for storage where the browser forbids it. */
const unsaved = new Map<Preference, string>();

export function readPreference(name: Preference): string | undefined {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`countersign.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function savePreference(name: Preference, value: string): void {
  try {
    localStorage.setItem(`countersign.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = readPreference('theme') ?? 'system';
}
