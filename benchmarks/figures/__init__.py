"""The figures that `nodealer bench` does not give. Each section is a module with a `rows`."""
