// Shares the blocks between the two columns so that nothing scrolls. Near the root the table is
// long and the tree short; further down it is the other way round.

const DENSITIES = ["large", "", "fewer-asides", "tight fewer-asides", "tight no-asides"];
const MOVABLE = ["options", "formula", "scores"];
// Which of those go under the tree, from the most usual arrangement to the least.
const ARRANGEMENTS = [
  ["scores"], [], ["formula"], ["formula", "scores"], ["options", "formula"], MOVABLE, ["options", "scores"], ["options"],
];

const USUAL = { onRight: ARRANGEMENTS[0], hideRows: false };
const RIGHT_SHARE = 0.525; // As in player.css.

// `tree.whole` is the height of all that has grown, and `tree.least` that of the current step.
// `before` is what the last step at this node settled on: it stays if it can, so that nothing hops.
function bestArrangement(stage, frame, hasCode, tree, before) {
  const room = stage.clientHeight;
  const gap = parseFloat(getComputedStyle(stage.firstElementChild).rowGap);
  const densities = DENSITIES.slice(before ? DENSITIES.indexOf(before.density) : 0);
  const arrangements = before ? [before.onRight, ...ARRANGEMENTS] : ARRANGEMENTS;
  const names = [...(hasCode ? ["code"] : []), "rows", "versus", ...MOVABLE];

  // The blocks are measured in a copy, which is gone before it could be painted.
  const copy = document.createElement("div");
  const html = Object.fromEntries(frame.blocks);
  copy.innerHTML = names.map((name) => `<div data-block="${name}">${html[name]}</div>`).join("");
  copy.style = `position: fixed; width: ${(1 - RIGHT_SHARE) * (stage.clientWidth - 2 * gap)}px`;
  stage.after(copy);
  const measured = {};
  function heightsAt(density) {
    copy.className = density;
    const isTooWide = density === "large" && copy.scrollWidth > copy.clientWidth;
    return !isTooWide && Object.fromEntries(names.map((name, at) => [name, copy.children[at].getBoundingClientRect().height]));
  }

  let best = { cost: Infinity };
  for (const hideRows of hasCode && html.code ? [false, true] : [false]) {
    for (const density of densities) {
      const heights = (measured[density] ??= heightsAt(density));
      const total = (some) => some.reduce((sum, name) => sum + (heights[name] && heights[name] + gap), 0);
      for (const onRight of heights ? arrangements : []) {
        const onLeft = names.filter((name) => !["versus", ...onRight].includes(name) && !(hideRows && name === "rows"));
        const spare = room - total(["versus", ...onRight]);
        const overflow = Math.max(0, total(onLeft) - gap - room) + Math.max(0, tree.least - spare);
        const cropped = Math.max(0, Math.min(tree.whole, room) - spare);
        const cost = 1000 * overflow + cropped;
        if (cost < best.cost - 0.5) best = { cost, density, onRight, hideRows };
      }
      if (best.cost === 0) break;
    }
    if (best.cost === 0) break;
  }
  copy.remove();
  return best;
}

function arrange(stage, blocks, { density, onRight, hideRows }) {
  stage.className = `stage ${density}`;
  blocks.rows.hidden = hideRows;
  [...stage.children].forEach((column, isRight) => {
    const wanted = MOVABLE.filter((name) => onRight.includes(name) === !!isRight).map((name) => blocks[name]);
    if (wanted.some((block) => block.parentElement !== column)) column.append(...wanted);
  });
}
