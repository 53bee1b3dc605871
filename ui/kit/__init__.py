"""A small immediate-mode toolkit: a scene draws its widgets each frame, and they answer at once."""
