"""Joins the rules, the eyes and the box: the table loop, storage, commands and the page."""
