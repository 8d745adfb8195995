// A board and its key, from the data of board.py. A mark is [symbol, row, column].
// A square is its number, row * side + column.

const UNIT = 100;
const MOST_LABELS = 16;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const drawing = (side, content) => Object.assign(
  svg("svg", { viewBox: [-UNIT / 2, -UNIT / 2, side * UNIT, side * UNIT].join(" "), "aria-hidden": true }),
  { innerHTML: content });

const keyItems = (data, isWanted = () => true) => data.key.filter(([meaning]) => isWanted(meaning))
  .map(([meaning, sample]) => html("li", {}, drawing(1, sample), meaning));

class Board {
  // With `choose`, each square is a button.
  constructor(data, choose) {
    this.data = data;
    const size = data.side * UNIT;
    const picture = drawing(data.side, `<defs>${data.figures}</defs>
      <rect x="${-UNIT / 2}" y="${-UNIT / 2}" width="${size}" height="${size}" fill="${data.colour}"/>
      <g>${this.#drawn(data.ground)}</g><g class="marks"></g>`);
    this.layer = picture.lastChild;
    this.cells = choose ? data.squares.map((_, square) => this.#cell(square, choose)) : [];
    this.element = html("div", { class: "board", style: `--side: ${data.side}` },
      this.#labels("columns"), this.#labels("rows"), picture,
      html("div", { class: "cells" }, ...this.cells));
  }

  square = (row, col) => row * this.data.side + col;

  place = (square) => [Math.floor(square / this.data.side), square % this.data.side];

  show(marks) {
    const layerOf = ([symbol]) => this.data.symbols[symbol].layer;
    this.marks = [...marks].sort((first, second) => layerOf(first) - layerOf(second));
    this.layer.innerHTML = this.#drawn(this.marks);
    if (!this.cells.length) return;
    this.inWords().forEach((words, square) => {
      this.cells[square].ariaLabel = [this.data.squares[square], ...words].join(", ");
    });
  }

  // For each square, what is on it, from the top down.
  inWords() {
    const words = Array.from({ length: this.data.side ** 2 }, () => []);
    for (const [symbol, row, col] of this.marks) {
      const { said } = this.data.symbols[symbol];
      if (said) words[this.square(row, col)].unshift(said);
    }
    return words;
  }

  #drawn(marks) {
    return marks.map(([symbol, row, col]) => {
      const { kind, svg: shapes } = this.data.symbols[symbol];
      return `<g class="${kind}" data-place="${row},${col}"
        transform="translate(${col * UNIT} ${row * UNIT})">${shapes}</g>`;
    }).join("");
  }

  #labels(line) {
    const every = Math.ceil(this.data.side / MOST_LABELS);
    return html("div", { class: line, "aria-hidden": true },
      ...this.data[line].map((label, at) => html("span", {}, at % every ? "" : label)));
  }

  // Tab stops at one square of a board, and the arrows lead to the others.
  #cell(square, choose) {
    const cell = button("", () => choose(square), { tabindex: square ? -1 : 0 });
    cell.onfocus = () => this.cells.forEach((other) => { other.tabIndex = other === cell ? 0 : -1; });
    cell.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const within = (at, axis) => Math.max(0, Math.min(this.data.side - 1, at + ARROWS[event.key][axis]));
      this.cells[this.square(...this.place(square).map(within))].focus();
    };
    return cell;
  }
}
