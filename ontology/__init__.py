"""The OWL ontology, the record of a document, and their mapping to triples."""
