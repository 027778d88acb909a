/* Reloads when the site changes, keeping the scroll position and whatever was unfolded. */
{
  const { version, events } = document.currentScript.dataset;
  const folds = [...document.querySelectorAll("details")];
  const place = history.state?.sitegenPlace;
  let restoring = Boolean(place);
  let leaving = false;
  let source;

  if (place) {
    const restore = () => scrollTo({ top: place.top, behavior: "instant" });
    folds.forEach((fold, index) => (fold.open ||= place.open.includes(index)));
    restore();
    /* Images and fonts move things as they arrive. */
    addEventListener("load", async () => {
      await document.fonts.ready;
      /* A reload that is already under way still needs the place. */
      if (leaving) return;
      restore();
      restoring = false;
      history.replaceState(null, "");
      history.scrollRestoration = "auto";
    });
  }

  const reload = () => {
    const open = folds.flatMap((fold, index) => (fold.open ? [index] : []));
    if (!restoring) history.replaceState({ sitegenPlace: { top: scrollY, open } }, "");
    leaving = true;
    history.scrollRestoration = "manual";
    source.close();
    location.reload();
  };

  /* A browser allows few connections to one server, so a hidden tab gives its own up. */
  const listen = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onmessage = ({ data }) => data === version || reload();
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
