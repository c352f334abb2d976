// Runs caller.py in Pyodide, on the request that comes on standard input.
const fs = require("node:fs");
const path = require("node:path");

const request = fs.readFileSync(0, "utf8"); // before Pyodide takes standard input over
const prepared = process.argv[2];
const { loadPyodide } = require(path.join(prepared, "node_modules/pyodide"));

loadPyodide().then(async (pyodide) => {
  pyodide.mountNodeFS("/packages", path.join(prepared, "wasm"));
  pyodide.mountNodeFS("/tests", __dirname);
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path += ['/packages', '/tests']");
  console.log(await pyodide.pyimport("caller").answer(request));
});
