/** Add bytecode to a copy of Pyodide's library, for the modules that its start imports: node precompile.mjs ARCHIVE */

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [archive, pyodide] = [process.argv[2], await loadPyodide()];
pyodide.FS.writeFile("/library.zip", readFileSync(archive));
pyodide.runPython(`
import marshal, sys, zipfile
from importlib.util import MAGIC_NUMBER

UNCHECKED = bytes([1]).ljust(12, bytes(1))  # These flags say not to compare the bytecode with its source.
paths = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}
with zipfile.ZipFile("/library.zip", "a") as library:
    for path in sorted(each for each in paths if ".zip/" in each):
        name = path.partition(".zip/")[2]
        code = compile(library.read(name), path, "exec")
        library.writestr(f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
`);
writeFileSync(archive, pyodide.FS.readFile("/library.zip"));
