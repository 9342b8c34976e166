// Keys work without a click first, and leave fields and open menus alone.

const ACTIONS_BY_KEY = {
  ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next",
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
  Home: "first", End: "last",
  f: "fullscreen",
};

// A menu keeps the focus after a choice, but once it is closed nobody is typing in it.
const TYPING = `
  textarea, select, [contenteditable], [role=dialog] *, [role=listbox] *, [role=menu] *,
  input:not([type=range], [type=radio], [type=checkbox], [role=combobox][aria-expanded=false])`;

function actionFor(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return null;
  const target = event.composedPath()[0];
  if (target.matches?.(TYPING)) return null;
  return event.key === " " && event.shiftKey ? "back" : ACTIONS_BY_KEY[event.key];
}
