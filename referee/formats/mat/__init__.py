"""Match files in the Jellyfish `.mat` format."""
