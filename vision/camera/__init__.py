"""Undoes what a cheap camera does to its frames: shake, noise, flicker and lost focus."""
