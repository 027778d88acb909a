// Keeps the reader's place in view: the page in the sidebar, and the section in the outline.
{
  const sidebar = document.querySelector(".site-sidebar");
  const centre = () => {
    const current = sidebar.querySelector("[aria-current]");
    if (current && current.offsetTop + 2 * current.offsetHeight > sidebar.clientHeight) {
      sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
    }
  };
  if (sidebar) {
    centre();
    sidebar.addEventListener("toggle", centre);
  }

  const links = [...document.querySelectorAll(".site-outline a")];
  const headings = links.map((a) => document.getElementById(decodeURIComponent(a.hash.slice(1))));
  const mark = () => {
    const reached = headings.findLastIndex((h) => h?.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, index) => (link.ariaCurrent = index === reached ? "location" : null));
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}
