// How this machine runs the hosts of other platforms.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { rigDir, root } from '../rig/paths.js';

/**
 * @typedef {object} Emulator
 * @property {string} platform a folder of static/dist
 * @property {string} script a shell script that stands in for the host
 * @property {Record<string, string>} env what the script needs
 * @property {(reported: string) => string} localPath turns a path that the host reports into this machine's
 * @property {RegExp} [removeAllError] how Go's os.RemoveAll fails, if the emulator lacks a call that it needs
 * @property {() => void} [start]
 * @property {() => void} [stop]
 */

/** @type {Emulator} */
const qemu = {
  platform: 'linux-arm64',
  script: 'exec qemu-aarch64 "$FOREIGN_HOST" "$@"',
  env: { FOREIGN_HOST: path.join(root, 'static/dist/linux-arm64/dsh-retake') },
  localPath: (reported) => reported,
};

const WINEPREFIX = path.join(rigDir, 'wine');

/** @type {Emulator} */
const wine = {
  platform: 'windows-amd64',
  // Wine's drive Z: is this machine's root.
  script: String.raw`DSH_HOME="Z:$(echo "$DSH_HOME" | tr / '\\')" exec wine "$FOREIGN_HOST" "$@"`,
  env: {
    FOREIGN_HOST: path.join(root, 'static/dist/windows-amd64/dsh-retake.exe'),
    WINEPREFIX,
    WINEDEBUG: '-all',
    // Or Wine would offer to download Mono and Gecko, and add to the desktop's menus.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
    LANG: 'C.UTF-8',
  },
  localPath: (reported) => reported.replace(/^Z:/, '').replaceAll('\\', '/'),
  removeAllError: /unlinkat .*: Invalid function/,

  // Wine's services are started first and kept. Started by a host, they would hold its pipes open.
  start() {
    fs.mkdirSync(WINEPREFIX, { recursive: true });
    runQuietly('wineserver', '--persistent');
    runQuietly('wine', 'wineboot');
    const source = path.join(import.meta.dirname, 'bcryptprimitives.c');
    const library = path.join(WINEPREFIX, 'drive_c/windows/system32/bcryptprimitives.dll');
    execFileSync('x86_64-w64-mingw32-gcc', ['-shared', '-o', library, source, '-ladvapi32']);
  },
  stop: () => runQuietly('wineserver', '--kill'),
};

/** Runs one of Wine's commands on this checkout's prefix. @param {string} command @param {string[]} args */
function runQuietly(command, ...args) {
  execFileSync(command, args, { env: { PATH: process.env.PATH, ...wine.env }, stdio: 'ignore' });
}

export const emulators = [qemu, wine];
