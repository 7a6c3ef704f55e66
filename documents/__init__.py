"""Spans, the input error, readers, sentences and tokens."""
