// Hands commands to the worker, one at a time, and stops any that takes too long.

/** @typedef {{status: number, output: string, errors: string}} Result */
/** @typedef {{words: string[], files: Record<string, string>}} Command */

const MOST_SECONDS = 5;

/** A command that is out of date gets this long, since a new worker takes a while to warm up. */
const PATIENCE_MS = 400;

const runner = {
  /** @type {Worker | null} */
  worker: null,
  /** The first is running.
   * @type {{command: Command, resolve: (result: Result) => void}[]} */
  queue: [],
  watchdog: 0,
  impatience: 0,
};

/** Runs lrcc or lrcc-grammar. It never rejects: whatever goes wrong is a status and a message.
 * @param {string[]} words @param {Record<string, string>} files @returns {Promise<Result>} */
function runCommand(words, files = {}) {
  return new Promise((resolve) => {
    if (runner.queue.push({ command: { words, files }, resolve }) === 1) startNextCommand();
  });
}

function startWorker() {
  const script = URL.createObjectURL(new Blob([archivedText("worker.js")], { type: "text/javascript" }));
  const worker = new Worker(script);
  worker.onmessage = ({ data }) => worker === runner.worker && finishCommand(data);
  worker.onerror = (event) => worker === runner.worker && stopCommand(`the browser cannot run it: ${event.message}`);
  worker.postMessage(archive);
  return worker;
}

function startNextCommand() {
  runner.worker ??= startWorker();
  runner.worker.postMessage(runner.queue[0].command);
  runner.watchdog = setTimeout(stopCommand, 1000 * MOST_SECONDS, `stopped at the playground's limit of ${MOST_SECONDS} seconds`);
}

/** @param {Result} result */
function finishCommand(result) {
  clearTimeout(runner.watchdog);
  clearTimeout(runner.impatience);
  runner.impatience = 0;
  runner.queue.shift()?.resolve(result);
  if (runner.queue.length) startNextCommand();
}

/** @param {string} reason */
function stopCommand(reason) {
  runner.worker?.terminate();
  runner.worker = null;
  finishCommand({ status: 1, output: "", errors: `${runner.queue[0]?.command.words[0]}: error: ${reason}\n` });
}

/** Says that the running command is about text that has since changed. */
function loseInterest() {
  if (runner.queue.length) runner.impatience ||= setTimeout(stopCommand, PATIENCE_MS, "stopped, since the text has changed");
}
