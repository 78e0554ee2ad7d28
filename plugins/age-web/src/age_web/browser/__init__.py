"""What runs in the page, in Pyodide. It may import only age_core, and age_web.frames and age_web.controls."""
