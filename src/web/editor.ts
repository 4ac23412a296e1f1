// The recipe's editor.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^#[\da-f]{3,8}\b/i, "color"],
  [/^#.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^\{[^{}]*\}/, "meta"],
  [/^(--[a-z][\w-]*|-[io](?=\s))/, "keyword"],
  [/^[a-z_][\w-]*(?=\s+=\s)/i, "variableName.definition"],
  [/^[a-z_][\w-]*(?==[^=])/i, "propertyName"],
  [/^[a-z_]\w*(?=\()/i, "variableName.function"],
  [/^[a-z_]\w*/i, null],
  [/^\d*\.?\d+%?/, "number"],
];

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#8f959e", fontStyle: "italic" },
  { tag: tags.keyword, color: "#f0a35e" },
  { tag: tags.string, color: "#a5c882" },
  { tag: tags.meta, color: "#d7a0e8" },
  { tag: [tags.number, tags.color], color: "#e6cd8a" },
  { tag: tags.propertyName, color: "#8fc7c0" },
  { tag: tags.function(tags.variableName), color: "#8db7f0" },
  { tag: tags.definition(tags.variableName), color: "#fff", fontWeight: "600" },
]);

export class Editor {
  private view: EditorView;

  constructor(
    parent: HTMLElement,
    private onEdit: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Does not count as an edit. It starts a new history, in which Undo leads to the earlier text. */
  open(text: string, earlier: string): void {
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), EditorView.lineWrapping],
      [history(), keymap.of([...defaultKeymap, ...historyKeymap])],
      [language, syntaxHighlighting(colours), EditorView.darkTheme.of(true)],
      EditorView.contentAttributes.of({ "aria-label": "Recipe" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.onEdit(state.doc.toString());
      }),
    ];
    const state = EditorState.create({ doc: earlier, extensions });
    const changes = text === earlier ? [] : { from: 0, to: state.doc.length, insert: text };
    this.view.setState(state.update({ changes, annotations: isolateHistory.of("full") }).state);
  }

  /** An edit, which can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  /** Lines count from 1. Any other number clears the mark. */
  markError(line: number, message: string): void {
    const { state } = this.view;
    const lines = line >= 1 && line <= state.doc.lines ? [state.doc.line(line)] : [];
    const marks = lines.map(({ from, to }) => ({ from, to, severity: "error" as const, message }));
    this.view.dispatch(setDiagnostics(state, marks));
  }
}
