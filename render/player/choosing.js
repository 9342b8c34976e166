// The room's part in a lesson: choosing a split, and voting before the scores are shown.

class Choosing {
  constructor(player) {
    this.player = player;
    this.panel = player.blocks.choices;
    this.isAsking = false;
    this.answered = new Set();
    this.panel.onsubmit = (event) => event.preventDefault();
    this.panel.onkeydown = (event) => {
      if (event.key === "Escape") this.togglePanel();
      if (event.key === "Enter" && event.target.matches("input")) {
        event.preventDefault();
        this.choose("own", event.target.closest("[data-candidate]"));
      }
    };
  }

  togglePanel() {
    this.player.find("nav [data-do=whatIf]").ariaPressed = this.panel.hidden;
    this.panel.hidden = !this.panel.hidden;
  }

  toggleAsking() {
    const { player } = this;
    player.find("[data-do=ask]").ariaPressed = this.isAsking = !this.isAsking;
    this.answered.clear();
    player.go(player.index);
  }

  nodeOf(frame) {
    return `${this.player.lesson} ${frame.name.split("-")[0]}`;
  }

  // Until the class has voted, every step of a node shows the question in its place.
  viewOf(frame, option) {
    const isOpen = this.isAsking && frame?.candidates > 1 && !this.answered.has(this.nodeOf(frame));
    return isOpen ? "ask" : option;
  }

  // True if "next" has something to do before the step may move on.
  holdsBack() {
    const { player } = this;
    if (player.option === "ask") {
      player.find(".poll")?.animate({ opacity: [1, 0.2, 1] }, 400);
      player.setPlaying(false);
      return true;
    }
    const hidesTheStep = typeof player.option === "string" && !player.frame.name.endsWith("-rows");
    if (hidesTheStep) player.go(player.index);
    return hidesTheStep;
  }

  clicked({ target }) {
    const { player } = this;
    const { guess, take, choose } = target.closest("button")?.dataset ?? {};
    if (guess) {
      this.answered.add(this.nodeOf(player.frame));
      player.pick(`guess-${guess}`);
    }
    if (take) this.send({ option: Number(take) });
    if (choose) this.choose(choose, target.closest("[data-candidate]"));
  }

  choose(how, offer) {
    if (how === "leaf") return this.send({ leaf: true });
    const candidate = Number(offer.dataset.candidate);
    if (how === "best") return this.send({ candidate });
    const inputs = [...offer.querySelectorAll("input")];
    const [cut] = inputs.filter((input) => input.type === "number");
    const apart = inputs.filter((input) => input.checked).map((input) => Number(input.value));
    // Both branches must get rows.
    if (cut && cut.valueAsNumber >= Number(cut.min) && cut.valueAsNumber < Number(cut.max)) {
      this.send({ candidate, threshold: cut.valueAsNumber });
    } else if (!cut && apart.length && apart.length < inputs.length) {
      this.send({ candidate, apart });
    } else {
      offer.animate({ translate: ["0", "0.4em", "-0.4em", "0"] }, 250);
      inputs[0].focus();
    }
  }

  send(choice) {
    if (!this.panel.hidden) this.togglePanel();
    this.player.order({ do: "choose", ...choice });
  }
}
