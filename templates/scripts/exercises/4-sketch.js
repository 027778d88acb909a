// Drawing over a sketch's empty axes. A stroke is x, y, x, y… in thousandths of the pad.
{
  const SVG = "http://www.w3.org/2000/svg";

  window.sitegen.sketchPath = (strokes) => {
    const path = document.createElementNS(SVG, "path");
    // "h0" makes a tap a dot, for sketching a cloud of points.
    path.setAttribute("d", strokes.map((stroke) => `M${stroke.join(" ")}h0`).join(""));
    return path;
  };

  window.sitegen.sketchPad = (part, changed) => {
    const pad = part.querySelector(".sketch-pad");
    part.querySelector(".sketch-area .chart").append(pad);
    const undo = part.querySelector("[data-action=rub-out]");
    let strokes = [];
    let drawing = false;

    function show() {
      pad.replaceChildren(window.sitegen.sketchPath(strokes));
      undo.disabled = !strokes.length;
    }

    function extend(event) {
      const box = pad.getBoundingClientRect();
      const x = (event.clientX - box.left) / box.width;
      const y = (event.clientY - box.top) / box.height;
      strokes.at(-1).push(Math.round(1000 * x), Math.round(1000 * y));
      show();
    }

    pad.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      pad.setPointerCapture(event.pointerId);
      drawing = true;
      strokes.push([]);
      extend(event);
    });
    pad.addEventListener("pointermove", (event) => drawing && event.isPrimary && extend(event));
    pad.addEventListener("lostpointercapture", () => {
      drawing = false;
      changed();
    });
    undo.addEventListener("click", () => {
      strokes.pop();
      show();
      changed();
    });

    return {
      read: () => strokes,
      write(saved) {
        strokes = Array.isArray(saved) ? saved.filter(Array.isArray) : [];
        show();
      },
    };
  };
}
