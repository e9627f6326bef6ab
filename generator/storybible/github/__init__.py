"""The two pull-request workflows: `report.py` posts the report, and `extract_command.py` runs on a comment."""
