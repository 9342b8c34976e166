// The view of the tree. It holds still while the current node is in sight, and follows when not.

const MARGIN = 5;
const DRAG_STARTS_AT = 5;

class Camera {
  constructor(svg, onTap) {
    this.svg = svg;
    this.canvas = svg.firstElementChild;
    this.x = this.y = 0;
    this.scale = 1;
    this.chosenScale = null; // The user's, until they hand the view back.
    this.pointers = new Map();

    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500), this.within(event));
    }, { passive: false });
    svg.onpointerdown = (event) => {
      this.pointers.set(event.pointerId, this.within(event));
      this.pressed = event.target;
      this.travelled = 0;
      svg.setPointerCapture(event.pointerId);
    };
    svg.onpointermove = (event) => this.drag(event);
    svg.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    svg.onpointerup = (event) => {
      if (this.pointers.delete(event.pointerId) && this.travelled < DRAG_STARTS_AT) onTap(this.pressed);
    };
  }

  // Never so small that the text is smaller than the page's: a tree that does not fit is panned.
  scaleFor(frame, unit, width, height, smallest = 1) {
    const [treeWidth, treeHeight] = frame.size;
    const fits = Math.min((width - 2 * MARGIN) / Math.max(treeWidth, 400), (height - 2 * MARGIN) / treeHeight);
    return Math.max(smallest * unit, Math.min(fits, 1.6 * unit));
  }

  follow(frame, scale) {
    const sameLayout = String(frame.size) === String(this.frame?.size) && scale === this.usualScale;
    this.frame = frame;
    this.usualScale = scale;
    this.scale = this.chosenScale ?? scale;
    const { width, height } = this.svg.getBoundingClientRect();
    const [left, top, right, bottom] = frame.focus.map((edge) => edge * this.scale);
    const treeWidth = frame.size[0] * this.scale;
    if (!sameLayout || (!this.chosenScale && treeWidth <= width - 2 * MARGIN)) this.x = (width - treeWidth) / 2 - frame.left * this.scale;
    if (!sameLayout || !this.chosenScale) this.y = MARGIN;
    const grownFits = (frame.bounds[2] - frame.bounds[0]) * this.scale <= width - 2 * MARGIN;
    const [from, to] = grownFits ? [frame.bounds[0] * this.scale, frame.bounds[2] * this.scale] : [left, right];
    this.x = Math.max(Math.min(this.x, width - MARGIN - to), MARGIN - from);
    this.y = Math.max(Math.min(this.y, height - MARGIN - bottom), MARGIN - top);
    this.apply(sameLayout);
  }

  // Once to see all that has grown; again to hand the view back to the lesson.
  fit() {
    if (this.chosenScale) {
      this.chosenScale = null;
      return this.follow(this.frame, this.usualScale);
    }
    const { width, height } = this.svg.getBoundingClientRect();
    const [left, top, right, bottom] = this.frame.bounds;
    const fits = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
    this.scale = this.chosenScale = Math.min(fits, this.usualScale);
    this.x = (width - (left + right) * this.scale) / 2;
    this.y = MARGIN - top * this.scale;
    this.apply(true);
  }

  zoom(factor, [x, y] = [this.svg.clientWidth / 2, this.svg.clientHeight / 3]) {
    const scale = Math.max(0.1, Math.min(6, this.scale * factor));
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    this.scale = this.chosenScale = scale;
    this.apply(false);
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const now = this.within(event);
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const [, other] = [...this.pointers].find(([id]) => id !== event.pointerId) ?? [];
    this.pointers.set(event.pointerId, now);
    this.travelled += distance(now, before);
    if (other) return this.zoom(distance(now, other) / (distance(before, other) || 1), other);
    this.x += now[0] - before[0];
    this.y += now[1] - before[1];
    this.apply(false);
  }

  within(event) {
    const box = this.svg.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  apply(glides) {
    this.canvas.classList.toggle("glides", glides);
    this.canvas.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }
}
