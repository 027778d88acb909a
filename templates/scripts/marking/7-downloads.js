// The files that marking ends in. Names come from the build, already made safe for a spreadsheet.
{
  const sitegen = window.sitegen;
  const { make, outOf, forStudent } = sitegen.cards;

  const cell = (points) => (points === null ? "" : sitegen.numbers.rounded(points, 2));
  const table = (rows) => rows.map((row) => `${row.join(",")}\r\n`).join("");
  const possible = ({ student }) => student.questions.reduce((sum, { points }) => sum + points, 0);

  // Fonts would be nine tenths of each page.
  const styles = () => document.querySelector("style").textContent.replace(/@font-face[^}]*}/g, "");

  function feedbackPage(scheme, result, reveal, css) {
    const { student, marks, total, file } = result;
    const title = `Feedback on ${scheme.title}`;
    const page = make(
      "html",
      { lang: document.documentElement.lang },
      make(
        "head",
        {},
        [...document.head.querySelectorAll("meta, link")].map((element) => element.cloneNode()),
        make("title", {}, title),
        make("style", {}, css),
      ),
      make(
        "body",
        {},
        make(
          "main.sheet.marking",
          {},
          make("h1", {}, title),
          make("h2", {}, make("bdi", {}, sitegen.intake.nameOf(student)), `: ${outOf(total, possible(result))}`),
          marks.map((mark) => forStudent(mark, !file, reveal)),
        ),
      ),
    );
    return [`${student.stem}-feedback.html`, `<!doctype html>\n${page.outerHTML}`];
  }

  sitegen.downloads = {
    possible,

    /** A student with no work has empty cells, which is not the same as 0. */
    marks({ marks: { headings, rows }, stem }, results) {
      const lines = results.map(({ hasWork, marks, total }, at) => [
        rows[at],
        ...[...marks.map((mark) => mark.points), total].map((points) => cell(hasWork ? points : null)),
      ]);
      const text = table([[headings], ...lines]);
      // Excel takes a file for UTF-8 only if it has the mark.
      sitegen.download(`${stem}-marks.csv`, (/\P{ASCII}/u.test(text) ? "\ufeff" : "") + text, "text/csv");
    },

    /** Both systems would wipe a mark for an empty cell, so a student with no work has no row. */
    gradebook({ gradebook, stem }, results, system) {
      const second = gradebook.possible ? [[gradebook.possible, cell(possible(results[0]))]] : [];
      const lines = results.flatMap(({ hasWork, total }, at) => (hasWork ? [[gradebook.rows[at], total]] : []));
      const text = table([[gradebook.headings], ...second, ...lines]);
      sitegen.download(`${stem}-${system.toLowerCase()}.csv`, text, "text/csv");
    },

    feedback(scheme, result, reveal) {
      sitegen.download(...feedbackPage(scheme, result, reveal, styles()), "text/html");
    },

    allFeedback(scheme, results, reveal) {
      const css = styles();
      const pages = results.filter((r) => r.hasWork).map((r) => feedbackPage(scheme, r, reveal, css));
      sitegen.download(`${scheme.stem}-feedback.zip`, sitegen.zip.write(pages), "application/zip");
    },
  };
}
