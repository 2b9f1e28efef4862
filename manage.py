#!/usr/bin/env python
from fifththirds_site.cli import main

if __name__ == "__main__":
    main()
