"""What the user should hear at once, such as the reason for a wait. The command line prints it."""

import logging

notices = logging.getLogger("notices")
