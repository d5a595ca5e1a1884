"""The beam search behind the decoder: its hypotheses, what may happen next, and at what cost."""
