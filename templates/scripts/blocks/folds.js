// Where a style sheet cannot reach into a closed fold, it is opened for as long as printing lasts.
if (!CSS.supports("selector(::details-content)")) {
  const mark = (selector, isPrinting) => {
    for (const fold of document.querySelectorAll(selector)) {
      fold.open = isPrinting;
      fold.classList.toggle("fold-closed", isPrinting);
    }
  };
  addEventListener("beforeprint", () => mark(".fold:not([open])", true));
  addEventListener("afterprint", () => mark(".fold-closed", false));
}
