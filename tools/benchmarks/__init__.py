"""Speed, memory and accuracy measurements. Run each with `python -m benchmarks.NAME`."""
