"""`bgref hall`: follows many boxes, and shows them on one page."""
