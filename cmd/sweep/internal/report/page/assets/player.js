// The player. It knows no game: it draws the steps of a transcript (see
// replay/transcript.go), which have shapes, text or only a caption.

const colourOf = (colour) => (/^#([0-9a-f]{6}|[0-9a-f]{8})$/i.test(colour) ? colour : "none");

function drawShape({ kind, x, y, w = 0, h = 0, text = "", fill, stroke, thickness = 1, dashed }) {
  const style = {
    fill: colourOf(fill),
    stroke: colourOf(stroke),
    "stroke-width": thickness,
    "stroke-dasharray": dashed && `${4 * thickness} ${3 * thickness}`,
  };
  switch (kind) {
    case "rect":
      return svg("rect", { x: Math.min(x, x + w), y: Math.min(y, y + h), width: Math.abs(w), height: Math.abs(h), ...style });
    case "circle":
      return svg("circle", { cx: x, cy: y, r: Math.abs(w) / 2, ...style });
    case "line":
      return svg("line", { x1: x, y1: y, x2: x + w, y2: y + h, ...style });
    case "label":
      return svg("text", { x, y, dy: "0.35em", "font-size": Math.abs(h), ...style }, text);
  }
  return null;
}

function drawScene(scene, shapes, caption) {
  const board = svg("svg", { viewBox: `0 0 ${Math.abs(scene.width)} ${Math.abs(scene.height)}`, role: "img", "aria-label": caption });
  for (let i = 0; i < scene.runs.length; i += 2) {
    for (const shape of shapes.slice(scene.runs[i], scene.runs[i] + scene.runs[i + 1])) board.append(drawShape(shape) ?? "");
  }
  return board;
}

// A drawing in text must keep its lines, but a view in JSON is one long one.
const hasJSON = (text) => /^[[{].*"/m.test(text);

// Space presses any button but that of the game being watched, which would only start it again.
const playsOrPauses = (event) => event.key === " " && !event.target.matches('select, button:not([aria-pressed="true"])');

class Player {
  static logLines = 13;

  #transcript = null;
  #at = 0;
  #timer = null;
  #paced = false; // whether the reader has chosen a speed
  #stepped;

  // stepped hears of each step that the reader goes to, counted from 1.
  constructor(stepped) {
    this.#stepped = stepped;
    const seekBy = (id, event, step) => byId(id).addEventListener(event, () => this.#seek(step()));
    seekBy("to-start", "click", () => 0);
    seekBy("back", "click", () => this.#at - 1);
    seekBy("forward", "click", () => this.#at + 1);
    seekBy("to-end", "click", () => Infinity);
    seekBy("slider", "input", () => byId("slider").valueAsNumber - 1);
    byId("play").addEventListener("click", () => this.#toggle());
    byId("speed").addEventListener("change", () => (this.#paced = true));
    byId("zoom").addEventListener("change", ({ target }) => {
      byId("player").classList.toggle("enlarged", target.value > 1);
      byId("player").style.setProperty("--zoom", target.value);
    });
    // The log holds still from the press on, or the line would be gone before the click.
    byId("log").addEventListener("pointerdown", () => this.pause());
    // The section takes the focus from a click on anything in it.
    byId("watch").addEventListener("keydown", (event) => this.#press(event));
    // A button is pressed when Space comes up.
    byId("watch").addEventListener("keyup", (event) => playsOrPauses(event) && event.preventDefault());
  }

  // load shows a transcript at a step counted from 1, or hides the player if given null.
  load(transcript, step) {
    this.pause();
    this.#transcript = transcript;
    byId("player").hidden = !transcript;
    if (!transcript) return;
    const { steps } = transcript;
    if (steps.length === 0) steps.push({ caption: "This game shows nothing." });
    byId("player").classList.toggle("boardless", !steps.some((step) => step.scene || step.text));
    if (!this.#paced) byId("speed").value = steps.length > 120 ? 10 : 4;
    byId("slider").max = steps.length;
    byId("cut").textContent = this.#shortfall();
    byId("cut").hidden = byId("cut").textContent === "";
    this.#show(Math.min(step - 1, this.#last));
  }

  // #shortfall says what the transcript lacks, if anything.
  #shortfall() {
    const { steps, cut, skipped, end } = this.#transcript;
    const rest = "sweep replay shows all of it as text.";
    if (cut) return `This game is too long for the page, which has only its first ${plural(steps.length, "step")}. ${rest}`;
    if (!end) return "The game failed after the last step shown here.";
    return skipped ? `This game is long, so the page leaves out ${plural(skipped, "step")} before its ending. ${rest}` : "";
  }

  get #last() {
    return this.#transcript.steps.length - 1;
  }

  #seek(step) {
    this.pause();
    this.#go(clamp(step, 0, this.#last));
  }

  #go(at) {
    this.#show(at);
    this.#stepped(at + 1);
  }

  #press(event) {
    if (!this.#transcript || event.target.matches("select") || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: Infinity }[event.key];
    if (step !== undefined) this.#seek(step);
    else if (playsOrPauses(event)) this.#toggle();
    else return;
    event.preventDefault();
  }

  #toggle() {
    if (this.#timer !== null) return this.pause();
    if (this.#at === this.#last) this.#go(0);
    byId("play").textContent = "Pause";
    byId("caption").setAttribute("aria-live", "off");
    this.#wait();
  }

  #wait() {
    this.#timer = setTimeout(() => {
      this.#go(Math.min(this.#at + 1, this.#last));
      if (this.#at === this.#last) this.pause();
      else this.#wait();
    }, 1000 / byId("speed").value);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("play").textContent = "Play";
    byId("caption").setAttribute("aria-live", "polite");
  }

  #show(at) {
    const { steps, shapes, legends } = this.#transcript;
    const { caption } = steps[at];
    const { scene, text } = steps.findLast((step, i) => i <= at && (step.scene || step.text)) ?? {};
    this.#at = at;
    put(byId("board"), scene ? drawScene(scene, shapes, caption) : html("pre", { class: hasJSON(text) && "wrapped" }, text));
    byId("legend").textContent = scene ? legends[scene.legend] : "";
    byId("caption").textContent = caption;
    byId("slider").value = at + 1;
    byId("position").textContent = `Step ${count(at + 1)} of ${count(steps.length)}`;

    const first = Math.max(0, Math.min(at - (Player.logLines >> 1), steps.length - Player.logLines));
    const line = (step, i) => html("li", { "data-step": i + 1, class: i === at && "current", click: () => this.#seek(i) }, step.caption);
    put(byId("log"), steps.slice(first, first + Player.logLines).map((step, i) => line(step, first + i)));
  }
}
