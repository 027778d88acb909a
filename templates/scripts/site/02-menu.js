// The menu of a narrow screen. It is a popover, or acts as one where the browser has none.
{
  const sidebar = document.querySelector(".site-sidebar");
  const hasPopovers = "popover" in HTMLElement.prototype;
  const isButton = (element) => element.closest('[popovertarget="site-menu"]');

  function close() {
    // eslint-disable-next-line no-restricted-syntax -- only where there are popovers
    if (hasPopovers && sidebar.matches(":popover-open")) sidebar.hidePopover();
    if (!hasPopovers) sidebar.dataset.menu = "closed";
  }

  function standIn() {
    const isOpen = () => sidebar.dataset.menu === "open";
    const leave = () => {
      close();
      document.querySelector(".site-menu-button")?.focus();
    };
    close();
    // Safari on a phone reports a tap on plain text only to a listener inside the body.
    for (const part of document.body.children) {
      part.addEventListener("click", ({ target }) => {
        if (isOpen() && (isButton(target) || !sidebar.contains(target))) {
          leave();
        } else if (isButton(target)) {
          sidebar.dataset.menu = "open";
          sidebar.querySelector("button, a")?.focus();
          sidebar.dispatchEvent(new Event("toggle"));
        }
      });
    }
    addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && leave());
  }

  // The open menu covers the page, so it closes when the keyboard moves on.
  sidebar?.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next && !sidebar.contains(next) && !isButton(next)) close();
  });
  if (sidebar && !hasPopovers) standIn();
}
