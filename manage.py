#!/usr/bin/env python
from crm.runtime.manage import main

if __name__ == "__main__":
    main()
