// The browser owns the current step. Python hears of it a moment later, and sends frames on request.

const REPORT_AFTER = 250;
const ASK_AGAIN_AFTER = 4000;
const AUTOPLAY_EVERY = 2500;
const PLAN_AFTER = 10;
const OVERVIEW_SCALE = 0.45; // The last step shrinks to show all, down to this.
const PHONE_SCALE = 0.8;
const isPhone = matchMedia("(max-width: 760px)");

class Player {
  constructor(root) {
    this.root = root;
    this.stage = this.find(".stage");
    this.blocks = Object.fromEntries([...root.querySelectorAll("[data-block]")].map((e) => [e.dataset.block, e]));
    this.blocks.code.hidden = !window.treestepsShowsCode; // Outlives a visit to another page.
    this.find("[data-do=code]").ariaPressed = !this.blocks.code.hidden;
    this.written = {};
    this.drawn = new Map();
    this.requests = 0;
    this.choosing = new Choosing(this);
    this.camera = new Camera(this.find(".view > svg"), (target) => {
      const node = target.closest("[data-goto]");
      if (node) this.go(node.dataset.goto - this.firstStep);
    });
    this.listen();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  actions = {
    first: () => this.go(0),
    back: () => this.go(this.index - 1),
    next: () => this.choosing.holdsBack() || this.go(this.index + 1),
    last: () => this.go(this.frames.count - 1),
    play: () => this.setPlaying(!this.playing),
    pace: () => this.order({ do: "pace", byNode: !this.byNode }),
    code: () => {
      this.find("[data-do=code]").ariaPressed = window.treestepsShowsCode = this.blocks.code.hidden;
      this.blocks.code.hidden = !this.blocks.code.hidden;
      this.draw();
    },
    python: () => {
      this.root.classList.toggle("shows-python");
      this.draw();
    },
    whatIf: () => this.choosing.togglePanel(),
    close: () => this.choosing.togglePanel(),
    ask: () => this.choosing.toggleAsking(),
    undo: () => this.order({ do: "undo" }),
    reset: () => this.order({ do: "reset" }),
    openRound: () => this.order({ do: "open" }),
    fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.()),
    zoomIn: () => this.camera.zoom(1.25),
    zoomOut: () => this.camera.zoom(0.8),
    fit: () => this.camera.fit(),
  };

  listen() {
    this.listeners = new AbortController();
    const on = (type, handle) => document.addEventListener(type, handle, { capture: true, signal: this.listeners.signal });
    on("keydown", (event) => {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      this.actions[action]();
    });
    // Otherwise a space also presses whichever button was clicked last.
    on("keyup", (event) => event.key === " " && actionFor(event) && event.preventDefault());
    // Whatever is clicked outside, such as Export, must find Python up to date.
    on("pointerdown", (event) => this.unreported && !this.root.contains(event.target) && this.report());
    on("fullscreenchange", () => (this.find("[data-do=fullscreen]").ariaPressed = !!document.fullscreenElement));

    this.root.onclick = (event) => {
      const { do: action, option } = event.target.closest("button")?.dataset ?? {};
      const line = event.target.closest("tr[data-goto]");
      if (line) this.go(line.dataset.goto - this.firstStep);
      if (!event.target.closest("summary")) this.find("details").open = false;
      if (action) this.actions[action]();
      else this.choosing.clicked(event);
      if (option) this.pick(Number(option));
    };
    this.find(".scrubber").oninput = (event) => this.go(event.target.value - 1);
    this.blocks.options.onchange = (event) => this.pick(Number(event.target.value));
    this.find("[data-do=fullscreen]").style.display = this.root.requestFullscreen ? "" : "none";
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(this.root);
    document.fonts.ready.then(() => {
      if (this.frame) this.frame.plan = this.planned = null;
      this.draw();
    });
  }

  close() {
    this.listeners.abort();
    this.resizes.disconnect();
    [this.playing, this.unreported, this.asking, this.planning].forEach(clearTimeout);
    delete this.root.player;
  }

  receive(data, send) {
    this.send = send;
    this.root.dataset.theme = getComputedStyle(this.root).colorScheme;
    const isNew = data.lesson !== this.lesson;
    if (isNew || data.obeyed === this.command?.id) this.command = null;
    if (isNew) this.open(data);
    if (data.batch) this.frames.add(data.batch);
    const isAnswer = isNew || (this.asking && data.answers === this.requests);
    if (isAnswer) this.asking = clearTimeout(this.asking);
    this.show();
    if (isAnswer && !this.asking) this.report(); // Withdraws the request.
  }

  open({ lesson, count, start, byNode, labels, language, without, firstStep = 0 }) {
    Object.assign(this, { lesson, byNode, labels, firstStep, index: start, option: null, frames: new Frames(count) });
    this.camera.chosenScale = this.planned = null;
    this.root.lang = language;
    this.root.dataset.steps = this.find(".scrubber").max = count;
    this.find("[data-do=pace]").ariaPressed = byNode;
    for (const e of this.root.querySelectorAll("[data-text]")) e.textContent = labels[e.dataset.text];
    for (const e of this.root.querySelectorAll("[data-label]")) e.ariaLabel = e.title = labels[e.dataset.label];
    for (const e of this.find(".modes").children) e.hidden = without.includes(e.dataset.do ?? e.dataset.mode);
    this.setPlaying(false);
  }

  go(index) {
    this.index = Math.max(0, Math.min(index, this.frames.count - 1));
    this.option = null;
    this.isHurrying = performance.now() - this.movedAt < REPORT_AFTER;
    this.movedAt = performance.now();
    clearTimeout(this.unreported);
    this.unreported = setTimeout(() => this.report(), REPORT_AFTER);
    this.setPlaying(this.playing && this.index < this.frames.count - 1);
    this.show();
  }

  pick(option) {
    this.option = option;
    this.show();
  }

  setPlaying(on) {
    clearTimeout(this.playing);
    if (on && this.index === this.frames.count - 1) this.go(0);
    this.playing = on ? setTimeout(this.actions.next, AUTOPLAY_EVERY) : null;
    this.find("[data-do=play]").textContent = on ? this.labels.pause : this.labels.play;
  }

  // A command goes with every report until Python has carried it out, so a later one cannot bury it.
  order(command) {
    this.command = { ...command, id: Math.random() };
    this.report();
  }

  wanted() {
    return this.frames.wanted(this.index, this.option, this.isHurrying);
  }

  report() {
    this.unreported = clearTimeout(this.unreported);
    const wanted = this.wanted();
    clearTimeout(this.asking);
    this.asking = wanted && setTimeout(() => this.report(), ASK_AGAIN_AFTER);
    this.send({ lesson: this.lesson, index: this.index, request: ++this.requests, wanted, command: this.command });
  }

  // A frame that has not arrived yet costs no key: the step moves on, and the picture catches up.
  show() {
    this.option = this.choosing.viewOf(this.frames.get(this.index), this.option);
    const frame = this.frames.get(this.index, this.option);
    this.root.classList.toggle("is-waiting", !frame);
    this.root.dataset.step = this.find(".scrubber").value = this.index + 1;
    this.find(".counter").textContent = `${this.index + 1} / ${this.frames.count}`;
    if (frame && frame !== this.frame) {
      this.frame = frame;
      this.draw();
      document.dispatchEvent(new CustomEvent("treesteps:step", { detail: frame.name }));
    }
    if (!this.asking && this.wanted()) this.report();
  }

  // Most of the tree is as it was, and setting text is what takes the time.
  drawTree(shapes) {
    const { canvas } = this.camera;
    const wanted = new Set(shapes);
    for (const [shape, element] of this.drawn) {
      if (wanted.delete(shape)) continue;
      this.drawn.delete(shape);
      element.remove();
    }
    for (const shape of wanted) {
      const isEdge = shape.startsWith("<path");
      canvas.insertAdjacentHTML(isEdge ? "afterbegin" : "beforeend", shape);
      this.drawn.set(shape, isEdge ? canvas.firstChild : canvas.lastChild);
    }
  }

  // Trying arrangements takes longer than showing one, so the next step's is found in advance.
  plan(frame) {
    const { stage, camera } = this;
    const em = parseFloat(getComputedStyle(stage).fontSize);
    const [width, height, hasCode] = [stage.clientWidth, stage.clientHeight, !this.blocks.code.hidden];
    const setting = [em, width, height, hasCode, this.root.classList.contains("shows-python")].join();
    if (frame.plan?.setting === setting) return frame.plan;

    const scale = camera.scaleFor(frame, em / 16, RIGHT_SHARE * (width - em), 0.55 * height);
    const [, top, , bottom] = frame.focus;
    const tree = { whole: frame.bounds[3] * scale + 2 * MARGIN, least: (bottom - top) * scale + 2 * MARGIN };
    const nodeOf = (frame) => frame?.name.split("-")[0];
    const before = nodeOf(frame) === nodeOf(this.planned) && this.planned.plan.setting === setting && this.planned.plan;
    frame.plan = { ...bestArrangement(stage, frame, hasCode, tree, before), scale, setting };
    return frame.plan;
  }

  // The finished tree stays where it grew, unless only the whole stage can show all of it.
  endFitsBesideRows(frame) {
    const { stage } = this;
    const unit = parseFloat(getComputedStyle(stage).fontSize) / 16;
    const [left, top, right, bottom] = frame.bounds.map((edge) => edge * unit);
    const fits = right - left < RIGHT_SHARE * stage.clientWidth - 4 * MARGIN && bottom - top < stage.clientHeight - 2 * MARGIN;
    return frame.hasRows && fits && !isPhone.matches;
  }

  draw() {
    const { frame, blocks, stage, camera, written } = this;
    if (!frame) return;
    const isTreeOnly = frame.name === "end" && !this.endFitsBesideRows(frame);
    const plan = !isPhone.matches && !isTreeOnly && this.plan(frame);
    if (plan) this.planned = frame;
    for (const [name, html] of frame.blocks) {
      if (html !== written[name]) blocks[name].innerHTML = written[name] = html;
    }
    this.drawTree(frame.shapes);
    arrange(stage, blocks, plan || { ...USUAL, density: isTreeOnly ? "tree-only" : "" });

    const smallest = isTreeOnly ? OVERVIEW_SCALE : 1;
    let { scale } = plan;
    if (isPhone.matches) {
      scale = camera.scaleFor(frame, PHONE_SCALE, stage.clientWidth, Infinity, smallest);
      for (const block of Object.values(blocks)) block.tabIndex = block.scrollWidth > block.clientWidth ? 0 : -1;
      stage.style.setProperty("--grown-height", `${frame.bounds[3] * scale + 2 * MARGIN}px`);
    }
    const unit = parseFloat(getComputedStyle(stage).fontSize) / 16;
    camera.follow(frame, scale ?? camera.scaleFor(frame, unit, stage.clientWidth, stage.clientHeight, smallest));

    requestAnimationFrame(() => {
      clearTimeout(this.planning);
      this.planning = setTimeout(() => {
        const next = this.frames.get(this.index + 1);
        if (next && next.name !== "end" && !isPhone.matches && stage.isConnected) this.plan(next);
      }, PLAN_AFTER);
    });
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".ts");
  root.player ??= new Player(root);
  root.player.receive(data, (state) => setStateValue("at", state));
  return () => root.player?.close();
}
