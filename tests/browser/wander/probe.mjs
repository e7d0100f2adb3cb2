// Runs in each page before the site's own script, and gives the wanderer its eyes as `probe`.

export function installProbe() {
  const plainFetch = window.fetch.bind(window);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const parse = async (response) =>
    new DOMParser().parseFromString(await response.text(), "text/html");
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent.trim();
  let [requests, gate, openGate, scrolledAt] = [0, null, () => {}, -Infinity];

  window.fetch = async (...values) => {
    requests++;
    try {
      const response = await plainFetch(...values);
      const html = await response.text();
      response.text = async () => {
        while (gate) await gate;
        requests--;
        return html;
      };
      return response;
    } catch (error) {
      requests--;
      throw error;
    }
  };

  const probe = (window.probe = {
    clicks: 0,
    /** The twin's page, which is never drawn. */
    copy: document,
    isStill: () => performance.now() - scrolledAt > 250,
    isQuiet: () => !requests && !/cannot be reached/.test(all("#trouble")[0]?.textContent),

    /** Says whether it came true in time. It costs far less than Playwright's own waiting. */
    async until(isTrue, mostMs = 30000) {
      const deadline = performance.now() + mostMs;
      while (!isTrue() && performance.now() < deadline)
        await new Promise((go) => setTimeout(go, 10));
      return isTrue();
    },

    /** No reply is shown between aiming and touching, so a finger lands where it was aimed. */
    holdReplies() {
      gate ??= new Promise((open) => (openGate = open));
    },
    releaseReplies() {
      gate = null;
      openGate();
    },

    /** The controls that match and that a finger can reach. It scrolls to them if `seeks`. */
    async find(selector, { names, seeks, nth = 0 } = {}) {
      probe.holdReplies();
      await probe.until(probe.isStill);
      let found = all(selector).filter((each) => each.checkVisibility());
      if (names) found = found.filter((each) => new RegExp(names).test(nameOf(each)));
      if (seeks) found = found.splice(Math.floor(nth * found.length), 1);
      let hasScrolled = false;
      const reached = found.flatMap((control) => {
        const spot = () => {
          const { x, y, width, height } = control.getBoundingClientRect();
          const point = { x: x + width / 2, y: y + height / 2 };
          const hit = document.elementFromPoint(point.x, point.y);
          const isHit = control.contains(hit) || hit?.closest("label")?.control === control;
          return (isHit || control.closest(".map")) && point;
        };
        hasScrolled = seeks && !spot();
        if (hasScrolled) control.scrollIntoView({ block: "center" });
        const { name, value, id, dataset } = control;
        const number = all(".map .animal").indexOf(control.closest(".animal")) + 1;
        return spot()
          ? [{ ...spot(), number, name, value, id, mark: dataset.v, text: nameOf(control) }]
          : [];
      });
      // A tap straight after a scroll would be a touch that stops it, so the finger waits.
      if (hasScrolled) scrolledAt = performance.now();
      if (hasScrolled) await probe.until(probe.isStill);
      return reached;
    },

    tools: () =>
      all("[name=tool]:checked, [name=brush]:checked").map(({ name, value }) => [name, value]),

    /** What a page says of the game or the draft. */
    state(page) {
      const read = (selector, part) => all(selector, page).map(part).join(" ");
      return {
        revision: read("#board [name=rev]", (field) => field.value),
        marks: read("#board [data-v]:not([data-v='0'])", (cell) => `${cell.id}=${cell.dataset.v}`),
        animals: read("#board .animal", (animal) => animal.getAttribute("transform")),
        cells: read("#draft table [name=cell]", nameOf),
        lists: read("#draft .listed li, #notes li", (item) => item.textContent),
      };
    },

    async savedState() {
      return probe.state(await parse(await plainFetch(location.href, { cache: "no-store" })));
    },

    async open(path) {
      probe.copy = await parse(await plainFetch(path));
    },

    /** Sends the twin's form as a browser with no script would. Says whether that solved it. */
    async submit(fields) {
      const form = all("#board, #draft, form:has(button[name=copy])", probe.copy)[0];
      const body = new URLSearchParams(new FormData(form));
      for (const [name] of fields) body.delete(name);
      for (const [name, value] of fields) body.append(name, value);
      const url = form.getAttribute("action");
      probe.copy = await parse(await plainFetch(url, { method: "POST", body }));
      return probe.copy.title.startsWith("Solved");
    },
  });

  const watch = (type, note) => addEventListener(type, note, true);
  watch("scroll", () => (scrolledAt = performance.now()));
  watch("click", () => probe.clicks++);
  watch("pointerdown", ({ timeStamp }) => (probe.landedOnGlide = timeStamp - scrolledAt < 50));
}
