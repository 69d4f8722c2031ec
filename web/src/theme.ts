// Light or dark: the system's choice, until the user makes another.

import { button } from "./dom.ts";
import { Store } from "./storage.ts";

export function startTheme(): void {
  const store = new Store("theme", { theme: "" });
  const system = matchMedia("(prefers-color-scheme: dark)");
  let { theme } = store.load();
  const isDark = (): boolean => (theme ? theme === "dark" : system.matches);

  const toggle = button("theme", () => {
    theme = isDark() ? "light" : "dark";
    store.save({ theme });
    apply();
  });
  function apply(): void {
    document.documentElement.dataset["theme"] = theme;
    toggle.ariaPressed = String(isDark());
  }
  system.addEventListener("change", apply);
  apply();
}
