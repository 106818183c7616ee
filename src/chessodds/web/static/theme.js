// Light or dark. This runs before the first paint, so that the other theme never flashes.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const announce = () => document.dispatchEvent(new Event("chessodds:theme"));

  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // The browser forbids storage, so the choice lasts for this page only.
    }
  }

  withStorage((storage) => {
    const saved = storage.getItem("theme");
    if (saved) root.dataset.theme = saved;
  });

  system.addEventListener("change", announce);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#theme"))) return;
    const theme = (root.dataset.theme ?? systemTheme()) === "dark" ? "light" : "dark";
    // Choosing the system's own theme goes back to following the system.
    if (theme === systemTheme()) {
      delete root.dataset.theme;
      withStorage((storage) => storage.removeItem("theme"));
    } else {
      root.dataset.theme = theme;
      withStorage((storage) => storage.setItem("theme", theme));
    }
    announce();
  });
})();
