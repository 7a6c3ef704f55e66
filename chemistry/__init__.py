"""Mentions, names, compounds and their analytical data."""
