"""The domain: results, maths, plots and storage. No Discord and no translated prose."""
