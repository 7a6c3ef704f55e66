"""Robust Minimal Recursion Semantics: the structure, its XML, a shallow producer, and the statements in it."""
