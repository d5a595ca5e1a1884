"""Generated games on generated boards, filmed a few frames a play, with the truth beside them."""
