"""`python -m grundy` is the `grundy` command."""

from _grundy.core import main

if __name__ == "__main__":
    main()
