"""The library on disk, SPARQL, structure search and the stock queries."""
