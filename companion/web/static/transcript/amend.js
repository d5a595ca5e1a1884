// The sheet on which a person says what really happened, when no offered answer fits.

import { html } from "../dom.js";
import { boardEditor } from "../editor.js";
import { viewpoint } from "../layout.js";
import { SIDES, startOf } from "../position.js";
import { button, choice, field, form, problemLine, sheet } from "../widgets.js";
import { t } from "../words.js";
import { nameIn } from "./describe.js";

const KINDS = ["play", "double", "take", "drop", "end"];

/** `draft` is an option to begin from. `send` gets the answer and where to complain, and tells whether it was taken. */
export function amend(title, line, draft, send) {
  sheet(title, (close) => {
    const start = draft.position ?? draft.before ?? startOf("backgammon");
    const editor = boardEditor(start, viewpoint(line.seating));
    const faces = [0, 1].map((index) => {
      const options = ["", 1, 2, 3, 4, 5, 6].map((face) =>
        html("option", { value: face, selected: face === draft.dice?.[index] }, face || t("dice.none")),
      );
      return html("select", { name: `die-${index}`, onchange: () => adapt() }, options);
    });
    const points = html("input", { name: "points", type: "number", min: 1, max: 12288, value: draft.points || 1 });
    const parts = {
      play: html(
        "div",
        { class: "stack" },
        html("div", { class: "pair" }, field(t("dice.first"), faces[0]), field(t("dice.second"), faces[1])),
        editor,
        draft.before && button("before", t("transcript.before"), () => editor.set(draft.before)),
      ),
      end: field(t("transcript.points"), points),
    };
    const problem = problemLine();
    const fields = form(
      { class: "stack amending" },
      submit,
      choice("kind", t("transcript.what"), KINDS.map((kind) => [kind, t(`transcript.kind.${kind}`)]), draft.kind, () => adapt()),
      choice("player", t("transcript.who"), SIDES.map((side) => [side, html("bdi", {}, nameIn(line, side))]), draft.player),
      Object.values(parts),
      problem,
      html("button", { class: "primary", "data-id": "save" }, t("transcript.save")),
    );

    function adapt() {
      const kind = fields.elements.kind.value;
      for (const [name, part] of Object.entries(parts)) part.hidden = name !== kind;
      for (const face of faces) face.required = kind === "play" && faces.some((each) => each.value);
      points.required = kind === "end";
      points.disabled = kind !== "end";
    }

    async function submit() {
      const kind = fields.elements.kind.value;
      const answer = { t: draft.t, kind, player: fields.elements.player.value };
      if (kind === "play") answer.position = editor.position;
      if (kind === "play" && faces[0].value) answer.dice = faces.map((face) => Number(face.value));
      if (kind === "end") answer.points = Number(points.value);
      if (await send(answer, problem.say)) close();
    }

    adapt();
    return fields;
  });
}
