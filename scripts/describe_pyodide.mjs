/**
 * Print what `age export` needs to know of the Python in a page, by asking the Pyodide in node_modules.
 *
 *     node scripts/describe_pyodide.mjs > plugins/age-web/src/age_web/export/pyodide.json
 */

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ stdout: () => {} }); // importing `this` prints a poem
const description = pyodide.runPython(`
import json, os, platform, pyodide, sys

def can_import(module):
    try:
        __import__(module)
    except ImportError:
        return False
    return True

markers = {
    "implementation_name": sys.implementation.name,
    "implementation_version": "{}.{}.{}".format(*sys.implementation.version),
    "os_name": os.name,
    "platform_machine": platform.machine(),
    "platform_python_implementation": platform.python_implementation(),
    "platform_release": platform.release(),
    "platform_system": platform.system(),
    "platform_version": platform.version(),
    "python_full_version": platform.python_version(),
    "python_version": "{}.{}".format(*sys.version_info),
    "sys_platform": sys.platform,
}
modules = sorted(filter(can_import, sys.stdlib_module_names - {"antigravity"}))  # that one opens a web page
json.dumps({"version": pyodide.__version__, "markers": markers, "modules": modules}, indent=2)
`);
console.log(description);
