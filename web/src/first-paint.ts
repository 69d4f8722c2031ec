// Runs before anything is drawn, so that a dark page never flashes light.

try {
  const { theme } = JSON.parse(localStorage.getItem("tfe.theme") ?? "{}") as { theme?: string };
  document.documentElement.dataset["theme"] = theme ?? "";
} catch {
  // The page proper says what is wrong with the store.
}
