"""AGE measured beside other Python terminal engines. Run it, on Linux, with `nox -s benchmarks`."""
