"""What the load and fault benchmarks share: a scratch site, and clients that play on it."""
