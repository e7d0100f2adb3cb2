// The stylesheet and the script against MDN's compatibility data, for the oldest browsers supported.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import postcss from "postcss";
import parseValue from "postcss-value-parser";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const STATIC = fileURLToPath(new URL("../../static/", import.meta.url));
const FLOOR = { safari: 14, safari_ios: 14, chrome: 90, firefox: 91 };

/** Newer features that may stand outside `@supports`, and what an older browser does without
 * each. A name also covers those that begin with it. */
const ENHANCEMENTS = {
  "-webkit-tap-highlight-color": "Only phones flash at a tap.",
  "-webkit-touch-callout": "Only iOS has the callout.",
  ":focus-visible": "The browser draws its own ring.",
  ":has": "Without the script, a board that scrolls opens at its start after Hint or Undo.",
  ":view-transition": "Pages change at once.",
  "@page": "Safari prints a worksheet with its own margins.",
  "@view-transition": "Pages change at once.",
  "Navigator.share": "The script tests for it.",
  "SubmitEvent.submitter": "The script tests for it, and leaves the forms alone.",
  appearance: "The prefixed form stands beside it.",
  "break-after: avoid": "In print, a heading may stand at the foot of a page.",
  "color-scheme": "Scroll bars stay light.",
  cursor: "A phone has no pointer.",
  "forced-color": "The browser has no forced colours.",
  gap: "In Safari 14.0, neighbours in a row stand closer.",
  "overflow-wrap: anywhere": "`break-word` stands before it.",
  "overscroll-behavior": "The page may scroll behind the menu.",
  "prefers-contrast": "High contrast is also a setting.",
  "print-color-adjust": "The prefixed form stands beside it.",
  scripting: "Without the script, a board that scrolls opens at its start after Hint or Undo.",
  "scroll-initial-target": "A long list of clues opens at its top.",
  "scroll-margin": "In Safari 14.0 a page that scrolls jumps to the cell that was pressed.",
  "user-select": "The prefixed form stands beside it.",
};

/** The browsers of the floor that lack a feature. */
function lacking(feature) {
  const has = (browser) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        ({ version_added: added, version_removed: removed, flags, prefix, alternative_name }) =>
          !flags &&
          !prefix &&
          !alternative_name &&
          parseFloat(String(added).replace("≤", "")) <= FLOOR[browser] &&
          !(parseFloat(removed) <= FLOOR[browser]),
      );
  return Object.keys(FLOOR).filter((browser) => !has(browser));
}

/** The entry with this name, however deep it lies. */
function search(tree, name) {
  const children = Object.entries(tree).filter(([key]) => key !== "__compat");
  return tree[name] ?? children.map(([, child]) => search(child, name)).find(Boolean);
}

const UNITS = {
  "[sdl]v[hw]": "viewport_percentage_units_small",
  "cq\\w+": "container_query_length_units",
  "r?lh": "lh",
};

function* featuresOfValue(property, value) {
  const nodes = [];
  parseValue(value).walk((node) => void nodes.push(node));
  for (const { type, value: word } of nodes) {
    if (type === "function" && word) yield [`${word}()`, search(data.css.types, word)];
    if (type !== "word") continue;
    yield [`${property}: ${word}`, data.css.properties[property]?.[word]];
    for (const [unit, name] of Object.entries(UNITS)) {
      if (new RegExp(`\\d${unit}$`).test(word)) yield [word, data.css.types.length[name]];
    }
  }
}

function* featuresOfCss(parent) {
  for (const node of parent.nodes ?? []) {
    if (node.type === "decl") {
      yield [node.prop, data.css.properties[node.prop]];
      if (node.prop === "gap") yield ["gap", data.css.properties.gap.flex_context];
      yield* featuresOfValue(node.prop, node.value);
    } else if (node.type === "rule") {
      if (parent.type === "rule") yield ["nesting", data.css.selectors.nesting];
      for (const [, name] of node.selector.matchAll(/::?([\w-]+)/g)) {
        yield [`:${name}`, data.css.selectors[name]];
      }
    } else if (node.type === "atrule") {
      const rule = data.css["at-rules"][node.name];
      yield [`@${node.name}`, rule];
      for (const [, name] of node.params.matchAll(/\(([\w-]+):/g)) yield [name, rule?.[name]];
      if (/[<>]/.test(node.params)) yield ["range syntax", rule.range_syntax];
    }
    if (node.name !== "supports") yield* featuresOfCss(node);
  }
}

/** Each global, property and method of the browser that the script names, by the type checker. */
function featuresOfScript(entry) {
  const program = ts.createProgram([entry], { allowJs: true, target: ts.ScriptTarget.ESNext });
  const [checker, found] = [program.getTypeChecker(), []];
  const visit = (node) => {
    const [declared] =
      (ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations) || [];
    if (declared && program.isSourceFileDefaultLibrary(declared.getSourceFile())) {
      const { api, javascript } = data;
      const owner = declared.parent.name?.text?.replace(/Constructor$|^Readonly/, "");
      // The data files a mixin's members, such as those of ParentNode, under Element.
      const members = api[owner] ?? javascript.builtins[owner] ?? api.HTMLElement;
      const name = node.text;
      const global = api[name] ?? javascript.builtins[name] ?? api.Window[name];
      found.push(owner ? [`${owner}.${name}`, members[name] ?? api.Element[name]] : [name, global]);
    }
    ts.forEachChild(node, visit);
  };
  program.getSourceFiles().forEach((file) => file.isDeclarationFile || visit(file));
  return found;
}

const tooNew = (features) => [
  ...new Set(
    [...features]
      .filter(([, feature]) => feature?.__compat && lacking(feature).length)
      .map(([name]) => name),
  ),
];

test("the check finds what the oldest browsers lack", () => {
  const css = "a:has(b) { color: light-dark(red, tan); inset: 1cqw; overflow: clip; top: 0 }";
  assert.deepEqual(tooNew(featuresOfCss(postcss.parse(css))), [
    ":has",
    "light-dark()",
    "inset",
    "1cqw",
    "overflow: clip",
  ]);
});

test("anything newer than the floor is a known enhancement", () => {
  const sheets = readdirSync(`${STATIC}css`, { recursive: true })
    .filter((name) => name.endsWith(".css"))
    .map((name) => readFileSync(`${STATIC}css/${name}`, "utf8"));
  const used = tooNew([
    ...featuresOfCss(postcss.parse(sheets.join(""))),
    ...featuresOfScript(`${STATIC}js/main.js`),
  ]);
  const known = Object.keys(ENHANCEMENTS);
  assert.deepEqual(
    used.filter((name) => !known.some((start) => name.startsWith(start))),
    [],
  );
  assert.deepEqual(
    known.filter((start) => !used.some((name) => name.startsWith(start))),
    [],
  );
});
