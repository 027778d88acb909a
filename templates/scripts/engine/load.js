// Vega is loaded once, when first needed.
{
  let loading;

  function loadVega() {
    loading ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      const inlined = document.getElementById("vega-source");
      if (inlined) {
        script.textContent = inlined.textContent;
        document.head.append(script);
        resolve();
        return;
      }
      script.src = `${document.documentElement.dataset.root ?? ""}assets/vega.js`;
      script.addEventListener("load", resolve);
      script.addEventListener("error", () => {
        loading = undefined;
        script.remove();
        reject(new Error("Vega could not be loaded"));
      });
      document.head.append(script);
    });
    return loading;
  }

  window.sitegen ??= {};
  sitegen.loadVega = loadVega;
}
