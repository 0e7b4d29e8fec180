"""What operators do to personas. The command line, the admin API and the console are three doors to it."""
