// Finding and making elements. Text is only ever set as text.

export function find<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} "${id}".`);
  return element;
}

export function element(id: string): HTMLElement {
  return find(id, HTMLElement);
}

export function button(id: string, action: () => void): HTMLButtonElement {
  const found = find(id, HTMLButtonElement);
  found.addEventListener("click", () => found.ariaDisabled === "true" || action());
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Sets the custom properties by which the style sheets place and size things. */
export function setVariables(target: HTMLElement, values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setAvailable(control: HTMLElement, isAvailable: boolean): void {
  control.ariaDisabled = String(!isAvailable);
}

export function makeButton(
  className: string,
  action: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const made = make("button", className, ...children);
  made.addEventListener("click", () => action());
  return made;
}

export function setText(id: string, text: string): void {
  element(id).textContent = text;
}

export function setLink(id: string, href: string): void {
  find(id, HTMLAnchorElement).href = href;
}

export function saveFile(name: string, content: Blob): void {
  const link = Object.assign(make("a", ""), { href: URL.createObjectURL(content), download: name });
  link.click();
  // WebKit reads it a moment after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
