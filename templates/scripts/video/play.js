// A video's host hears nothing until the reader presses play.
{
  function embed(button) {
    const frame = document.createElement("iframe");
    frame.className = "screen-only";
    frame.title = button.dataset.title;
    frame.allow = "autoplay; fullscreen; picture-in-picture";
    frame.referrerPolicy = "strict-origin-when-cross-origin";
    frame.src = button.dataset.player;
    button.replaceWith(frame);
    frame.focus();
  }

  const isServed = location.protocol.startsWith("http");
  for (const button of document.querySelectorAll("button.video-play")) {
    // YouTube plays only in a page that has a web address to give it.
    const link = button.parentElement.querySelector(":scope > a.video-play");
    if (link && !isServed) {
      link.hidden = false;
      button.remove();
    } else {
      button.addEventListener("click", () => embed(button));
    }
  }
}
