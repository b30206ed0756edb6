"""`python -m node` is `nodealer`."""

from node.cli import main

if __name__ == "__main__":
    main()
