// The frames that have arrived, and which to ask Python for next.

const AHEAD = 150;
const BEHIND = 40;
const KEPT = 3000;

class Frames {
  constructor(count) {
    this.count = count;
    this.byKey = new Map();
  }

  static key(index, option) {
    return option === null ? `${index}` : `${index}@${option}`;
  }

  get(index, option = null) {
    return this.byKey.get(Frames.key(index, option));
  }

  add({ frames, pieces }) {
    if (this.byKey.size > KEPT) this.byKey.clear();
    for (const [key, frame] of Object.entries(frames)) {
      const blocks = Object.entries(frame.blocks).map(([name, piece]) => [name, pieces[piece]]);
      const shapes = frame.shapes.map((piece) => pieces[piece]);
      this.byKey.set(key, { ...frame, blocks, shapes });
    }
  }

  // The nearest stretch of missing frames. Once a request is due it reaches far, so few are made.
  wanted(index, option) {
    if (option !== null && !this.get(index, option)) return { start: index, option };
    for (let distance = 0; distance <= AHEAD / 2; distance++) {
      if (this.lacks(index + distance)) return this.stretch(index + distance, 1, AHEAD);
      if (distance <= BEHIND && this.lacks(index - distance)) return this.stretch(index - distance, -1, AHEAD);
    }
    return this.lacks(this.count - 1) && this.count <= KEPT ? this.stretch(this.count - 1, -1, 1) : null;
  }

  lacks(index) {
    return index >= 0 && index < this.count && !this.get(index);
  }

  stretch(start, direction, most) {
    let stop = start;
    while (this.lacks(stop) && Math.abs(stop - start) < most) stop += direction;
    return { start, stop };
  }
}
