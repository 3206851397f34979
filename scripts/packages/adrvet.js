#!/usr/bin/env node
// Runs the adrvet binary from this platform's package.
"use strict";

const { spawn } = require("node:child_process");
const { signals } = require("node:os").constants;

// adrvet exits with 2 when it cannot do its job, and with 1 only for findings.
function fail(message) {
  console.error(`adrvet: ${message}`);
  process.exit(2);
}

function binary() {
  const name = `@adrvet/${process.platform}-${process.arch}`;
  const program = process.platform === "win32" ? "adrvet.exe" : "adrvet";
  try {
    return require.resolve(`${name}/${program}`);
  } catch {
    return fail(`the package ${name}, which holds the binary, is not installed; install it beside adrvet`);
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });

// An editor stops its server by a signal, and a write must get the chance to finish.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => child.kill(signal));
}

child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => process.exit(code ?? 128 + signals[signal]));
