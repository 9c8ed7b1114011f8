// The operating system that the C programs see: as much of WASI (preview 1) as they use.
//
// A program has its arguments, files that it can only read, and two streams to write to.
"use strict";

const Errno = { OK: 0, BADF: 8, NOENT: 44, NOSYS: 52, ROFS: 69 };
const [STDOUT, STDERR, ROOT_FOLDER] = [1, 2, 3];
const [FOLDER_TYPE, FILE_TYPE] = [3, 4];

/** More would keep the page busy for seconds. */
const MOST_OUTPUT = 16 << 20;

/** Thrown to leave the program, with a reason if it did not ask to leave. */
class Exit {
  /** @param {number} status @param {string} reason */
  constructor(status, reason = "") {
    this.status = status;
    this.reason = reason;
  }
}

/** Its methods with underscores are the system calls. Their numbers are mostly addresses in `memory`. */
class Process {
  /** @param {string[]} words @param {Map<string, Uint8Array>} files  by path, without the first slash */
  constructor(words, files) {
    this.words = words.map((word) => new TextEncoder().encode(word + "\0"));
    this.files = files;
    /** By descriptor.
     * @type {({path: string, rest: Uint8Array} | null)[]} */
    this.openFiles = [{ path: "", rest: new Uint8Array() }, null, null, null];
    /** @type {Record<number, Uint8Array[]>} */
    this.written = { [STDOUT]: [], [STDERR]: [] };
    this.writtenCount = 0;
    /** The program's own replaces it. */
    this.memory = { buffer: new ArrayBuffer(0) };
  }

  /** @param {number} start @param {number} length */
  bytes(start, length) {
    return new Uint8Array(this.memory.buffer, start, length);
  }

  /** @param {number} start @param {number} length */
  text(start, length) {
    return new TextDecoder().decode(this.bytes(start, length));
  }

  /** @param {number} start @param {number[]} numbers  of 32 bits each */
  store(start, ...numbers) {
    new Uint32Array(this.memory.buffer, start, numbers.length).set(numbers);
    return Errno.OK;
  }

  /** What an array of `struct iovec` points to.
   * @param {number} start @param {number} count */
  buffers(start, count) {
    const fields = new Uint32Array(this.memory.buffer, start, 2 * count);
    return Array.from({ length: count }, (_, i) => this.bytes(fields[2 * i], fields[2 * i + 1]));
  }

  /** Fills in a device, an inode, a type, a count of links, a size and three times: 64 bits each.
   * @param {string} path @param {number} status */
  describe(path, status) {
    const file = this.files.get(path), inode = [...this.files.keys()].indexOf(path);
    return file ? this.store(status, 1, 0, inode, 0, FILE_TYPE, 0, 1, 0, file.length, ...Array(7).fill(0)) : Errno.NOENT;
  }

  /** @param {number} count @param {number} size */
  args_sizes_get(count, size) {
    this.store(count, this.words.length);
    return this.store(size, this.words.reduce((sum, word) => sum + word.length, 0));
  }

  /** @param {number} pointers @param {number} letters */
  args_get(pointers, letters) {
    this.words.forEach((word, i) => {
      this.store(pointers + 4 * i, letters);
      this.bytes(letters, word.length).set(word);
      letters += word.length;
    });
    return Errno.OK;
  }

  /** @param {number} count @param {number} size */
  environ_sizes_get(count, size) {
    this.store(count, 0);
    return this.store(size, 0);
  }

  /** The C library asks which folders are open when it starts. There is one, "/".
   * @param {number} descriptor @param {number} status */
  fd_prestat_get(descriptor, status) {
    return descriptor === ROOT_FOLDER ? this.store(status, 0, "/".length) : Errno.BADF;
  }

  /** @param {number} _descriptor @param {number} name */
  fd_prestat_dir_name(_descriptor, name) {
    this.bytes(name, 1)[0] = "/".charCodeAt(0);
    return Errno.OK;
  }

  /** A type, and every right.
   * @param {number} descriptor @param {number} status */
  fd_fdstat_get(descriptor, status) {
    return this.store(status, descriptor === ROOT_FOLDER ? FOLDER_TYPE : FILE_TYPE, 0, ~0, ~0, ~0, ~0);
  }

  /** @param {number} descriptor @param {number} status */
  fd_filestat_get(descriptor, status) {
    return this.describe(this.openFiles[descriptor]?.path ?? "", status);
  }

  /** @param {number} _folder @param {number} _flags @param {number} path @param {number} length @param {number} status */
  path_filestat_get(_folder, _flags, path, length, status) {
    return this.describe(this.text(path, length), status);
  }

  /** @param {[number, number, number, number, number, bigint, bigint, number, number]} operands */
  path_open(...[, , name, length, creation, , , , descriptor]) {
    const path = this.text(name, length), rest = this.files.get(path);
    if (creation) return Errno.ROFS;
    return rest ? this.store(descriptor, this.openFiles.push({ path, rest }) - 1) : Errno.NOENT;
  }

  /** @param {number} descriptor @param {number} buffers @param {number} count @param {number} total */
  fd_read(descriptor, buffers, count, total) {
    const file = this.openFiles[descriptor];
    if (!file) return Errno.BADF;
    const before = file.rest.length;
    for (const buffer of this.buffers(buffers, count)) {
      buffer.set(file.rest.subarray(0, buffer.length));
      file.rest = file.rest.subarray(buffer.length);
    }
    return this.store(total, before - file.rest.length);
  }

  /** @param {number} descriptor @param {number} buffers @param {number} count @param {number} total */
  fd_write(descriptor, buffers, count, total) {
    const stream = this.written[descriptor], before = this.writtenCount;
    if (!stream) return Errno.BADF;
    for (const buffer of this.buffers(buffers, count)) {
      this.writtenCount += buffer.length;
      if (this.writtenCount > MOST_OUTPUT) throw new Exit(1, `the result is over the playground's limit of ${MOST_OUTPUT >> 20} MB`);
      stream.push(buffer.slice());
    }
    return this.store(total, this.writtenCount - before);
  }

  /** @param {number} descriptor */
  fd_close(descriptor) {
    this.openFiles[descriptor] = null;
    return Errno.OK;
  }

  /** @param {number} status */
  proc_exit(status) {
    throw new Exit(status);
  }

  /** A system call that is not here fails. Nothing should call the rest: see wasi/unavailable.txt.
   * @param {WebAssembly.Module} module */
  importsFor(module) {
    /** @type {Record<string, Record<string, Function>>} */
    const imports = { env: {}, wasi_snapshot_preview1: {} };
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      const refuse = () => {
        if (group === "env") throw new Exit(1, `the playground has no ${name}`);
        return Errno.NOSYS;
      };
      imports[group][name] = Reflect.get(this, name)?.bind(this) ?? refuse;
    }
    return imports;
  }

  /** All that was written to a stream.
   * @param {number} descriptor */
  transcript(descriptor) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true }), pieces = this.written[descriptor];
    return pieces.map((piece, i) => decoder.decode(piece, { stream: i < pieces.length - 1 })).join("");
  }
}
