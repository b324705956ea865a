// Says why the modules did not load. It is no module itself, since none runs from a file.
addEventListener(
  "error",
  ({ target }) => {
    const notice = document.getElementById("notice");
    if (!notice || !(target instanceof HTMLScriptElement)) return;
    notice.textContent =
      location.protocol === "file:"
        ? "The game cannot run from a file: it needs a web server."
        : "The game's scripts did not load. Reload the page to try again.";
  },
  { capture: true },
);
