// What the page keeps in the browser between visits.

import { messageOf, notify } from "./notice.ts";

const VERSION = 1;

let hasWarned: boolean = false;

/** One stored record, whose fields have the types of its defaults. */
export class Store<Fields extends Record<string, string | number | boolean>> {
  readonly key: string;
  private readonly defaults: Fields;

  constructor(name: string, defaults: Fields) {
    this.key = `tfe.${name}`;
    this.defaults = defaults;
  }

  /** `check` throws if the fields cannot be used. They are then set aside, and not written over. */
  load(check?: (fields: Fields) => void): Fields {
    const text = this.read();
    if (text === null) return { ...this.defaults };
    try {
      const fields = this.parse(text);
      check?.(fields);
      return fields;
    } catch (error) {
      const aside = `${this.key}.unread.${Date.now()}`;
      if (write(aside, text)) localStorage.removeItem(this.key);
      notify(
        `What was saved here cannot be read: ${messageOf(error)}. ` +
          `It is kept in this browser's local storage as ${aside}.`,
      );
      return { ...this.defaults };
    }
  }

  save(fields: Fields): void {
    write(this.key, JSON.stringify({ version: VERSION, ...fields }));
  }

  private read(): string | null {
    try {
      return localStorage.getItem(this.key);
    } catch {
      // Storage is switched off. The first attempt to save says so.
      return null;
    }
  }

  private parse(text: string): Fields {
    const { version, ...stored } = { ...JSON.parse(text) } as Record<string, unknown>;
    if (typeof version !== "number") throw new Error("it has no version");
    if (version > VERSION) throw new Error(`version ${version} needs a newer page`);
    const fields = { ...this.defaults, ...stored };
    for (const [name, value] of Object.entries(this.defaults)) {
      if (typeof fields[name] !== typeof value) throw new Error(`"${name}" is damaged`);
    }
    return fields;
  }
}

function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    if (!hasWarned)
      notify("This browser refuses to store the game. Use Save to keep it as a file.");
    hasWarned = true;
    return false;
  }
}
