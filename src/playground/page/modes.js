// The three things that the playground takes, and the commands that go with each.

/** `file` is what the programs and their messages call the text.
 * `command` makes a whole command of some arguments, and `data` are those that give the page's data.
 * `beforeColumn` gives the part of a line before the column in a message. `advice` follows a refusal.
 * @typedef {{name: string, title: string, file: string, placeholder: string, hint: string,
 *   symbols: string[], indents: boolean, isOneLine?: boolean, data: string[], advice?: (text: string) => string,
 *   beforeColumn: (line: string, column: number) => string,
 *   command: (words: string[], text: string) => Command}} Mode */

const LEVELS = ["0", "1", "2", "s"];

/** What the menus choose for C. Each is a menu's id, and a field of the session and of a link. */
const C_CHOICES = /** @type {const} */ (["level", "machine"]);

/** The grammar tool's names for the methods, and the textbooks'. */
const METHODS = { ll1: "LL(1)", lr0: "LR(0)", slr: "SLR(1)", lalr: "LALR(1)", lr1: "LR(1)" };

/** As pack.py lists them, each with its folders of headers in the order that lrcc would search them.
 * @returns {Record<string, {title: string, triple: string, folders: string[]}>} */
const machines = () => JSON.parse(archivedText("machines.json"));

const NO_BISON = "playground: note: this looks like a file for Bison, which the playground lacks. " +
  "Keep only its rules, without their actions; or use the installed lrcc-grammar.";

/** @param {string} line @param {number} column */
const charactersBefore = (line, column) => [...line].slice(0, column - 1).join("");

/** @param {string} line @param {number} column */
const bytesBefore = (line, column) => new TextDecoder().decode(new TextEncoder().encode(line).subarray(0, column - 1));

/** @type {Mode} */
const GRAMMAR_MODE = {
  name: "grammar", title: "Grammar", file: "grammar.txt", placeholder: "S -> a S b | ε",
  hint: "", symbols: ["→", "|", "ε"], indents: false,
  data: ["page", "--format=json", "--part=grammar"], beforeColumn: charactersBefore,
  advice: (text) => (/^%[%{]/m.test(text) ? NO_BISON : ""),
  command([command, ...rest], text) {
    return { words: ["lrcc-grammar", command, this.file, ...rest], files: { [this.file]: text } };
  },
};

/** @type {Mode} */
const PATTERN_MODE = {
  name: "pattern", title: "Pattern", file: "<pattern>", isOneLine: true, placeholder: "(a|b)*abb",
  hint: "a|b  a*  a+  a?  (ab)  [a-z]  [^a]  .  \\*", symbols: ["ε"], indents: false,
  data: ["--format=json"], beforeColumn: charactersBefore,
  command: (words, text) => ({ words: ["lrcc-grammar", "regex", ...words, "--", text], files: {} }),
};

/** @type {Mode} */
const C_MODE = {
  name: "c", title: "C", file: "main.c", placeholder: "int main(void) { return 0; }",
  hint: "Tab indents. Press Esc, then Tab, to leave the editor.", symbols: [], indents: true,
  data: ["--explore", "--format=json"], beforeColumn: bytesBefore,
  command(words, text) {
    const { triple, folders } = machines()[session.machine];
    const forMachine = [`--target=${triple}`, ...folders.flatMap((folder) => ["-isystem", folder])];
    return { words: ["lrcc", "-Wall", `-O${session.level}`, ...forMachine, ...words, this.file], files: { [this.file]: text } };
  },
};

/** @param {Mode} mode @param {string[]} words @param {string} text @param {Record<string, string>} moreFiles */
function runInMode(mode, words, text, moreFiles = {}) {
  const command = mode.command(words, text);
  return runCommand(command.words, { ...command.files, ...moreFiles });
}
