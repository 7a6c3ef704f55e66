"""Recipes: their steps, the substances that take part, and the reactions that they amount to."""
