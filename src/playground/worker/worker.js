// Runs the C programs on a thread of their own, so that the page stays alive whatever they do.
//
// The first message has the programs and the headers; each later one is a command, and is answered.
// Every command gets a new instance, as it would get a new process, so a crash leaves nothing behind.

/** @type {Map<string, Uint8Array>} */
let installed = new Map();

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @param {string} program */
function moduleOf(program) {
  const module = modules.get(program) ?? WebAssembly.compile(installed.get(`usr/bin/${program}`) ?? new Uint8Array());
  modules.set(program, module);
  return module;
}

/** The browser's own stack holds the calls, and is much smaller than the one that lrcc would make.
 * @param {unknown} error */
function exitOf(error) {
  if (error instanceof Exit) return error;
  const isTooDeep = /call stack|too much recursion/.test(String(error));
  return new Exit(1, isTooDeep ? "this nests too deeply for a browser; the installed program has more room" : `it crashed: ${error}`);
}

/** @param {{words: string[], files: Record<string, string>}} command */
async function execute({ words, files }) {
  const process = new Process(words, new Map(installed));
  for (const path in files) process.files.set(path, new TextEncoder().encode(files[path]));
  let exit = new Exit(0);
  try {
    const module = await moduleOf(words[0]), { exports } = await WebAssembly.instantiate(module, process.importsFor(module));
    process.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** @type {Function} */ (exports._start)();
  } catch (error) {
    exit = exitOf(error);
  }
  if (exit.reason) return { status: exit.status, output: "", errors: `${words[0]}: error: ${exit.reason}\n` };
  return { status: exit.status, output: process.transcript(STDOUT), errors: process.transcript(STDERR) };
}

onmessage = async ({ data }) => {
  if (data instanceof Map) installed = data;
  else postMessage(await execute(data));
};
