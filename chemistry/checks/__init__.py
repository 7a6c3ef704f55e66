"""Holds a document's names, formulae, spectra and amounts against each other."""
