"""The run's report, and the tables and charts that it shares with `indicqe compare`."""
