"""Transcribing from the page: the video that is sent, and the process that reads it."""
