"""`python -m age_core`, for machines where `age` is another program."""

import sys

from age_core.cli import main

sys.exit(main())
