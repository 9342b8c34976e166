// Shares the blocks between the two columns so that nothing scrolls. Near the root the table is
// long and the tree short; further down it is the other way round.

const DENSITIES = ["large", "", "fewer-asides", "tight fewer-asides", "tight no-asides"];
const MOVABLE = ["options", "formula", "scores"];
// Which of those go under the tree, from the most usual arrangement to the least.
const ARRANGEMENTS = [
  ["scores"], [], ["formula"], ["formula", "scores"], ["options", "formula"], MOVABLE, ["options", "scores"], ["options"],
];

// `tree.whole` is the height of all that has grown, and `tree.least` that of the current step.
// `before` is what the last step at this node settled on: it stays if it can, so that nothing hops.
function arrange(stage, blocks, tree, before) {
  const [left, right] = stage.children;
  const gap = parseFloat(getComputedStyle(left).rowGap);
  const densities = DENSITIES.slice(before ? DENSITIES.indexOf(before.density) : 0);
  const arrangements = before ? [before.onRight, ...ARRANGEMENTS] : ARRANGEMENTS;
  let best = { cost: Infinity };

  for (const hideRows of blocks.code.hidden ? [false] : [false, true]) {
    blocks.rows.hidden = hideRows;
    for (const density of densities) {
      stage.className = `stage ${density}`;
      if (density === "large" && blocks.rows.scrollWidth > blocks.rows.clientWidth) continue;
      const room = stage.clientHeight;
      const heights = Object.fromEntries(["code", "rows", ...MOVABLE].map((name) => [name, blocks[name].offsetHeight]));
      const total = (names) => names.reduce((sum, name) => sum + (heights[name] && heights[name] + gap), 0);
      for (const onRight of arrangements) {
        const onLeft = ["code", "rows", ...MOVABLE.filter((name) => !onRight.includes(name))];
        const spare = room - total(onRight);
        const overflow = Math.max(0, total(onLeft) - gap - room) + Math.max(0, tree.least - spare);
        const cropped = Math.max(0, Math.min(tree.whole, room) - spare);
        const cost = 1000 * overflow + cropped;
        if (cost < best.cost - 0.5) best = { cost, overflow, density, onRight, hideRows };
      }
      if (best.cost === 0) break;
    }
    if (best.overflow === 0) break;
  }

  stage.className = `stage ${best.density}`;
  blocks.rows.hidden = best.hideRows;
  for (const [column, belongs] of [[left, false], [right, true]]) {
    const wanted = MOVABLE.filter((name) => best.onRight.includes(name) === belongs).map((name) => blocks[name]);
    if (wanted.some((block) => block.parentElement !== column)) column.append(...wanted);
  }
  return best;
}
