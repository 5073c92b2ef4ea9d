"""`python -m tuigrid`."""

from tuigrid.cli import main

if __name__ == "__main__":
    main()
