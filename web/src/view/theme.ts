/** Light or dark. The system's choice holds until the visitor makes one, which is remembered. */

const KEY = "turnover-theme";

const root = document.documentElement;

export function restoreTheme(): void {
  withStorage((storage) => {
    root.dataset.theme = storage.getItem(KEY) ?? "";
  });
}

export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  // Going back to the system's theme goes back to following it.
  root.dataset.theme = theme === system ? "" : theme;
  withStorage((storage) => storage.setItem(KEY, root.dataset.theme ?? ""));
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Where storage is blocked, the choice lasts only as long as the page.
  }
}
