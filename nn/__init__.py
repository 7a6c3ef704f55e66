"""The Flax models, their training and weights. Only the modules that need JAX import it."""
