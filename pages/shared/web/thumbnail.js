// The small tree beside the editor. Python has escaped the drawing's text.

export default function ({ parentElement, data }) {
  const figure = parentElement.querySelector("figure");
  figure.dataset.theme = getComputedStyle(figure).colorScheme;
  figure.innerHTML = data.drawing;
  figure.append(Object.assign(document.createElement("figcaption"), { textContent: data.caption }));
}
