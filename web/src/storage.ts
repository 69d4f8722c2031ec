// Small records in the browser's storage: on the device, or for this tab alone.

import { messageOf, warn } from "./notice.ts";

const VERSION = 1;
const PREFIX = "tfe.";

type Area = "localStorage" | "sessionStorage";

/** What the browser refused to store. It lasts until the page is closed. */
const unstored = new Map<string, string>();

export function warnOfRefusal(): void {
  warn(
    "This browser's storage is full or switched off, so new games and reviews last only until " +
      "you close this page. Under Games you can export them, or delete old ones.",
  );
}

/** The names of the device's records that begin with `start`, without it. */
export function namesAfter(start: string): string[] {
  const keys = new Set([...attempt(() => Object.keys(localStorage), []), ...unstored.keys()]);
  const found = [...keys].filter((key) => key.startsWith(PREFIX + start));
  return found.map((key) => key.slice(PREFIX.length + start.length));
}

/** One stored record, whose fields have the types of its defaults. */
export class Store<Fields extends object> {
  readonly key: string;
  private readonly defaults: Fields;
  private readonly area: Area;

  constructor(name: string, defaults: Fields, area: Area = "localStorage") {
    this.key = PREFIX + name;
    this.defaults = defaults;
    this.area = area;
  }

  /** `check` throws if the fields cannot be used. They are then set aside, and not written over. */
  find(check?: (fields: Fields) => void): Fields | undefined {
    const text = unstored.get(this.key) ?? attempt(() => window[this.area].getItem(this.key), null);
    if (text === null) return undefined;
    try {
      const fields = this.parse(text);
      check?.(fields);
      return fields;
    } catch (error) {
      const aside = `${PREFIX}unread.${Date.now()}.${this.key}`;
      if (this.write(aside, text)) this.remove();
      warn(
        `What was saved here cannot be read: ${messageOf(error)}. ` +
          `It is kept in this browser's storage as ${aside}.`,
      );
      return undefined;
    }
  }

  load(check?: (fields: Fields) => void): Fields {
    return this.find(check) ?? structuredClone(this.defaults);
  }

  /** Says whether the browser took it. */
  save(fields: Fields): boolean {
    return this.write(this.key, JSON.stringify({ version: VERSION, ...fields }));
  }

  /** Keeps what another tab has changed in the other fields. */
  change(changes: Partial<Fields>): void {
    this.save({ ...this.load(), ...changes });
  }

  remove(): void {
    unstored.delete(this.key);
    attempt(() => window[this.area].removeItem(this.key), undefined);
  }

  private write(key: string, text: string): boolean {
    try {
      window[this.area].setItem(key, text);
      unstored.delete(key);
      return true;
    } catch {
      if (!unstored.has(key)) warnOfRefusal();
      unstored.set(key, text);
      return false;
    }
  }

  private parse(text: string): Fields {
    const { version, ...stored } = { ...JSON.parse(text) } as Record<string, unknown>;
    if (typeof version !== "number") throw new Error("it has no version");
    if (version > VERSION) throw new Error(`version ${version} needs a newer page`);
    const fields = { ...structuredClone(this.defaults), ...stored };
    for (const [name, value] of Object.entries(this.defaults)) {
      if (typeof fields[name] !== typeof value) throw new Error(`"${name}" is damaged`);
    }
    return fields;
  }
}

/** Where storage is switched off, even reading throws. The first attempt to save says so. */
function attempt<T>(work: () => T, otherwise: T): T {
  try {
    return work();
  } catch {
    return otherwise;
  }
}
