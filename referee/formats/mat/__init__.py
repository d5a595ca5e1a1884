"""Match files (`.mat`): bytes to text, text to entries, entries to a report, and writing."""
