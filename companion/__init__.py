"""Joins the rules, perception and the box: the table loop, storage, commands and the page."""
