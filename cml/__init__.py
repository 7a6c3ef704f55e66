"""Chemical Markup Language, schema 3."""
